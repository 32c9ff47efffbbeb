// Package render draws images, shapes and text in batches.
package render

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/text"
)

// A batch is flushed at this many vertices, while it is still in the
// processor's cache. Ebitengine joins the pieces into one call to the GPU.
const batchVertices = 1024

// largestPiece is the most vertices that may be added after one call of use.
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
	white     *ebiten.Image
	options   ebiten.DrawTrianglesOptions
	vertices  []ebiten.Vertex
	indices   []uint32
	layout    text.Layout
	batches   int
}

// Begin starts drawing onto target, with no transform and no tint.
func (c *Canvas) Begin(target *ebiten.Image) {
	bounds := target.Bounds()
	c.target, c.Transform, c.Tint, c.batches = target, cells.Identity(), cells.White, 0
	c.low, c.high = cells.V(float64(bounds.Min.X), float64(bounds.Min.Y)), cells.V(float64(bounds.Max.X), float64(bounds.Max.Y))
	if c.vertices == nil {
		c.vertices, c.indices = make([]ebiten.Vertex, 0, batchVertices+largestPiece), make([]uint32, 0, 6*(batchVertices+largestPiece))
		c.white = white()
	}
	c.options = ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, DisableMipmaps: true}
}

// End draws what is left, and returns how many batches were drawn since Begin.
func (c *Canvas) End() int {
	c.flush()
	c.target, c.source = nil, nil
	return c.batches
}

// Target returns the image being drawn onto, with everything so far on it, for
// drawing with Ebitengine's own calls.
func (c *Canvas) Target() *ebiten.Image {
	c.flush()
	return c.target
}

func (c *Canvas) flush() {
	if len(c.indices) > 0 {
		c.target.DrawTriangles32(c.vertices, c.indices, c.source, &c.options)
		c.batches++
	}
	c.vertices, c.indices = c.vertices[:0], c.indices[:0]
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
	c.source, c.options.Filter = source, filter
}

// useWhite prepares for triangles of plain colour, which any filter suits.
func (c *Canvas) useWhite() { c.use(c.white, c.options.Filter) }

const whiteMiddle = 1.5

var white = sync.OnceValue(func() *ebiten.Image {
	pixels := image.NewPaletted(image.Rect(0, 0, 3, 3), color.Palette{color.White})
	return ebiten.NewImageFromImage(pixels)
})

// grow adds vertices for the caller to fill in, and returns the index of the first.
func (c *Canvas) grow(count int) ([]ebiten.Vertex, uint32) {
	first := len(c.vertices)
	c.vertices = c.vertices[:first+count]
	return c.vertices[first:], uint32(first)
}

// growQuad is grow for the corners of a quad, in order around it.
func (c *Canvas) growQuad() *[4]ebiten.Vertex {
	first, at := len(c.vertices), len(c.indices)
	c.vertices, c.indices = c.vertices[:first+4], c.indices[:at+6]
	i, n := (*[6]uint32)(c.indices[at:]), uint32(first)
	i[0], i[1], i[2], i[3], i[4], i[5] = n, n+1, n+2, n, n+2, n+3
	return (*[4]ebiten.Vertex)(c.vertices[first:])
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

func (c *Canvas) contains(p cells.Vec2) bool {
	return p.X >= c.low.X && p.X <= c.high.X && p.Y >= c.low.Y && p.Y <= c.high.Y
}

// reaches reports whether any of a placed rectangle can be on the target.
func (c *Canvas) reaches(center, right, down cells.Vec2) bool {
	x, y := math.Abs(right.X)+math.Abs(down.X)+1, math.Abs(right.Y)+math.Abs(down.Y)+1
	return center.X+x > c.low.X && center.Y+y > c.low.Y && center.X-x < c.high.X && center.Y-y < c.high.Y
}

// quad draws a placed rectangle that shows a rectangle of the source.
func (c *Canvas) quad(center, right, down cells.Vec2, color ink, left, top, width, height float32) {
	x, y := float32(center.X), float32(center.Y)
	ax, ay := float32(right.X+down.X), float32(right.Y+down.Y)
	bx, by := float32(right.X-down.X), float32(right.Y-down.Y)
	v := c.growQuad()
	color.set(&v[0], x-ax, y-ay, left, top)
	color.set(&v[1], x+bx, y+by, left+width, top)
	color.set(&v[2], x+ax, y+ay, left+width, top+height)
	color.set(&v[3], x-bx, y-by, left, top+height)
}
