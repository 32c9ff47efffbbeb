// Package render draws images, shapes and text in batches. A [Job] gives them
// geometry of their own, or a shader.
package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/text"
)

// A batch is flushed at this many vertices, while it is still in the
// processor's cache. Ebitengine joins the pieces into one call to the GPU.
const batchVertices = 4096

// largestPiece is the most vertices that growQuad may add after one call of use.
const largestPiece = 512

// A Canvas collects triangles and hands Ebitengine all those that share an
// image at once. What is drawn later lies on top. A node's Draw method gets one
// that is set to the node's own space.
type Canvas struct {
	// Transform maps what is drawn onto the target.
	Transform cells.Transform
	// Tint multiplies every colour.
	Tint cells.Color

	target    *ebiten.Image
	low, high cells.Vec2 // the target's corners
	source    *ebiten.Image
	hasWhite  bool // the source is white at whiteMiddle
	white     *ebiten.Image
	options   ebiten.DrawTrianglesOptions
	vertices  []ebiten.Vertex
	indices   []uint32
	layout    text.Layout
	batches   int

	blend   Blend
	shading shading
	polygon Polygon
	ribbon  ribbon
	points  []cells.Vec2
}

// Begin starts drawing onto target, with no transform, tint or material.
func (c *Canvas) Begin(target *ebiten.Image) {
	bounds := target.Bounds()
	c.target, c.Transform, c.Tint, c.batches = target, cells.Identity(), cells.White, 0
	c.low, c.high = cells.V(float64(bounds.Min.X), float64(bounds.Min.Y)), cells.V(float64(bounds.Max.X), float64(bounds.Max.Y))
	if c.vertices == nil {
		c.vertices = make([]ebiten.Vertex, 0, batchVertices+largestPiece)
		c.white = white()
	}
	c.options = ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, DisableMipmaps: true}
	c.blend = Mix
}

// End draws what is left, and returns how many batches were drawn since Begin.
func (c *Canvas) End() int {
	c.changeMaterial(nil)
	c.flush()
	c.target, c.source, c.hasWhite = nil, nil, false
	return c.batches
}

// Target returns the image being drawn onto, with everything so far on it, for
// drawing with Ebitengine's own calls.
func (c *Canvas) Target() *ebiten.Image {
	c.flush()
	return c.target
}

func (c *Canvas) flush() {
	c.applyDye()
	if len(c.indices) > 0 {
		if c.shading.program == nil {
			c.target.DrawTriangles32(c.vertices, c.indices, c.source, &c.options)
		} else {
			c.flushShaded()
		}
		c.batches++
	}
	c.vertices, c.indices, c.shading.dyed = c.vertices[:0], c.indices[:0], 0
}

// use prepares for triangles that take their pixels from source.
func (c *Canvas) use(source *ebiten.Image, filter ebiten.Filter) {
	if source != c.source || filter != c.options.Filter || len(c.vertices) >= batchVertices {
		c.restart(source, filter)
	}
}

//go:noinline
func (c *Canvas) restart(source *ebiten.Image, filter ebiten.Filter) {
	c.flush()
	c.resumeMaterial()
	c.hasWhite = c.hasWhite && source == c.source || source == c.white
	c.source, c.options.Filter = source, filter
}

// useWhite prepares for triangles of plain colour, which any filter suits, and
// any page of textures. A program gets an image that is white all over.
func (c *Canvas) useWhite() {
	c.resumeMaterial()
	source := c.white
	if c.hasWhite && c.shading.program == nil {
		source = c.source
	}
	c.use(source, c.options.Filter)
}

const (
	whiteSide   = 3
	whiteMiddle = whiteSide / 2.0
)

var white = sync.OnceValue(func() *ebiten.Image {
	pixels := image.NewPaletted(image.Rect(0, 0, whiteSide, whiteSide), color.Palette{color.White})
	return ebiten.NewImageFromImage(pixels)
})

// grow adds vertices for the caller to fill in, and returns the index of the first.
func (c *Canvas) grow(count int) ([]ebiten.Vertex, uint32) {
	first := len(c.vertices)
	c.vertices = slices.Grow(c.vertices, count)[:first+count]
	return c.vertices[first:], uint32(first)
}

// growQuad is grow for the corners of a quad, in order around it.
func (c *Canvas) growQuad() *[4]ebiten.Vertex {
	n := uint32(len(c.vertices))
	c.vertices, c.indices = c.vertices[:n+4], append(c.indices, n, n+1, n+2, n, n+2, n+3)
	return (*[4]ebiten.Vertex)(c.vertices[n:])
}

// An ink is a tinted colour, multiplied by its alpha.
type ink struct{ r, g, b, a float32 }

func (c *Canvas) ink(color cells.Color) ink { return inkOf(color.Mul(c.Tint)) }

func inkOf(c cells.Color) ink {
	if c.A > 1 {
		c.A = 1
	} else if c.A < 0 {
		c.A = 0
	}
	return ink{float32(c.R * c.A), float32(c.G * c.A), float32(c.B * c.A), float32(c.A)}
}

func (i ink) set(v *ebiten.Vertex, x, y, sourceX, sourceY float32) {
	v.DstX, v.DstY, v.SrcX, v.SrcY = x, y, sourceX, sourceY
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = i.r, i.g, i.b, i.a
}

func (i ink) setPlain(v *ebiten.Vertex, at cells.Vec2) {
	i.set(v, float32(at.X), float32(at.Y), whiteMiddle, whiteMiddle)
}

// place returns a rectangle on the target as its middle, and the ways from
// there to the middles of its right and bottom edges. These stay apart, here
// and below, because Go keeps only small structs in registers.
func (c *Canvas) place(r cells.Rect) (center, right, down cells.Vec2) {
	t, w, h := &c.Transform, r.Size.X*0.5, r.Size.Y*0.5
	x, y := r.Position.X+w, r.Position.Y+h
	return cells.Vec2{X: t.Origin.X + t.X.X*x + t.Y.X*y, Y: t.Origin.Y + t.X.Y*x + t.Y.Y*y},
		cells.Vec2{X: t.X.X * w, Y: t.X.Y * w}, cells.Vec2{X: t.Y.X * h, Y: t.Y.Y * h}
}

// reaches reports whether any of a placed rectangle can be on the target.
func (c *Canvas) reaches(center, right, down cells.Vec2) bool {
	x, y := math.Abs(right.X)+math.Abs(down.X)+1, math.Abs(right.Y)+math.Abs(down.Y)+1
	return center.X+x > c.low.X && center.Y+y > c.low.Y && center.X-x < c.high.X && center.Y-y < c.high.Y
}
