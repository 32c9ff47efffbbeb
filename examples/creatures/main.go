// Creatures is a meadow of animals built from shapes. Steer the fox with the
// arrow keys, and herd the sheep into the pond.
package main

import (
	"fmt"
	"log/slog"
	"math"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/tween"
)

var meadow = cells.R(40, 110, 880, 410)

// A Creature is a group of shapes with its feet at its position.
type Creature struct {
	scene.ShapeGroup
	Speed float64
	// Fears is nil for the creature that the player steers.
	Fears *scene.Node2D
}

// Update walks the creature, facing the way it goes.
func (c *Creature) Update(dt float64) {
	way := c.Tree().Input.Vector("left", "right", "up", "down")
	if c.Fears != nil {
		const shyWithin = 140
		away := c.Position.Get().Sub(c.Fears.Position.Get())
		way = away.Normalized().Mul(max(0, 1-away.Length()/shyWithin))
	}
	c.Position.Set(meadow.Clamp(c.Position.Get().Add(way.Mul(c.Speed * dt))))
	c.Rotation.Set(0.1 * way.Length() * math.Sin(float64(c.Tree().Ticks())/3))
	if way.X != 0 {
		c.Scale.Set(cells.V(math.Copysign(1, way.X), 1))
	}
}

// A Pond is a shape whose material ripples. It counts the sheep in it.
type Pond struct {
	scene.Shape
	Score *scene.Label `prop:"required"`

	herded int
}

// Ready starts the ripples.
func (p *Pond) Ready() {
	p.Material = render.NewJob(p.Material) // so that no other pond ripples in step
	phase, err := render.Uniform[float64](p.Material, "Phase")
	if err != nil {
		slog.Error("the pond is still", "error", err)
	}
	p.Tween().Loops(tween.Forever).Then(tween.FromTo(phase, 0, 2*math.Pi, 2))
}

// Update lights up the sheep that are in the pond.
func (p *Pond) Update(float64) {
	herded, size := 0, p.Size.Get()
	for sheep := range scene.Group[*Creature](p.Tree(), "sheep") {
		sheep.Modulate.Set(cells.White)
		if from := sheep.Position.Get().Sub(p.Position.Get()); math.Hypot(from.X/size.X, from.Y/size.Y) < 0.5 {
			sheep.Modulate.Set(cells.RGB(0.7, 0.95, 1.2))
			herded++
		}
	}
	if herded != p.herded {
		p.herded = herded
		p.Score.Text.Set(fmt.Sprint("Sheep in the pond: ", herded))
	}
}

func init() {
	resource.Define("Creature", func() *Creature { return &Creature{Speed: 220} })
	resource.Define("Pond", func() *Pond { return &Pond{} })
}

func main() { engine.Run(nil) }
