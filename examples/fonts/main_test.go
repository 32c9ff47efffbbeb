package main

import (
	"image"
	"os"
	"testing"

	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

func TestMain(m *testing.M) { gputest.Main(m) }

func TestTheTitleGrowsHeavier(t *testing.T) {
	game, err := engine.New(resource.OpenFS(os.DirFS("assets")), 1)
	Check(t, err)
	titleInk := func() int {
		top := gputest.Frame(t, 960, 540, game.Tree.Draw).SubImage(image.Rect(0, 0, 960, 150))
		return gputest.Count(top.(*image.RGBA), gputest.Inked)
	}
	medium := titleInk()
	for range 45 {
		Check(t, game.Update())
	}
	if heavy := titleInk(); medium == 0 || heavy < medium*5/4 {
		t.Fatalf("the title went from %d to %d pixels", medium, heavy)
	}
}
