package render

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource/texture"
)

// A Stamp is a parallelogram on the target, with a colour. Many stamps in one
// call of [Canvas.Stamps] are the quickest way to draw.
type Stamp struct {
	x, y           float32 // the middle
	ax, ay, bx, by float32 // from there to the bottom right and top right corners
	ink            ink
	// Triangle keeps only the [Triangle] within the parallelogram.
	Triangle bool
}

// Place sets the stamp's middle, and the ways from there to the middles of its
// right and bottom edges, in pixels of the target.
func (s *Stamp) Place(center, right, down cells.Vec2) {
	s.x, s.y = float32(center.X), float32(center.Y)
	s.ax, s.ay = float32(right.X+down.X), float32(right.Y+down.Y)
	s.bx, s.by = float32(right.X-down.X), float32(right.Y-down.Y)
}

// Paint sets the stamp's colour.
func (s *Stamp) Paint(color cells.Color) { s.ink = inkOf(color) }

// Stamps draws a frame in each stamp, or with a nil texture just its colour.
// The canvas's Transform and Tint do not apply. Smooth is as for [Canvas.Texture].
func (c *Canvas) Stamps(stamps []Stamp, t *texture.Texture, frame int, smooth bool) {
	var left, top, right, bottom float32
	if t == nil {
		c.useWhite()
		left, right = c.whiteAt(0), c.whiteAt(1)
		top, bottom = left, right
	} else if part, ok := c.useFrame(t, frame, smooth); ok {
		left, top, right, bottom = float32(part.Min.X), float32(part.Min.Y), float32(part.Max.X), float32(part.Max.Y)
	} else {
		return
	}
	for {
		fit := min(len(stamps), (batchVertices+3-len(c.vertices))/4)
		c.stamp(stamps[:fit], left, top, right, bottom)
		if stamps = stamps[fit:]; len(stamps) == 0 {
			return
		}
		c.flush()
	}
}

// stamp draws stamps that fit in the batch, and show a rectangle of the source.
func (c *Canvas) stamp(stamps []Stamp, left, top, right, bottom float32) {
	vertices, indices := c.vertices[:cap(c.vertices)], slices.Grow(c.indices, 6*len(stamps))
	n, end := uint32(len(c.vertices)), len(indices)
	for i := range stamps {
		s, v, index := &stamps[i], (*[4]ebiten.Vertex)(vertices[n:]), (*[6]uint32)(indices[end:end+6])
		x, y, color := s.x, s.y, s.ink
		color.set(&v[0], x+s.ax, y+s.ay, right, bottom)
		color.set(&v[1], x-s.bx, y-s.by, left, bottom)
		index[0], index[1], index[2] = n, n+1, n+2
		if s.Triangle {
			color.set(&v[2], x+(s.bx-s.ax)*0.5, y+(s.by-s.ay)*0.5, (left+right)*0.5, top)
			n, end = n+3, end+3
			continue
		}
		color.set(&v[2], x-s.ax, y-s.ay, left, top)
		color.set(&v[3], x+s.bx, y+s.by, right, top)
		index[3], index[4], index[5] = n, n+2, n+3
		n, end = n+4, end+6
	}
	c.vertices, c.indices = vertices[:n], indices[:end]
}
