package main

import (
	"fmt"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/tween"
)

// HUD shows how the game stands.
type HUD struct {
	scene.Node2D
	Score  *scene.Label `prop:"required"`
	Wave   *scene.Label `prop:"required"`
	Banner *scene.Label `prop:"required"`
	Health *Meter       `prop:"required"`
	Dash   *Meter       `prop:"required"`

	shown standing
}

type standing struct{ score, multiplier, wave int }

// A Meter is a bar in segments.
type Meter struct {
	scene.Node2D
	Size  cells.Vec2
	Color cells.Color

	segments int
	filled   float64
}

func init() {
	resource.Define("HUD", func() *HUD { return &HUD{} })
	resource.Define("Meter", func() *Meter { return &Meter{Size: cells.V(100, 8), Color: cells.White} })
}

func (h *HUD) show(arena *Arena) {
	player := arena.Player
	h.Health.segments = min(player.Stats.Health, 20)
	h.Health.filled = float64(player.health()*h.Health.segments) / float64(player.Stats.Health)
	h.Dash.segments, h.Dash.filled = 1, 1-player.dashWait/player.DashInterval
	if now := (standing{arena.score, arena.multiplier(), arena.wave}); now != h.shown {
		h.shown = now
		h.Score.Text.Set(fmt.Sprintf("%06d  ×%d", now.score, now.multiplier))
		h.Wave.Text.Set(fmt.Sprintf("WAVE %d", now.wave))
		h.Tween().Then(tween.FromTo(&h.Score.Scale, cells.V(1.15, 1.15), cells.V(1, 1), 0.15))
	}
}

func (h *HUD) announce(message string) {
	opacity := cells.Alpha(&h.Banner.Modulate)
	h.Banner.Text.Set(message)
	h.Tween().
		Then(tween.FromTo(opacity, 0, 1, 0.25)).
		With(tween.FromTo(&h.Banner.Scale, cells.V(1.4, 1.4), cells.V(1, 1), 0.35).Ease(tween.Back, tween.Out)).
		Then(tween.To(opacity, 0, 0.5).Delay(1.2))
}

// Draw draws the segments.
func (m *Meter) Draw(c *render.Canvas) {
	const gap = 3
	for i := range m.segments {
		pitch := (m.Size.X + gap) / float64(m.segments)
		segment := cells.R(float64(i)*pitch, 0, pitch-gap, m.Size.Y)
		c.Rect(segment, m.Color.Faded(0.18))
		segment.Size.X *= min(max(m.filled-float64(i), 0), 1)
		c.Rect(segment, m.Color)
	}
}
