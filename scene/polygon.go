package scene

import (
	"fmt"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene/render"
)

// A Polygon fills an outline, which may be concave.
type Polygon struct {
	Node2D

	// Points are the corners, in the node's own space. They may be changed in place.
	Points []cells.Vec2
	// Color is white by default.
	Color cells.Cell[cells.Color]
	// Smooth fades the edge over one pixel.
	Smooth bool
	// Outline is nil for none.
	Outline *Outline

	cut render.Polygon
}

// A Line draws a line through points.
type Line struct {
	Node2D

	// Points are in the node's own space. They may be changed in place.
	Points []cells.Vec2
	// Width is 10 pixels by default.
	Width cells.Cell[float64] `prop:"min=0"`
	// Color is white by default.
	Color cells.Cell[cells.Color]
	// Closed joins the last point to the first.
	Closed bool
	// Smooth fades the edges over one pixel.
	Smooth bool
}

func init() {
	resource.Define("Polygon", func() *Polygon { return &Polygon{Color: cells.Of(cells.White)} })
	resource.Define("Line", func() *Line { return &Line{Width: cells.Of(10.0), Color: cells.Of(cells.White)} })
}

// SetPoints refuses more than [render.MaxPoints].
func (p *Polygon) SetPoints(points []cells.Vec2) error {
	if len(points) > render.MaxPoints {
		return fmt.Errorf("a polygon has at most %d, not %d", render.MaxPoints, len(points))
	}
	p.Points = points
	return nil
}

// Draw fills the polygon, and draws its outline.
func (p *Polygon) Draw(c *render.Canvas) {
	p.cut.Set(p.Points)
	c.Shape(&p.cut, cells.UnitSquare(), p.Color.Get(), p.Smooth)
	p.Outline.draw(c, &p.cut, cells.UnitSquare(), p.Smooth)
}

// Draw draws the line.
func (l *Line) Draw(c *render.Canvas) {
	c.Polyline(l.Points, render.Stroke{Width: l.Width.Get(), Color: l.Color.Get(), Closed: l.Closed, Smooth: l.Smooth})
}
