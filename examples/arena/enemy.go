package main

import (
	"math"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/tween"
)

// An Enemy hunts the player. Its Stats say how.
type Enemy struct {
	Fighter
	age float64
}

// An enemy grows into the arena for this many seconds, and is harmless until then.
const arrivalTime = 0.6

func init() { resource.Define("Enemy", func() *Enemy { return &Enemy{} }) }

// Ready plays the arrival.
func (e *Enemy) Ready() {
	e.reload = 1
	e.Tween().Then(tween.FromTo(&e.Scale, cells.Vec2{}, cells.V(1, 1), arrivalTime).Ease(tween.Back, tween.Out))
}

// Update moves and attacks.
func (e *Enemy) Update(dt float64) {
	arena := arenaOf(e)
	if arena == nil || !e.InGroup("enemies") {
		return
	}
	if e.health() == 0 {
		e.die(arena)
		return
	}
	player := arena.Player
	toPlayer := player.Position.Get().Sub(e.Position.Get())
	e.Body.Rotation.Set(toPlayer.Angle())
	if e.age += dt; e.age < arrivalTime {
		return
	}
	e.steer(arena, e.heading(toPlayer).Mul(e.Stats.Speed).Add(e.elbowRoom(arena)), 4, dt)
	if !arena.over {
		e.fire(arena, e.Stats.Weapon)
	}
	if player.touches(e.Position.Get(), e.Stats.Radius) && player.hurt(arena, 1) {
		player.velocity, e.velocity = toPlayer.Normalized().Mul(600), toPlayer.Normalized().Mul(-300)
	}
}

func (e *Enemy) heading(toPlayer cells.Vec2) cells.Vec2 {
	towards := toPlayer.Normalized()
	switch e.Stats.Tactic {
	case Lunge:
		return towards.Mul(max(2.2*math.Sin(e.age*4), 0))
	case Circle:
		const distance = 240
		return towards.Mul((toPlayer.Length() - distance) / 60).Add(towards.Rotated(math.Pi / 2)).Limited(1)
	}
	return towards
}

// elbowRoom pushes overlapping enemies apart, the small ones hardest.
func (e *Enemy) elbowRoom(arena *Arena) (push cells.Vec2) {
	at := e.Position.Get()
	for _, other := range arena.enemies {
		if other != e && other.touches(at, e.Stats.Radius+6) {
			push = push.Add(at.Sub(other.Position.Get()).Normalized().Mul(140 * other.Stats.Radius / e.Stats.Radius))
		}
	}
	return push
}

func (e *Enemy) hurt(damage int, direction cells.Vec2) {
	e.damage += damage
	e.velocity = e.velocity.Add(direction.Mul(1200 / e.Stats.Radius))
	e.flinch()
}

func (e *Enemy) die(arena *Arena) {
	e.RemoveFromGroup("enemies")
	arena.reward(e)
	e.Tween().
		Then(tween.To(&e.Scale, cells.V(1.6, 1.6), 0.2).Ease(tween.Quad, tween.Out)).
		With(tween.To(cells.Alpha(&e.Modulate), 0, 0.2)).
		Then(tween.Call(e.QueueFree))
}

// Draw shows a health bar on the tough ones.
func (e *Enemy) Draw(c *render.Canvas) {
	if e.Stats.Health < 4 || e.health() == 0 {
		return
	}
	bar := cells.R(-e.Stats.Radius, -e.Stats.Radius*1.4-10, 2*e.Stats.Radius, 3)
	c.Rect(bar, e.Stats.Color.Faded(0.25))
	bar.Size.X *= float64(e.health()) / float64(e.Stats.Health)
	c.Rect(bar, e.Stats.Color)
}
