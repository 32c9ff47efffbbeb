package main

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

// Stats describes a kind of fighter. All fighters of that kind share one.
type Stats struct {
	resource.Base
	Health     int     `prop:"min=1,max=99999"`
	Speed      float64 `prop:"min=0,max=5000"` // pixels a second
	Radius     float64 `prop:"min=1,max=500"`
	Tactic     Tactic
	Weapon     *Weapon
	Score      int     `prop:"min=0,max=1000000"`
	DropChance float64 `prop:"min=0,max=1"`
	Color      cells.Color
}

// A Tactic is how an enemy moves.
type Tactic int

// The tactics.
const (
	Chase  Tactic = iota // straight at the player
	Lunge                // in bursts
	Circle               // around the player, at a distance
)

// EnumOptions gives the names that files use.
func (Tactic) EnumOptions() []string { return []string{"chase", "lunge", "circle"} }

// A Weapon fires a fan of shots.
type Weapon struct {
	resource.Base
	Shot     *scene.Scene `prop:"required"`
	Interval float64      `prop:"min=0.02"` // seconds between fans
	Count    int          `prop:"min=1,max=64"`
	Spread   float64      // radians between the shots of a fan
}

// Waves lists the fights. After the last they start over, with more enemies.
type Waves struct {
	resource.Base
	Wave []Wave
}

// A Wave is a value object: it lives inside the file of whatever holds it.
type Wave struct {
	Name   string
	Squads []Squad
}

// A Squad is some enemies of one kind.
type Squad struct {
	Enemy *scene.Scene `prop:"required"`
	Count int          `prop:"min=1,max=1000"`
}

func init() {
	resource.Define("Stats", func() *Stats { return &Stats{Health: 3, Speed: 80, Radius: 12, Color: cells.White} })
	resource.Define("Weapon", func() *Weapon { return &Weapon{Interval: 1, Count: 1} })
	resource.Define("Waves", func() *Waves { return &Waves{} })
	resource.Define("Squad", func() Squad { return Squad{Count: 1} })
}
