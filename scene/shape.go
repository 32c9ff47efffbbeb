package scene

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene/render"
)

// A Shape draws a rectangle, a triangle or a circle, centred on its position.
type Shape struct {
	Node2D

	Kind render.Kind
	// Size is the width and the height, 32 by 32 by default.
	Size cells.Cell[cells.Vec2]
	// Color is white by default. Unlike Modulate, it leaves the children alone.
	Color cells.Cell[cells.Color]
	// Smooth fades the edge over one pixel.
	Smooth bool
}

func init() {
	resource.Define("Shape", func() *Shape {
		s := &Shape{Size: cells.Of(cells.V(32, 32)), Color: cells.Of(cells.White)}
		s.setDefaults()
		return s
	})
}

// Draw fills the shape.
func (s *Shape) Draw(c *render.Canvas) {
	size := s.Size.Get()
	c.Shape(s.Kind, cells.Rect{Position: size.Mul(-0.5), Size: size}, s.Color.Get(), s.Smooth)
}
