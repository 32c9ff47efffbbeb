package render

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource/texture"
)

// Texture draws a texture's first frame over a rectangle; a negative size flips
// it. With smooth it blends neighbouring pixels, and without it keeps them square.
func (c *Canvas) Texture(t *texture.Texture, over cells.Rect, smooth bool) {
	c.Frame(t, 0, over, smooth)
}

// Frame is [Canvas.Texture] for any frame.
func (c *Canvas) Frame(t *texture.Texture, frame int, over cells.Rect, smooth bool) {
	center, right, down := c.place(over)
	if !c.contains(center) && !c.reaches(center, right, down) {
		return
	}
	image, part := t.Image(frame)
	if image == nil {
		return
	}
	filter := ebiten.FilterNearest
	if smooth {
		filter = ebiten.FilterLinear
	}
	c.use(image, filter)
	c.quad(center, right, down, inkOf(c.Tint), float32(part.Min.X), float32(part.Min.Y), float32(part.Dx()), float32(part.Dy()))
}
