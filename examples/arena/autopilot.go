package main

import (
	"math"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

// An Autopilot plays through the same actions as a person, and starts over
// when it loses.
type Autopilot struct {
	scene.Node
	Restart *scene.Scene `prop:"required"`
	Range   float64      // it holds its fire until an enemy is this near

	mourned float64 // seconds since it lost
}

var (
	moveActions = [4]string{"left", "right", "up", "down"}
	aimActions  = [4]string{"aim_left", "aim_right", "aim_up", "aim_down"}
)

func init() { resource.Define("Autopilot", func() *Autopilot { return &Autopilot{Range: 1000} }) }

// Update flees from what is near, seeks pickups, and aims at the nearest enemy.
func (p *Autopilot) Update(dt float64) {
	arena := arenaOf(p)
	if arena == nil {
		return
	}
	if arena.over {
		if p.mourned += dt; p.mourned > 3 {
			changeScene(p.Tree(), p.Restart)
		}
		return
	}
	at := arena.Player.Position.Get()
	toCenter := arena.Bounds.Center().Sub(at)
	move := toCenter.Mul(1.0 / 260).Add(toCenter.Normalized().Rotated(math.Pi / 2).Mul(0.6))
	var aim cells.Vec2
	nearest := math.Inf(1)
	for _, enemy := range arena.enemies {
		to := enemy.Position.Get().Sub(at)
		gap := to.Length() - enemy.Stats.Radius
		if move = move.Add(flee(to, gap, 75)); gap < min(nearest, p.Range) {
			nearest, aim = gap, to.Add(enemy.velocity.Mul(gap/700)).Normalized()
		}
	}
	for shot := range scene.Children[*Shot](arena.World) {
		if to := shot.Position.Get().Sub(at); shot.Hostile {
			move = move.Add(flee(to, to.Length(), 55))
		}
	}
	for pickup := range scene.Group[*Pickup](p.Tree(), "pickups") {
		move = move.Add(pickup.Position.Get().Sub(at).Normalized().Mul(1.3))
	}
	p.push(moveActions, move.Limited(1))
	p.push(aimActions, aim)
	p.Tree().Input.Simulate("dash", math.Copysign(1, 26-nearest))
}

// flee returns a push away from a threat, of strength 1 at the given comfort.
func flee(toThreat cells.Vec2, gap, comfort float64) cells.Vec2 {
	closeness := comfort / max(gap, 1)
	return toThreat.Normalized().Mul(-closeness * closeness)
}

func (p *Autopilot) push(actions [4]string, direction cells.Vec2) {
	for i, strength := range [4]float64{-direction.X, direction.X, -direction.Y, direction.Y} {
		p.Tree().Input.Simulate(actions[i], strength)
	}
}

// Exit lets go of the controls.
func (p *Autopilot) Exit() {
	p.push(moveActions, cells.Vec2{})
	p.push(aimActions, cells.Vec2{})
	p.Tree().Input.Simulate("dash", 0)
}
