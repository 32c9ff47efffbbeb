package main

import (
	"fmt"
	"hash/fnv"
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/scene"
)

func TestMain(m *testing.M) { gputest.Main(m) }

// A game is the real arena, on a watched copy of its assets.
type game struct {
	*Project
	*engine.Engine
}

func copyAssets(t *testing.T) *Project {
	p := NewProject(t, nil)
	Check(t, os.CopyFS(p.Dir, os.DirFS("assets")))
	return p
}

func start(t *testing.T, seed uint64) *game {
	p := copyAssets(t).Watched()
	e, err := engine.New(p.Session, seed)
	Check(t, err)
	return &game{p, e}
}

func (g *game) run(ticks int) {
	for range ticks {
		Check(g.T, g.Update())
	}
}

func (g *game) runUntil(what string, done func() bool) {
	g.T.Helper()
	for ticks := 0; !done(); ticks++ {
		if g.run(1); ticks > 20000 {
			g.T.Fatalf("never saw %s", what)
		}
	}
}

func (g *game) tap(action string) {
	g.Tree.Input.Simulate(action, 1)
	g.run(1)
	g.Tree.Input.Simulate(action, 0)
	g.run(1)
}

func (g *game) arena() *Arena { return g.Tree.Scene().(*Arena) }

func (g *game) frame() *image.RGBA { return gputest.Frame(g.T, 960, 540, g.Draw) }

func (g *game) brute() *Enemy {
	for enemy := range scene.Group[*Enemy](g.Tree, "enemies") {
		if enemy.Name() == "Brute" && enemy.age > arrivalTime {
			return enemy
		}
	}
	return nil
}

// midGame lets the demo play until it has scored and faces a brute.
func midGame(t *testing.T, seed uint64) *game {
	g := start(t, seed)
	g.tap("menu_down")
	g.tap("accept")
	g.runUntil("a score and a brute", func() bool { return g.arena().score > 0 && g.brute() != nil && g.brute().health() > 5 })
	return g
}

// state sums up the score and where every node is.
func (g *game) state() string {
	sum := fnv.New64()
	var visit func(scene.AnyNode)
	visit = func(parent scene.AnyNode) {
		for n := range scene.Children[*scene.Node2D](parent) {
			if n.Name() != "Added" {
				_, _ = fmt.Fprint(sum, n.Name(), n.Position.Get(), n.Rotation.Get(), n.Scale.Get(), n.Modulate.Get())
			}
			visit(n)
		}
	}
	visit(g.arena())
	return fmt.Sprintf("score %d, wave %d, nodes %x", g.arena().score, g.arena().wave, sum.Sum64())
}

// edited makes an edit in one of two equal games. One tick after the change has
// come to rest, it must show, and all else must be as in the other game.
func edited(t *testing.T, edit func(*game), shows func(*game) bool) {
	g, twin := midGame(t, 1), midGame(t, 1)
	Equal(t, shows(g), false)
	edit(g)
	g.Settle()
	g.run(1)
	twin.run(1)
	Equal(t, shows(g), true)
	Equal(t, g.state(), twin.state())
}

func TestPausingStopsEverythingUntilTheKeyComesAgain(t *testing.T) {
	g := midGame(t, 1)
	g.tap("pause")
	before := g.state()
	g.run(60)
	Equal(t, g.state(), before)
	g.tap("pause")
	Equal(t, g.state() != before, true)
}

var lime = color.RGBA{0, 255, 0, 255}

func TestEditingTheBrutesHealthReachesTheOneOnTheFloor(t *testing.T) {
	edited(t,
		func(g *game) { g.Edit("brute.resource", "health = 18", "health = 500") },
		func(g *game) bool { return g.brute().health() > 480 })
}

func TestEditingTheArenaSceneChangesAndAddsNodes(t *testing.T) {
	edited(t,
		func(g *game) {
			g.Edit("arena.scene", "position = [220, 166]", "position = [220, 166]\ncolor = '#00ff00'\n"+
				"[[node]]\n_name = 'Added'\n_class = 'Shape'\nposition = [300, 20]\ncolor = '#00ff00'")
		},
		func(g *game) bool {
			frame := g.frame()
			return frame.RGBAAt(300, 20) == lime && gputest.Count(frame, gputest.Is(lime)) > 32*32+50
		})
}

func TestEditingAPictureRedrawsItsSprites(t *testing.T) {
	edited(t,
		func(g *game) { g.Write("art/player.png", PNG(70, 70, lime)) },
		func(g *game) bool { return gputest.Count(g.frame(), gputest.Is(lime)) > 2000 })
}

