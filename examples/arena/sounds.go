package main

import (
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

// Sounds holds a speaker for each thing that happens in the arena.
type Sounds struct {
	scene.Node
	Shoot, Hit, Explode, Hurt, Pickup, Dash, Wave *scene.Speaker `prop:"required"`
}

func init() { resource.Define("Sounds", func() *Sounds { return &Sounds{} }) }
