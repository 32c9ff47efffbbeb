package main

import (
	"math"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/texture"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/tween"
)

// A Burst is a flash with sparks that fly outwards. Modulate gives its colour.
type Burst struct {
	scene.Node2D
	Glow     *texture.Texture `prop:"required"`
	Duration float64          // seconds

	radius   float64
	progress cells.Cell[float64]
}

// A Grid is the floor.
type Grid struct {
	scene.Node2D
	Area    cells.Rect
	Spacing float64 `prop:"min=4"`
	Color   cells.Color
	Border  cells.Color
}

func init() {
	resource.Define("Burst", func() *Burst { return &Burst{Duration: 0.5} })
	resource.Define("Grid", func() *Grid { return &Grid{Spacing: 40} })
}

// Ready starts the burst, which frees itself.
func (b *Burst) Ready() {
	b.Rotation.Set(b.Tree().Rand.Float64() * 2 * math.Pi)
	b.Tween().Then(tween.To(&b.progress, 1, b.Duration).Ease(tween.Cubic, tween.Out)).Then(tween.Call(b.QueueFree))
}

// Draw draws the flash and the sparks.
func (b *Burst) Draw(c *render.Canvas) {
	progress := b.progress.Get()
	fade := min(2*(1-progress), 1)
	for i := range int(b.radius / 3) {
		const goldenAngle = 2.39996 // spreads any number of sparks evenly
		tip := cells.Polar(float64(i)*goldenAngle, b.radius*progress*(0.7+0.25*float64(i%4)))
		c.Line(tip.Mul(0.4+0.55*progress), tip, 2, cells.White.Faded(fade))
	}
	c.Tint = c.Tint.Faded(0.9 * (1 - progress))
	c.Texture(b.Glow, cells.Rect{}.Grown(b.radius*(0.8+progress)), true)
}

// Draw draws the lines and the border.
func (g *Grid) Draw(c *render.Canvas) {
	const mostLines = 500
	at, size := g.Area.Position, g.Area.Size
	for x := g.Spacing; x < min(size.X, mostLines*g.Spacing); x += g.Spacing {
		c.Rect(cells.R(at.X+x, at.Y, 1, size.Y), g.Color)
	}
	for y := g.Spacing; y < min(size.Y, mostLines*g.Spacing); y += g.Spacing {
		c.Rect(cells.R(at.X, at.Y+y, size.X, 1), g.Color)
	}
	c.Rect(cells.R(at.X-2, at.Y-2, size.X+4, 2), g.Border)
	c.Rect(cells.R(at.X-2, at.Y+size.Y, size.X+4, 2), g.Border)
	c.Rect(cells.R(at.X-2, at.Y, 2, size.Y), g.Border)
	c.Rect(cells.R(at.X+size.X, at.Y, 2, size.Y), g.Border)
}