// titleInk waits for a change, with the game running, and counts the title's pixels.
func (g *game) titleInk(differentFrom int) (ink int) {
	Eventually(g.T, "the title to change", func() bool {
		g.run(1)
		ink = gputest.Count(g.frame().SubImage(image.Rect(0, 60, 960, 260)).(*image.RGBA), gputest.Is(color.RGBA{0x5e, 0xe7, 0xff, 255}))
		return ink != differentFrom
	})
	return ink
}

func checkWeightEdit(t *testing.T, g *game, heavy int) {
	g.Edit("fonts/title.resource", "wght = 800", "wght = 200")
	if light := g.titleInk(heavy); light == 0 || light > heavy*2/3 {
		t.Fatalf("the title has %d pixels at weight 200, and had %d at 800", light, heavy)
	}
}

func TestEditingTheTitlesWeightRedrawsIt(t *testing.T) {
	g := start(t, 1)
	g.run(60)
	checkWeightEdit(t, g, g.titleInk(0))
}

func TestARealVariableFontWorksInTheTitle(t *testing.T) {
	inter, err := os.ReadFile(Corpus(t, "fonts/Inter.var.ttf"))
	Check(t, err)
	g := start(t, 1)
	g.run(60)
	dots := g.titleInk(0)
	g.Write("fonts/dots.ttf", string(inter))
	checkWeightEdit(t, g, g.titleInk(dots))
}

func TestABrokenFileShowsItsErrorWhileTheGamePlaysOn(t *testing.T) {
	g := midGame(t, 1)
	stats := g.brute().Stats
	hasBanner := func() bool { c := g.frame().RGBAAt(2, 2); return c.R > 100 && c.G < 40 }
	await := func(what string, done func() bool) {
		Eventually(t, what, func() bool { g.run(1); return done() })
	}
	Equal(t, hasBanner(), false)

	g.Edit("brute.resource", "health = 18", "helth = 40")
	await("the error", hasBanner)
	Fails(t, g.Problems()[0], `brute.resource:3:1: Stats has no property "helth"; did you mean "health"?`)
	score := g.arena().score
	g.runUntil("more score", func() bool { return g.arena().score > score })
	Equal(t, stats.Health, 18)
	Equal(t, hasBanner(), true)

	g.Edit("brute.resource", "helth", "health")
	await("the mend", func() bool { return stats.Health == 40 })
	Equal(t, hasBanner(), false)
}

func TestTheSameSeedAndInputGiveTheSameState(t *testing.T) {
	after := func(seed uint64) string {
		g := midGame(t, seed)
		g.run(3600)
		Equal(t, g.arena().wave > 2, true)
		return g.state()
	}
	Equal(t, after(7), after(7))
	Equal(t, after(7) == after(8), false)
}

func TestAPlayerCanMoveShootLoseAndPlayAgain(t *testing.T) {
	g := start(t, 1)
	g.tap("accept")
	first, from := g.arena(), g.arena().Player.Position.Get()
	g.Tree.Input.Simulate("left", 1)
	g.tap("aim_up")
	g.run(10)
	g.Tree.Input.Simulate("left", 0)
	shot, fired := scene.Find[*Shot](first, "World/Bolt")
	Equal(t, fired && shot.Position.Get().Y < from.Y-50 && first.Player.Position.Get().X < from.X-10, true)

	g.runUntil("the game over screen", func() bool { _, shown := scene.Find[*Menu](first, "GameOver/Menu"); return shown })
	g.tap("accept")
	Equal(t, first.Freed(), true)
	Equal(t, g.arena().Player.health(), 6)
	Equal(t, g.arena().Player.Position.Get(), cells.V(480, 300))
}

func TestTheArenaAllocatesNothingBetweenSpawns(t *testing.T) {
	gputest.Need(t)
	g := start(t, 1)
	g.tap("accept")
	g.runUntil("the whole wave", func() bool { return len(g.arena().waiting) == 0 })
	g.arena().Player.shielded = 1000
	g.arena().HUD.announce("A tween is running")
	screen := ebiten.NewImage(960, 540)
	play := func() {
		for range 30 {
			g.run(1)
			g.Draw(screen)
		}
	}
	play()
	if found := Allocators(play); len(found) > 0 {
		t.Fatalf("allocations: %v", found)
	}
}

func TestTheExampleModChangesTheRunningGameAndCanBeTakenOut(t *testing.T) {
	g := midGame(t, 1)
	stats := g.brute().Stats
	mod, err := g.Mount("mods/hard")
	Check(t, err)
	g.run(2)
	Equal(t, [3]int{stats.Health, stats.Score, len(g.arena().pillars)}, [3]int{40, 150, 6})
	Check(t, mod.Unmount())
	g.run(2)
	Equal(t, [2]int{stats.Health, len(g.arena().pillars)}, [2]int{18, 4})
}
