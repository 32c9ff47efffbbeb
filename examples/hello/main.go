// Hello is the smallest whole game: a ship that the arrow keys move.
package main

import (
	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

// A Ship is a shape with one more property.
type Ship struct {
	scene.Shape
	Speed float64
}

// Update runs 60 times a second.
func (s *Ship) Update(dt float64) {
	s.Move(s.Tree().Input.Vector("left", "right", "up", "down").Mul(s.Speed * dt))
}

func init() { resource.Define("Ship", func() *Ship { return &Ship{Speed: 200} }) }

func main() { engine.Run(nil) }
