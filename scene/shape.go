package scene

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene/render"
)

// A Shape draws a rectangle, a triangle, a circle or a job, centred on its position.
type Shape struct {
	Node2D

	Kind render.Kind
	// Smooth fades the edge over one pixel.
	Smooth bool
	// Size is the width and the height, 32 by 32 by default.
	Size cells.Cell[cells.Vec2]
	// Color is white by default. Unlike Modulate, it leaves the children alone.
	Color cells.Cell[cells.Color]
	// Job, if it is set, is drawn in place of Kind.
	Job *render.Job
	// Outline is nil for none.
	Outline *Outline
}

// An Outline is a line along the edge of a shape, half inside and half outside.
// One made by a file or by resource.New is black and 1 pixel wide by default.
type Outline struct {
	Width cells.Cell[float64] `prop:"min=0"`
	Color cells.Cell[cells.Color]
}

func init() {
	resource.Define("Outline", func() *Outline { return &Outline{cells.Of(1.0), cells.Of(cells.Black)} })
	resource.Define("Shape", func() *Shape {
		s := &Shape{Size: cells.Of(cells.V(32, 32)), Color: cells.Of(cells.White)}
		s.setDefaults()
		return s
	})
}

// Draw fills the shape, and draws its outline.
func (s *Shape) Draw(c *render.Canvas) {
	var geometry render.Geometry = s.Kind
	if s.Job != nil {
		geometry = s.Job
	}
	within := cells.Centered(s.Size.Get())
	c.Shape(geometry, within, s.Color.Get(), s.Smooth)
	s.Outline.draw(c, geometry, within, s.Smooth)
}

func (o *Outline) draw(c *render.Canvas, g render.Geometry, within cells.Rect, smooth bool) {
	if o != nil {
		c.Outline(g, within, render.Stroke{Width: o.Width.Get(), Color: o.Color.Get(), Smooth: smooth})
	}
}

// reach returns how far outside its shape the outline can be, at a sharp corner.
func (o *Outline) reach() float64 {
	if o == nil {
		return 0
	}
	return max(o.Width.Get(), 0)
}

// A ShapeGroup makes one thing of the nodes under it. Like any 2D node it moves
// and tints them as one; it also gives its Material and its Blend to those that
// have none of their own.
type ShapeGroup struct{ Node2D }

func init() { resource.Define("ShapeGroup", func() *ShapeGroup { return &ShapeGroup{} }) }

func (*ShapeGroup) isShapeGroup() {}

func (s *Shape) isPlain() bool { return s.Job == nil && s.Outline == nil }
