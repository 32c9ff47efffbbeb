package render

import (
	"image"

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
	if center, right, down := c.place(over); t != nil && c.reaches(center, right, down) {
		var one [1]Stamp
		one[0].Place(center, right, down)
		one[0].Paint(c.Tint)
		c.Stamps(one[:], t, frame, smooth)
	}
}

// useFrame prepares for a frame, and returns its part of the source, if it has
// any. A program gets the texture's own image, whose size and edges it can ask for.
func (c *Canvas) useFrame(t *texture.Texture, frame int, smooth bool) (part image.Rectangle, ok bool) {
	var source *ebiten.Image
	shared, filter := false, ebiten.FilterNearest
	if c.resumeMaterial(); c.shading.program == nil {
		source, part, shared = t.Packed(frame)
	} else {
		source, part = t.Image(frame)
	}
	if source == nil {
		return part, false
	}
	if smooth {
		filter = ebiten.FilterLinear
	}
	if shared && c.source == c.white { // the shapes so far can be drawn from the page
		c.source, c.options.Filter = source, filter
	}
	c.use(source, filter)
	c.hasWhite = shared
	return part, true
}
