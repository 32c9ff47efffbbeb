package main

import (
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

// Pause stops the game, and shows while it is stopped. Its process mode keeps it running.
type Pause struct{ scene.Node2D }

func init() { resource.Define("Pause", func() *Pause { return &Pause{} }) }

// Update follows the pause key.
func (p *Pause) Update(float64) {
	if tree := p.Tree(); tree.Input.JustPressed("pause") {
		tree.SetPaused(!tree.Paused())
		p.Visible.Set(tree.Paused())
	}
}

// Exit lets the next scene run.
func (p *Pause) Exit() { p.Tree().SetPaused(false) }
