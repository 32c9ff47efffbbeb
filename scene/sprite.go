package scene

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/texture"
	"github.com/tendon-engine/tendon/scene/render"
)

// A Sprite draws a texture, centred on its position.
type Sprite struct {
	Node2D

	Texture *texture.Texture
	// Frame picks one of the texture's frames, from 0. Past the last, it wraps around.
	Frame int `prop:"min=0"`
	// Offset moves the picture away from the node's position.
	Offset       cells.Cell[cells.Vec2]
	FlipH, FlipV bool
	// Smooth blends neighbouring pixels when the sprite is turned or scaled.
	Smooth bool
}

func init() {
	resource.Define("Sprite", func() *Sprite { s := &Sprite{}; s.setDefaults(); return s })
}

// flipped makes a size negative where the sprite is flipped.
func (s *Sprite) flipped(size cells.Vec2) cells.Vec2 {
	if s.FlipH {
		size.X = -size.X
	}
	if s.FlipV {
		size.Y = -size.Y
	}
	return size
}

func (s *Sprite) rect() cells.Rect {
	size := s.flipped(s.Texture.Size())
	return cells.Rect{Position: s.Offset.Get().Sub(size.Mul(0.5)), Size: size}
}

// Draw draws the texture, if there is one.
func (s *Sprite) Draw(c *render.Canvas) {
	if s.Texture != nil {
		c.Frame(s.Texture, s.Frame, s.rect(), s.Smooth)
	}
}
