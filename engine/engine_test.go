package engine_test

import (
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font/gofont/gobold"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
	"github.com/tendon-engine/tendon/tween"
)

func TestMain(m *testing.M) { gputest.Main(m) }

// Busy does in every tick what a game does.
type Busy struct {
	scene.Node2D
	Label *scene.Label

	ticks int
	waste []int
}

func init() { resource.Define("Busy", func() *Busy { return &Busy{} }) }

func (b *Busy) Ready() {
	b.Tween().Loops(tween.Forever).
		Then(tween.To(&b.Position, cells.V(30, 30), 0.1).Ease(tween.Elastic, tween.Out)).
		With(tween.To(&b.Modulate, cells.Black, 0.1)).
		Then(tween.To(&b.Rotation, 0.1, 0.1).Ease(tween.Bounce, tween.In))
}

func (b *Busy) OnTimeout() { b.Tween().Then(tween.FromTo(cells.Alpha(&b.Label.Color), 0, 1, 0.05)) }

func (b *Busy) Update(float64) {
	b.Move(b.Tree().Input.Vector("left", "right", "up", "down"))
	b.ticks++
	b.Label.Text.Set([]string{"Score 10", "Score 200"}[b.ticks%2])
	for shape := range scene.Group[*scene.Shape](b.Tree(), "spinning") {
		shape.Rotate(0.1)
	}
	if b.waste != nil {
		b.waste = make([]int, 100)
	}
}

func (b *Busy) Draw(c *render.Canvas) {
	if font, err := resource.Load[text.Font](b.Tree().Resources, "bold.ttf"); err == nil {
		c.Text("Loaded while drawing ≠ slow", cells.V(10, 10), font.At(20), cells.White)
	}
}

var busyGame = Files{
	"game.resource": "_class='Game'\nsize=[200,100]\nmain_scene={_file='main.scene'}\n[actions]\nleft=['a','pad_left']",
	"main.scene": `_class='Scene'
node = [
  { _name='Main', _class='Busy', label={_node='Label'} },
  { _name='Label', _class='Label' },
  { _name='Sprite', _class='Sprite', texture={_file='dot.png'} },
  { _name='Shape', _class='Shape', kind='circle', smooth=true, _groups=['spinning'] },
  { _name='Timer', _class='Timer', wait_time=0.1, autostart=true },
]
connection = [{ from='Timer', signal='timeout', to='.', method='on_timeout' }]`,
	"other.scene": "_class='Scene'\n[[node]]\n_name='Other'\n_class='Node'",
	"dot.png":     PNG(4, 4, color.White),
	"bold.ttf":    string(gobold.TTF),
}

func start(t *testing.T) (*Project, *engine.Engine) {
	p := NewProject(t, busyGame).Watched()
	e, err := engine.New(p.Session, 1)
	Check(t, err)
	return p, e
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	gputest.Need(t)
	_, e := start(t)
	screen := ebiten.NewImage(e.Layout(0, 0))
	play := func() {
		for range 400 {
			if e.Update() != nil {
				t.Fatal("the game ended")
			}
			e.Draw(screen)
		}
	}
	play()
	if found := Allocators(play); len(found) > 0 {
		t.Fatalf("allocations: %v", found)
	}
	e.Tree.Scene().(*Busy).waste = []int{}
	Equal(t, len(Allocators(play)), 1) // the measure does see one
}

func TestTheGameFileTakesEffectWhilePlaying(t *testing.T) {
	p, e := start(t)
	p.Write("game.resource", "_class='Game'\nsize=[20,10]\nbackground='#0000ff'\nmain_scene={_file='other.scene'}")
	Eventually(t, "the new scene", func() bool { return e.Update() == nil && e.Tree.Scene().AsNode().Name() == "Other" })
	width, height := e.Layout(0, 0)
	Equal(t, gputest.Count(gputest.Frame(t, width, height, e.Draw), gputest.Is(color.RGBA{0, 0, 255, 255})), 200)
	e.Tree.Quit()
	Equal(t, e.Update(), ebiten.Termination)
}

func TestAGameThatCannotStartSaysWhy(t *testing.T) {
	_, err := engine.New(NewProject(t, Files{"game.resource": "_class='Game'\nsize=[0,0]\nactions={jump=['spcae']}"}).Session, 1)
	Fails(t, err, "game.resource:2:1: size: each side must be from 1", `game.resource:3:16: jump[0] cannot be 'spcae'`)
}
