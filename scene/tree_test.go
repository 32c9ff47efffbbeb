package scene_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/tween"
)

// A spy logs its hooks, and may act in them.
type spy struct {
	scene.Node
	log *strings.Builder
	on  map[string]func()
}

func (s *spy) note(hook string) {
	s.log.WriteString(hook + s.Name() + " ")
	if act := s.on[hook]; act != nil {
		act()
	}
}

func (s *spy) Enter()         { s.note("+") }
func (s *spy) Ready()         { s.note("!") }
func (s *spy) Update(float64) { s.note("*") }
func (s *spy) Exit()          { s.note("-") }

type stage struct {
	*scene.Tree
	log strings.Builder
}

func (s *stage) spy(name string, children ...*spy) *spy {
	n := &spy{log: &s.log, on: map[string]func(){}}
	n.Rename(name)
	for _, child := range children {
		n.AddChild(child)
	}
	return n
}

func (s *stage) take() string {
	defer s.log.Reset()
	return strings.TrimSpace(s.log.String())
}

func newStage() *stage { return &stage{Tree: scene.NewTree(nil, 1)} }

func TestParentsEnterFirstAndChildrenAreReadyFirstAndOnce(t *testing.T) {
	s := newStage()
	a := s.spy("a", s.spy("b", s.spy("c")), s.spy("d"))
	s.Root().AddChild(a)
	Equal(t, s.take(), "+a +b +c +d !c !b !d !a")
	s.Update(1)
	Equal(t, s.take(), "*a *b *c *d")
	s.Root().RemoveChild(a)
	s.Update(1)
	Equal(t, s.take(), "-d -c -b -a")
	s.Root().AddChild(a)
	Equal(t, s.take(), "+a +b +c +d")
}

func TestQueueFreeWaitsForTheEndOfTheTick(t *testing.T) {
	s := newStage()
	a, b := s.spy("a"), s.spy("b", s.spy("c"))
	s.Root().AddChild(s.spy("top", a, b))
	a.on["*"] = func() {
		b.QueueFree()
		b.QueueFree()
	}
	s.take()
	s.Update(1)
	Equal(t, s.take(), "*top *a *b *c -c -b")
	Equal(t, outline(s.Root()), "Root(top(a))")
	Panics(t, "was freed", func() { a.AddChild(b) })
}

func TestNodesMayBeAddedAndFreedInAnyHook(t *testing.T) {
	s := newStage()
	a, b, c := s.spy("a"), s.spy("b"), s.spy("c")
	top := s.spy("top", a, b, c)
	top.on["+"] = func() { top.AddChild(s.spy("early")) }
	a.on["!"] = b.Free
	a.on["*"] = func() {
		c.Free()
		top.AddChild(s.spy("late"))
		a.Free()
	}
	a.on["-"] = a.Free
	s.Root().AddChild(top)
	Equal(t, s.take(), "+top +early !early +a +b +c !a -b !c !top")
	s.Update(1)
	Equal(t, s.take(), "*top *a -c +late !late -a *early")
	s.Update(1)
	Equal(t, s.take(), "*top *early *late")
}

func TestManySiblingsMayBeFreedWhileTheyAreWalked(t *testing.T) {
	parent := &scene.Node{}
	for range 1000 {
		parent.AddChild(&scene.Node{})
	}
	all, met := slices.Collect(scene.Children[*scene.Node](parent)), 0
	for child := range scene.Children[*scene.Node](parent) {
		Equal(t, child, all[2*met])
		child.Free()
		all[2*met+1].Free()
		met++
	}
	Equal(t, met, 500)
	Equal(t, outline(parent), "Node")
}

func TestMisuseOfTheTreePanicsWithTheRemedy(t *testing.T) {
	a, b := &scene.Node{}, &scene.Node{}
	a.AddChild(b)
	Panics(t, "RemoveChild first", func() { (&scene.Node{}).AddChild(b) })
	Panics(t, "own ancestor", func() { b.AddChild(a) })
	Panics(t, "must be Update(dt float64)", func() { a.AddChild(&misspelt{}) })
}

type misspelt struct{ scene.Node }

func (*misspelt) Update() error { return nil }

func TestALiteralAndASubclassKeepTheDefaultsOfWhatTheyEmbed(t *testing.T) {
	shape := &scene.Shape{Size: cells.Of(cells.Vec2{})}
	(&scene.Node{}).AddChild(shape)
	Equal(t, shape.Scale.Get(), cells.V(1, 1))
	Equal(t, shape.Color.Get(), cells.White)
	Equal(t, shape.Size.Get(), cells.Vec2{})
	giant := resource.New[*Giant]()
	Equal(t, giant.Scale.Get(), cells.V(3, 3))
	Equal(t, giant.Modulate.Get(), cells.White)
}

func TestTransformsPassDownAsFarAsAPlainNode(t *testing.T) {
	for angle := -20000.0; angle < 20000; angle += 7.77 {
		parent, between, child := resource.New[*scene.Node2D](), &scene.Node{}, resource.New[*scene.Node2D]()
		above := &scene.Node2D{Position: cells.Of(cells.V(99, 99))}
		above.AddChild(between)
		between.AddChild(parent)
		parent.AddChild(child)
		parent.Position.Set(cells.V(10, 0))
		parent.Scale.Set(cells.V(2, 2))
		parent.Rotation.Set(angle)
		child.Position.Set(cells.V(1, 0))
		if want := cells.V(10+2*math.Cos(angle), 2*math.Sin(angle)); child.GlobalPosition().Distance(want) > 1e-10 {
			t.Fatalf("at %v: got %v, want %v", angle, child.GlobalPosition(), want)
		}
	}
}

func TestFreeingANodeEndsItsTweensAndConnections(t *testing.T) {
	s, n := newStage(), resource.New[*scene.Node2D]()
	s.Root().AddChild(n)
	var event cells.Event
	connection := event.Connect(func() {})
	n.Own(connection)
	n.Tween().Then(tween.To(&n.Rotation, 4, 4))
	s.Update(1)
	n.Free()
	s.Update(1)
	Equal(t, n.Rotation.Get(), 1)
	Equal(t, connection.Connected(), false)
	Equal(t, n.Tween().Running(), false)
}

func TestATimerDoesNotDrift(t *testing.T) {
	s := newStage()
	repeating := &scene.Timer{WaitTime: cells.Of(0.25), Autostart: true}
	once := &scene.Timer{OneShot: true, Autostart: true}
	var repeats, firedAt int
	repeating.Timeout.Connect(func() { repeats++ })
	once.Timeout.Connect(func() { firedAt += s.Ticks() + 1 })
	s.Root().AddChild(repeating)
	s.Root().AddChild(once)
	for range 1000 {
		s.Update(0.1)
	}
	Equal(t, repeats, 400)
	Equal(t, firedAt, 10)
	Equal(t, once.Running(), false)
}
