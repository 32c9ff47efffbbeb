package render

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/text"
)

// Text draws text with its top left corner at a point.
func (c *Canvas) Text(content string, at cells.Vec2, face *text.Face, color cells.Color) {
	c.layout.Set(content, face, text.Left)
	c.Layout(&c.layout, at, color)
}

// Layout draws text that was laid out before. Upright text at its own size
// lands on whole pixels.
func (c *Canvas) Layout(layout *text.Layout, at cells.Vec2, color cells.Color) {
	bounds := layout.Bounds()
	bounds.Position = bounds.Position.Add(at)
	if !c.reaches(c.place(bounds.Grown(bounds.Size.Y))) {
		return
	}
	t, filter := c.Transform, ebiten.FilterLinear
	t.Origin = t.Apply(at)
	if t.X == cells.V(1, 0) && t.Y == cells.V(0, 1) {
		t.Origin, filter = cells.V(math.Round(t.Origin.X), math.Round(t.Origin.Y)), ebiten.FilterNearest
	}
	xx, xy, yx, yy := float32(t.X.X), float32(t.X.Y), float32(t.Y.X), float32(t.Y.Y)
	originX, originY := float32(t.Origin.X), float32(t.Origin.Y)
	tinted := c.ink(color)
	quads := layout.Quads()
	for i := range quads {
		q, color := &quads[i], tinted
		if q.Colored {
			color = ink{color.a, color.a, color.a, color.a}
		}
		c.use(q.Page, filter)
		v := c.growQuad()
		x, y := originX+xx*q.X+yx*q.Y, originY+xy*q.X+yy*q.Y
		acrossX, acrossY, downX, downY := xx*q.Width, xy*q.Width, yx*q.Height, yy*q.Height
		right, bottom := q.SourceX+q.Width, q.SourceY+q.Height
		color.set(&v[0], x, y, q.SourceX, q.SourceY)
		color.set(&v[1], x+acrossX, y+acrossY, right, q.SourceY)
		color.set(&v[2], x+acrossX+downX, y+acrossY+downY, right, bottom)
		color.set(&v[3], x+downX, y+downY, q.SourceX, bottom)
	}
}
