package main

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

func TestShowDrawsASceneWithItsOriginAtTheTopLeft(t *testing.T) {
	gputest.Need(t)
	p := NewProject(t, Files{"a.scene": "_class = 'Scene'\n[[node]]\n_name = 'Box'\n_class = 'Shape'\nposition = [20, 10]\nsize = [10, 10]\ncolor = '#00ff00'"})
	run(t, p.Dir, "tendon", "show", "a.scene", "--png", "a.png", "--size", "64x32")
	file := []byte(p.Read("a.png"))
	config, err := png.DecodeConfig(bytes.NewReader(file))
	Check(t, err)
	Equal(t, image.Pt(config.Width, config.Height), image.Pt(64, 32))
	Equal(t, count(t, file, image.Rect(15, 5, 25, 15), 0, 255, 0), 100)
	Equal(t, count(t, file, screen, 0, 255, 0), 100)
}

func TestShowRunsAGamesOwnNodesForSomeTicks(t *testing.T) {
	gputest.Need(t)
	p := NewProject(t, nil)
	run(t, "../../examples/arena", "tendon", "show", "assets/arena.scene", "--png", p.Path("a.png"), "--ticks", "2")
	Equal(t, count(t, []byte(p.Read("a.png")), healthBar, 0xff, 0x5c, 0x8a) > 1000, true)
}

func TestShowDrawsAFont(t *testing.T) {
	gputest.Need(t)
	p := NewProject(t, Files{"a.resource": "_class = 'FontVariation'\nbase = { _file = '/builtin/fonts/bold' }"})
	run(t, p.Dir, "tendon", "show", "a.resource", "--png", "a.png")
	Equal(t, count(t, []byte(p.Read("a.png")), screen, 255, 255, 255) > 2000, true)
}
