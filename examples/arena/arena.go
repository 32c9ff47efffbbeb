package main

import (
	"math"
	"slices"
	"strconv"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/tween"
)

// Arena runs one game: the waves, the score and the end.
type Arena struct {
	scene.Node2D
	Bounds   cells.Rect
	Waves    *Waves `prop:"required"`
	Pickups  []*scene.Scene
	Burst    *scene.Scene `prop:"required"`
	GameOver *scene.Scene `prop:"required"`
	Title    *scene.Scene `prop:"required"`

	World  *scene.Node2D `prop:"required"` // everything that shakes
	Player *Player       `prop:"required"`
	HUD    *HUD          `prop:"required"`
	Sounds *Sounds       `prop:"required"`

	wave, score int
	streak      int            // kills since the player was last hit
	waiting     []*scene.Scene // this wave's enemies that have yet to appear
	enemies     []*Enemy       // collected every tick
	pillars     []*scene.Shape
	over        bool
}

func init() {
	resource.Define("Arena", func() *Arena { return &Arena{Bounds: cells.R(0, 0, 960, 540)} })
}

// arenaOf returns the game that a node is in, or nil if it is only on show.
func arenaOf(node scene.AnyNode) *Arena {
	arena, _ := scene.Ancestor[*Arena](node)
	return arena
}

// Update runs before that of the nodes under the arena.
func (a *Arena) Update(float64) {
	tree := a.Tree()
	a.enemies = slices.AppendSeq(a.enemies[:0], scene.Group[*Enemy](tree, "enemies"))
	a.pillars = slices.AppendSeq(a.pillars[:0], scene.Group[*scene.Shape](tree, "pillars"))
	if tree.Input.JustPressed("back") {
		changeScene(tree, a.Title)
	}
	if len(a.enemies)+len(a.waiting) == 0 && !a.over {
		a.startWave()
	}
	a.HUD.show(a)
}

func (a *Arena) startWave() {
	waves := a.Waves.Wave
	if len(waves) == 0 {
		return
	}
	next, round := waves[a.wave%len(waves)], a.wave/len(waves)
	for _, squad := range next.Squads {
		a.waiting = append(a.waiting, slices.Repeat([]*scene.Scene{squad.Enemy}, squad.Count*(round+1))...)
	}
	if len(a.waiting) == 0 {
		a.waiting = append(a.waiting, nil) // an empty wave still takes a moment
	}
	a.Tree().Rand.Shuffle(len(a.waiting), func(i, j int) { a.waiting[i], a.waiting[j] = a.waiting[j], a.waiting[i] })
	a.wave++
	a.Sounds.Wave.Play()
	a.HUD.announce("Wave " + strconv.Itoa(a.wave) + ": " + next.Name)
}

// OnSpawnTimeout brings in the next enemies, more at once in later waves.
// arena.scene connects it to a timer.
func (a *Arena) OnSpawnTimeout() {
	for range min(1+a.wave/3, len(a.waiting)) {
		next := a.waiting[0]
		if a.waiting = a.waiting[1:]; next == nil {
			continue
		}
		if enemy, ok := spawn[*Enemy](next); ok {
			a.add(enemy, a.spawnPoint())
		}
	}
}

// spawnPoint returns a point by a wall, the further of two from the player.
func (a *Arena) spawnPoint() cells.Vec2 {
	walls, player := a.Bounds.Grown(-30), a.Player.Position.Get()
	out := cells.Polar(a.Tree().Rand.Float64()*2*math.Pi, walls.Size.X/2)
	first, opposite := walls.Clamp(walls.Center().Add(out)), walls.Clamp(walls.Center().Sub(out))
	if first.Distance(player) < opposite.Distance(player) {
		return opposite
	}
	return first
}

type placeable interface {
	scene.AnyNode
	AsNode2D() *scene.Node2D
}

func (a *Arena) add(node placeable, at cells.Vec2) {
	node.AsNode2D().Position.Set(at)
	a.World.AddChild(node)
}

// confine returns the nearest point where a circle is clear of walls and pillars.
func (a *Arena) confine(at cells.Vec2, radius float64) cells.Vec2 {
	for _, pillar := range a.pillars {
		center, reach := pillar.Position.Get(), pillar.Size.Get().X/2+radius
		if at.Distance(center) < reach {
			at = center.Add(at.Sub(center).Normalized().Mul(reach))
		}
	}
	return a.Bounds.Grown(-radius).Clamp(at)
}

func (a *Arena) multiplier() int { return min(1+a.streak/10, 9) }

func (a *Arena) reward(enemy *Enemy) {
	at, random := enemy.Position.Get(), a.Tree().Rand
	a.score += enemy.Stats.Score * a.multiplier()
	a.streak++
	a.Sounds.Explode.Play()
	a.explode(at, enemy.Stats.Radius*3.5, enemy.Stats.Color)
	a.shake(enemy.Stats.Radius / 6)
	if len(a.Pickups) > 0 && random.Float64() < enemy.Stats.DropChance {
		if pickup, ok := spawn[*Pickup](a.Pickups[random.IntN(len(a.Pickups))]); ok {
			a.add(pickup, at)
		}
	}
}

func (a *Arena) explode(at cells.Vec2, radius float64, color cells.Color) {
	if burst, ok := spawn[*Burst](a.Burst); ok {
		burst.radius = radius
		burst.Modulate.Set(color)
		a.add(burst, at)
	}
}

func (a *Arena) shake(pixels float64) {
	jolt := cells.Polar(a.Tree().Rand.Float64()*2*math.Pi, pixels)
	a.Tween().Then(tween.FromTo(&a.World.Position, jolt, cells.Vec2{}, 0.4).Ease(tween.Elastic, tween.Out))
}

// OnPlayerDied ends the game. arena.scene connects it.
func (a *Arena) OnPlayerDied() {
	a.over, a.waiting = true, nil
	a.Tween().Then(tween.Wait(0.8)).Then(tween.Call(func() {
		if screen, ok := spawn[*scene.Node2D](a.GameOver); ok {
			a.AddChild(screen)
			screen.Tween().Then(tween.FromTo(cells.Alpha(&screen.Modulate), 0, 1, 0.4))
		}
	}))
}
