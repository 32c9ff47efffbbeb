// Package render draws images, shapes and text in batches.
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
const batchVertices = 512

// A Canvas collects triangles and hands Ebitengine all those that share an
// image at once. What is drawn later lies on top. A node's Draw method gets one
// that is set to the node's own space.
type Canvas struct {
	// Transform maps what is drawn onto the target.
	Transform cells.Transform
	// Tint multiplies every colour.
	Tint cells.Color

	target   *ebiten.Image
	view     cells.Rect
	source   *ebiten.Image
	options  ebiten.DrawTrianglesOptions
	vertices []ebiten.Vertex
	indices  []uint32
	layout   text.Layout
	batches  int
}

// Begin starts drawing onto target, with no transform and no tint.
func (c *Canvas) Begin(target *ebiten.Image) {
	bounds := target.Bounds()
	c.target, c.Transform, c.Tint, c.batches = target, cells.Identity(), cells.White, 0
	c.view = cells.R(float64(bounds.Min.X), float64(bounds.Min.Y), float64(bounds.Dx()), float64(bounds.Dy()))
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
		c.flush()
		c.source, c.options.Filter = source, filter
	}
}

// useWhite prepares for triangles of plain colour, which any filter suits.
func (c *Canvas) useWhite() { c.use(white(), c.options.Filter) }

const whiteMiddle = 1.5

var white = sync.OnceValue(func() *ebiten.Image {
	pixels := image.NewPaletted(image.Rect(0, 0, 3, 3), color.Palette{color.White})
	return ebiten.NewImageFromImage(pixels)
})

// grow adds vertices for the caller to fill in, and returns the index of the first.
func (c *Canvas) grow(count int) ([]ebiten.Vertex, uint32) {
	first := len(c.vertices)
	if first+count > cap(c.vertices) {
		c.vertices = slices.Grow(c.vertices, count)
	}
	c.vertices = c.vertices[:first+count]
	return c.vertices[first:], uint32(first)
}

// growQuad is grow for the corners of a quad, in order around it.
func (c *Canvas) growQuad() *[4]ebiten.Vertex {
	corners, first := c.grow(4)
	c.indices = append(c.indices, first, first+1, first+2, first, first+2, first+3)
	return (*[4]ebiten.Vertex)(corners)
}

// An ink is a tinted colour, multiplied by its alpha.
type ink struct{ r, g, b, a float32 }

func (c *Canvas) ink(color cells.Color) ink {
	alpha := color.A * c.Tint.A
	if alpha > 1 {
		alpha = 1
	} else if alpha < 0 {
		alpha = 0
	}
	return ink{float32(color.R * c.Tint.R * alpha), float32(color.G * c.Tint.G * alpha), float32(color.B * c.Tint.B * alpha), float32(alpha)}
}

func (i ink) set(v *ebiten.Vertex, x, y, sourceX, sourceY float32) {
	v.DstX, v.DstY, v.SrcX, v.SrcY = x, y, sourceX, sourceY
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = i.r, i.g, i.b, i.a
}

func (i ink) setPlain(v *ebiten.Vertex, at cells.Vec2) {
	i.set(v, float32(at.X), float32(at.Y), whiteMiddle, whiteMiddle)
}

// A box is a rectangle on the target: its middle, and the ways from there to
// the middles of its right and bottom edges.
type box struct{ center, right, down cells.Vec2 }

func (c *Canvas) box(r cells.Rect) box {
	t, half := &c.Transform, r.Size.Mul(0.5)
	x, y := r.Position.X+half.X, r.Position.Y+half.Y
	return box{t.Origin.Add(t.X.Mul(x)).Add(t.Y.Mul(y)), t.X.Mul(half.X), t.Y.Mul(half.Y)}
}

// shows reports whether any of a box can be on the target.
func (c *Canvas) shows(b *box) bool {
	x, y := math.Abs(b.right.X)+math.Abs(b.down.X)+1, math.Abs(b.right.Y)+math.Abs(b.down.Y)+1
	at := b.center.Sub(c.view.Position)
	return at.X > -x && at.Y > -y && at.X-x < c.view.Size.X && at.Y-y < c.view.Size.Y
}

// quad draws a box that shows the given rectangle of the source.
func (c *Canvas) quad(b *box, ink ink, left, top, right, bottom float32) {
	v := c.growQuad()
	upper, lower := b.center.Sub(b.down), b.center.Add(b.down)
	ink.set(&v[0], float32(upper.X-b.right.X), float32(upper.Y-b.right.Y), left, top)
	ink.set(&v[1], float32(upper.X+b.right.X), float32(upper.Y+b.right.Y), right, top)
	ink.set(&v[2], float32(lower.X+b.right.X), float32(lower.Y+b.right.Y), right, bottom)
	ink.set(&v[3], float32(lower.X-b.right.X), float32(lower.Y-b.right.Y), left, bottom)
}
