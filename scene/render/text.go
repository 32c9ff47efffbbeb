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
	c.layout.Arrange(text.Options{}) // the canvas must not keep the font alive
}

// Layout draws text that was laid out before, with glyphs made for the
// transform's scale. Upright text lands on whole pixels. Spans and glyphs with
// colours of their own take only the opacity of color.
func (c *Canvas) Layout(layout *text.Layout, at cells.Vec2, color cells.Color) {
	c.drawGlyphs(layout, at, 0, color, true)
}

// Silhouette draws a layout in one colour, with every glyph grown by some
// pixels. Under the text it is an outline, or a shadow.
func (c *Canvas) Silhouette(layout *text.Layout, at cells.Vec2, grown float64, color cells.Color) {
	c.drawGlyphs(layout, at, grown, color, false)
}

func (c *Canvas) drawGlyphs(layout *text.Layout, at cells.Vec2, grown float64, color cells.Color, ownColors bool) {
	shows := func(r cells.Rect) bool {
		return c.reaches(c.place(cells.Rect{Position: r.Position.Add(at), Size: r.Size}))
	}
	if bounds := layout.Bounds(); !shows(bounds.Grown(bounds.Size.Y + grown)) {
		return
	}
	t, filter := c.Transform, ebiten.FilterLinear
	view := text.View{Scale: t.X.X, Upright: t.X.X > 0 && t.X.X == t.Y.Y && t.X.Y == 0 && t.Y.X == 0, Outline: grown, Shows: shows}
	if !view.Upright {
		view.Scale = max(t.X.Length(), t.Y.Length())
	}
	runs, scale := layout.Runs(view)
	if t.Origin = t.Apply(at); view.Upright && scale == view.Scale {
		t.X.X, t.Y.Y, t.Origin, filter = 1, 1, cells.V(math.Round(t.Origin.X), math.Round(t.Origin.Y)), ebiten.FilterNearest
	} else {
		t.X, t.Y = t.X.Mul(1/scale), t.Y.Mul(1/scale)
	}
	for i := range runs {
		shade := color
		if own := runs[i].Color; own != nil && ownColors {
			shade = own.Faded(color.A)
		}
		c.drawRun(&runs[i], &t, filter, c.ink(shade))
	}
}

func (c *Canvas) drawRun(run *text.Run, t *cells.Transform, filter ebiten.Filter, color ink) {
	xx, xy, yx, yy := float32(t.X.X), float32(t.X.Y), float32(t.Y.X), float32(t.Y.Y)
	originX, originY := float32(t.Origin.X), float32(t.Origin.Y)
	for i := range run.Quads {
		c.use(run.Page, filter)
		q, v := &run.Quads[i], c.growQuad()
		left, top, width, height := float32(q.SourceX), float32(q.SourceY), float32(q.Width), float32(q.Height)
		x, y := originX+xx*q.X+yx*q.Y, originY+xy*q.X+yy*q.Y
		acrossX, acrossY, downX, downY := xx*width, xy*width, yx*height, yy*height
		color.set(&v[0], x, y, left, top)
		color.set(&v[1], x+acrossX, y+acrossY, left+width, top)
		color.set(&v[2], x+acrossX+downX, y+acrossY+downY, left+width, top+height)
		color.set(&v[3], x+downX, y+downY, left, top+height)
	}
}
