package main

import (
	"math"
	"os"
	"testing"

	"github.com/tendon-engine/tendon/engine"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

func TestEveryDotIsOnItsCurveOnTheWayBack(t *testing.T) {
	game, err := engine.New(resource.OpenFS(os.DirFS("assets")), 1)
	Check(t, err)
	for range 7 * engine.TicksPerSecond / 2 {
		Check(t, game.Update())
	}
	plots := 0
	for plot := range scene.Children[*Plot](game.Tree.Scene()) {
		plots++
		if at := plot.Dot.Position.Get(); math.Abs(at.X-62.0/4)+math.Abs(at.Y+56*plot.Transition.At(plot.Ease, 0.25)) > 1e-3 {
			t.Errorf("%s: the dot is at %v", plot.Caption.Text.Get(), at)
		}
	}
	Equal(t, plots, 48)
}
