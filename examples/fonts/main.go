// Fonts shows what labels can do: an animated weight, wrapping, an ellipsis,
// an outline and markup.
package main

import (
	"math"

	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/text"
)

// A Breath swings the weight of a variable font between thin and heavy.
type Breath struct {
	scene.Node
	Font *text.FontVariation `prop:"required"`

	seconds float64
}

// Update runs 60 times a second.
func (b *Breath) Update(dt float64) {
	b.seconds += dt
	if b.Font.Variations != nil {
		b.Font.Variations["wght"] = math.Round(500 + 400*math.Sin(2*b.seconds))
	}
}

func init() { resource.Define("Breath", func() *Breath { return &Breath{} }) }

func main() { engine.Run(nil) }
