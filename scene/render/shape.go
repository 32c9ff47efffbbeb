package render

import (
	"math"

	"github.com/tendon-engine/tendon/cells"
)

// A Geometry is a [Kind], a [*Job] or a [*Polygon]. It is drawn within a
// rectangle, onto which its [cells.UnitSquare] is mapped.
type Geometry interface {
	// resolution takes half the rectangle's longer side on the target.
	resolution(radius float64) *resolution
}

// placed returns a geometry's resolution, and the transform from its points to the target.
func (c *Canvas) placed(g Geometry, within cells.Rect) (*resolution, cells.Transform) {
	center, right, down := c.place(within)
	return g.resolution(math.Sqrt(max(right.Dot(right), down.Dot(down)))), cells.Transform{X: right.Mul(2), Y: down.Mul(2), Origin: center}
}

// Shape fills a geometry. With smooth, its edge fades over one pixel. A job's
// program takes the place of the material's, and its colour multiplies color.
func (c *Canvas) Shape(g Geometry, within cells.Rect, color cells.Color, smooth bool) {
	r, onto := c.placed(g, within)
	if r.mesh == nil || !c.shows(r.mesh, &onto) {
		return
	}
	if r.program != nil {
		c.shade(r)
	}
	if size := r.mesh.bounds.Size; smooth {
		color = thinned(color, min(onto.X.Length()*size.X, onto.Y.Length()*size.Y))
	}
	c.fill(r.mesh, &onto, color.Mul(r.tint()), smooth)
	c.shading.borrowed = r.program != nil
}

// thinned fades something smooth that is thinner than a pixel, since its edges
// alone take that much.
func thinned(color cells.Color, pixels float64) cells.Color { return color.Faded(min(pixels, 1)) }

// Rect fills a rectangle.
func (c *Canvas) Rect(r cells.Rect, color cells.Color) { c.Shape(Rectangle, r, color, false) }

// Circle fills a circle, with a smooth edge.
func (c *Canvas) Circle(center cells.Vec2, radius float64, color cells.Color) {
	c.Shape(Circle, cells.Rect{Position: center}.Grown(radius), color, true)
}
