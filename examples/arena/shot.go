package main

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

// A Shot flies the way it points until it hits something.
type Shot struct {
	scene.Sprite
	Speed   float64 `prop:"min=10,max=2000"`
	Radius  float64 `prop:"min=0"`
	Damage  int     `prop:"min=0,max=99999"`
	Hostile bool
	Spark   cells.Color
}

func init() {
	resource.Define("Shot", func() *Shot { return &Shot{Speed: 500, Radius: 4, Damage: 1, Spark: cells.White} })
}

// Update moves the shot.
func (s *Shot) Update(dt float64) {
	arena := arenaOf(s)
	if arena == nil {
		return
	}
	direction := cells.Polar(s.Rotation.Get(), 1)
	s.Move(direction.Mul(s.Speed * dt))
	if at := s.Position.Get(); arena.confine(at, 0) != at || s.strike(arena, at, direction) {
		arena.explode(at, 14, s.Spark)
		s.QueueFree()
	}
}

func (s *Shot) strike(arena *Arena, at, direction cells.Vec2) bool {
	if s.Hostile {
		return arena.Player.touches(at, s.Radius) && arena.Player.hurt(arena, s.Damage)
	}
	for _, enemy := range arena.enemies {
		if enemy.health() > 0 && enemy.touches(at, s.Radius) {
			enemy.hurt(s.Damage, direction)
			arena.Sounds.Hit.Play()
			return true
		}
	}
	return false
}
