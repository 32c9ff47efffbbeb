package main

import (
	"image/color"
	"os"
	"testing"

	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

func TestMain(m *testing.M) { gputest.Main(m) }

func TestTheFoxHerdsASheepIntoTheRipplingPond(t *testing.T) {
	game, err := engine.New(resource.OpenFS(os.DirFS("assets")), 1)
	Check(t, err)
	play := func(ticks int) {
		for range ticks {
			Check(t, game.Update())
		}
	}
	pond, _ := scene.Find[*Pond](game.Tree.Scene(), "Pond")
	play(1)
	Equal(t, pond.Score.Text.Get(), "Sheep in the pond: 1")
	game.Tree.Input.Simulate("right", 0.4)
	play(240)
	Equal(t, pond.Score.Text.Get(), "Sheep in the pond: 2")

	water := map[color.RGBA]bool{}
	for range 4 {
		play(30)
		pixel := gputest.Frame(t, 960, 540, game.Draw).RGBAAt(700, 400)
		water[pixel] = true
		Equal(t, pixel.B > pixel.G, true)
	}
	Equal(t, len(water) > 1, true)
}
