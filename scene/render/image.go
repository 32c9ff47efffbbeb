package render

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource/texture"
)

// Texture draws a texture over a rectangle; a negative size flips it. With
// smooth it blends neighbouring pixels, and without it keeps them square.
func (c *Canvas) Texture(t *texture.Texture, over cells.Rect, smooth bool) {
	center, right, down := c.place(over)
	if !c.contains(center) && !c.reaches(center, right, down) {
		return
	}
	image, filter := t.Image(), ebiten.FilterNearest
	if image == nil {
		return
	}
	if smooth {
		filter = ebiten.FilterLinear
	}
	c.use(image, filter)
	size := t.Size()
	c.quad(center, right, down, inkOf(c.Tint), 0, 0, float32(size.X), float32(size.Y))
}
