package main

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/tween"
)

// A Fighter is what the player and the enemies have in common.
type Fighter struct {
	scene.Node2D
	Stats *Stats        `prop:"required"`
	Body  *scene.Node2D `prop:"required"` // turns to face where it aims

	// Counting damage, not health, lets a change to Stats reach those alive.
	damage   int
	velocity cells.Vec2
	reload   float64 // seconds until it can fire
}

func (f *Fighter) health() int { return max(f.Stats.Health-f.damage, 0) }

func (f *Fighter) touches(at cells.Vec2, radius float64) bool {
	return f.Position.Get().Distance(at) < f.Stats.Radius+radius
}

// steer eases the velocity towards a wish, and moves. grip is per second.
func (f *Fighter) steer(arena *Arena, wish cells.Vec2, grip, dt float64) {
	f.velocity = f.velocity.Lerp(wish, min(grip*dt, 1))
	f.Position.Set(arena.confine(f.Position.Get().Add(f.velocity.Mul(dt)), f.Stats.Radius))
	f.reload -= dt
}

// fire reports whether the weapon was ready.
func (f *Fighter) fire(arena *Arena, weapon *Weapon) bool {
	if weapon == nil || f.reload > 0 {
		return false
	}
	f.reload = weapon.Interval
	for i := range weapon.Count {
		angle := f.Body.Rotation.Get() + weapon.Spread*(float64(i)-float64(weapon.Count-1)/2)
		if shot, ok := spawn[*Shot](weapon.Shot); ok {
			shot.Rotation.Set(angle)
			arena.add(shot, f.Position.Get().Add(cells.Polar(angle, f.Stats.Radius)))
		}
	}
	return true
}

func (f *Fighter) flinch() {
	f.Tween().
		Then(tween.FromTo(&f.Body.Modulate, cells.RGB(4, 4, 4), cells.White, 0.15)).
		With(tween.FromTo(&f.Body.Scale, cells.V(0.8, 1.25), cells.V(1, 1), 0.3).Ease(tween.Back, tween.Out))
}
