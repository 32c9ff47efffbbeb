package main

import (
	"math"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/tween"
)

// Player is the ship. Its times are in seconds.
type Player struct {
	Fighter
	DashSpeed    float64 `prop:"min=0,max=10000"`
	DashTime     float64 `prop:"min=0"` // nothing hurts it for this long
	DashInterval float64 `prop:"min=0.01"`
	MercyTime    float64 `prop:"min=0,max=60"` // nor for this long after a hit

	Died cells.Event

	shielded, dashWait float64
	bonus              *Weapon
	bonusLeft          float64
}

func init() { resource.Define("Player", func() *Player { return &Player{DashInterval: 1} }) }

// Update moves, dashes and fires.
func (p *Player) Update(dt float64) {
	arena, input := arenaOf(p), &p.Tree().Input
	if arena == nil || arena.over {
		return
	}
	p.shielded, p.dashWait, p.bonusLeft = p.shielded-dt, p.dashWait-dt, p.bonusLeft-dt
	move := input.Vector("left", "right", "up", "down")
	if input.JustPressed("dash") && p.dashWait <= 0 && move != (cells.Vec2{}) {
		p.velocity, p.dashWait, p.shielded = move.Normalized().Mul(p.DashSpeed), p.DashInterval, max(p.shielded, p.DashTime)
		arena.explode(p.Position.Get(), 30, p.Stats.Color)
		arena.Sounds.Dash.Play()
	}
	p.steer(arena, move.Mul(p.Stats.Speed), 9, dt)

	aim := input.Vector("aim_left", "aim_right", "aim_up", "aim_down")
	if input.Pressed("fire") {
		aim = input.Cursor().Sub(p.Position.Get())
	}
	switch {
	case aim != cells.Vec2{}:
		p.Body.Rotation.Set(aim.Angle())
		if p.fire(arena, p.weapon()) {
			arena.Sounds.Shoot.Play()
		}
	case move != cells.Vec2{}:
		p.Body.Rotation.Set(p.velocity.Angle())
	}
	if p.health() == 0 {
		p.Visible.Set(false)
		arena.explode(p.Position.Get(), 160, p.Stats.Color)
		p.Died.Emit()
	}
}

func (p *Player) weapon() *Weapon {
	if p.bonusLeft > 0 {
		return p.bonus
	}
	return p.Stats.Weapon
}

// hurt reports whether the hit landed.
func (p *Player) hurt(arena *Arena, damage int) bool {
	if p.shielded > 0 || arena.over {
		return false
	}
	p.damage, p.shielded, arena.streak = p.damage+damage, p.MercyTime, 0
	p.flinch()
	arena.shake(14)
	arena.Sounds.Hurt.Play()
	const blink = 0.15
	p.Tween().Then(tween.FromTo(cells.Alpha(&p.Modulate), 0.2, 1, blink)).Loops(int(math.Ceil(p.MercyTime / blink)))
	return true
}
