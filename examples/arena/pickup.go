package main

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/tween"
)

// A Pickup heals the player, or lends a weapon. Its times are in seconds.
type Pickup struct {
	scene.Sprite
	Heal       int `prop:"min=0"`
	Weapon     *Weapon
	WeaponTime float64
	Lifetime   float64
}

func init() { resource.Define("Pickup", func() *Pickup { return &Pickup{Lifetime: 10} }) }

// Ready makes the pickup bob, and fade when its time is up.
func (p *Pickup) Ready() {
	p.Tween().Loops(tween.Forever).PingPong().Then(tween.FromTo(cells.Y(&p.Offset), 4, -4, 0.5).Ease(tween.Sine, tween.InOut))
	p.Tween().
		Then(tween.FromTo(&p.Scale, cells.Vec2{}, cells.V(1, 1), 0.6).Ease(tween.Elastic, tween.Out)).
		Then(tween.To(cells.Alpha(&p.Modulate), 0, 2).Delay(p.Lifetime)).
		Then(tween.Call(p.QueueFree))
}

// Update gives the pickup to a player who is near.
func (p *Pickup) Update(float64) {
	arena := arenaOf(p)
	if arena == nil || arena.over || !p.InGroup("pickups") || !arena.Player.touches(p.Position.Get(), 24) {
		return
	}
	player := arena.Player
	if player.damage = max(player.damage-p.Heal, 0); p.Weapon != nil {
		player.bonus, player.bonusLeft = p.Weapon, p.WeaponTime
	}
	p.RemoveFromGroup("pickups")
	arena.Sounds.Pickup.Play()
	p.Tween().
		Then(tween.To(&p.Scale, cells.V(2.5, 2.5), 0.3).Ease(tween.Cubic, tween.Out)).
		With(tween.To(cells.Alpha(&p.Modulate), 0, 0.3)).
		Then(tween.Call(p.QueueFree))
}
