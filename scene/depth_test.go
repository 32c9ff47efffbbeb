package scene_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/tween"
)

type Kit struct {
	resource.Base
	Parts []*Stats
}

type Carrier struct {
	scene.Node
	Kit *Kit
}

func init() {
	resource.Define("Kit", func() *Kit { return &Kit{} })
	resource.Define("Carrier", func() *Carrier { return &Carrier{} })
}

func localProject(t *testing.T) *Project {
	return NewProject(t, Files{
		"own.resource": "_class='Stats'\n_local=true\nhealth=5", "shared.resource": "_class='Stats'",
		"brute.scene": nodes("Brute _class='Unit';stats={_file='own'}", "Bag _class='Carrier';kit={_sub='k'}", "[_sub.k] _class='Kit';parts=[{_file='own'},{_file='shared'}]"),
		"arena.scene": nodes("Arena _class='Unit'", "A _scene='brute.scene'", "B _scene='brute.scene'"),
	})
}

func TestLocalResourcesAreCopiedOncePerInstanceAtAnyDepth(t *testing.T) {
	p := localProject(t)
	arena, edit := live(p, "arena.scene")
	a, b := find[*Unit](t, arena, "A"), find[*Unit](t, arena, "B")
	partsA, partsB := find[*Carrier](t, a, "Bag").Kit.Parts, find[*Carrier](t, b, "Bag").Kit.Parts
	Equal(t, a.Stats != b.Stats && a.Stats != Load[*Stats](p, "own") && a.Stats.LocalToScene(), true)
	Equal(t, partsA[0] == a.Stats && partsB[0] == b.Stats && partsA[1] == partsB[1], true)

	a.Stats.Health = 1
	edit("brute.scene", "stats=", "speed=4\nstats=")
	Equal(t, fmt.Sprint(a.Speed, a.Stats.Health, partsA[0] == a.Stats), "4 1 true")
	edit("own.resource", "5", "6")
	Equal(t, [2]int{a.Stats.Health, b.Stats.Health}, [2]int{6, 6})
}

func TestOnlyACopyThatDiffersIsSaved(t *testing.T) {
	p := localProject(t)
	arena, text := instantiate[*Unit](p, "arena.scene"), p.Read("arena.scene")
	Check(t, scene.Save(p.Session, arena, "arena.scene"))
	Equal(t, p.Read("arena.scene"), text)
	find[*Unit](t, arena, "B").Stats.Health = 9
	Check(t, scene.Save(p.Session, arena, "arena.scene"))
	again := instantiate[*Unit](p.Reopen(), "arena.scene")
	Equal(t, [2]int{find[*Unit](t, again, "A").Stats.Health, find[*Carrier](t, again, "B/Bag").Kit.Parts[0].Health}, [2]int{5, 9})
}

func TestADuplicatePointsWithinItselfAndKeepsReloading(t *testing.T) {
	arena, edit := live(arenaProject(t), "arena.scene")
	brute := find[*Unit](t, arena, "Brute")
	brute.AddChild(&scene.Timer{})
	twin := scene.Duplicate(brute)
	twin.Rename("Twin")
	arena.AddChild(twin)
	Equal(t, twin.Target, find[*scene.Node2D](t, twin, "Body"))
	Equal(t, fmt.Sprint(twin.Speed, twin.Groups(), twin.Stats == brute.Stats, &twin.Tags[0] == &brute.Tags[0]), "5 [enemies] true false")
	twin.Died.Emit(3)
	Equal(t, fmt.Sprint(arena.heard), "[3]")
	edit("brute.scene", "[_sub.s]", "[[node]]\n_name='Hat'\n_class='Node'\n[_sub.s]")
	Equal(t, outline(twin), "Twin(Body Timer Hat)")
}

func TestLookups(t *testing.T) {
	p := NewProject(t, Files{
		"inner.scene": nodes("Inner _class='Unit';target={_node='%Deep'}", "Box _class='Node'", "Deep _class='Shape';_parent='Box';_unique=true"),
		"outer.scene": nodes("Outer _class='Unit'", "Inner _scene='inner.scene'"),
	})
	outer, _ := live(p, "outer.scene")
	inner := find[*Unit](t, outer, "Inner")
	Equal(t, inner.Target.Path(), "/Outer/Inner/Box/Deep")
	Equal(t, find[*scene.Node2D](t, inner.Target, "/Outer/Inner/%Deep"), inner.Target)
	Equal(t, inner.Target.Owner(), scene.AnyNode(inner))
	nearest, _ := scene.Ancestor[*Unit](inner.Target)
	_, seenFromOutside := scene.Find[*scene.Shape](outer, "%Deep")
	Equal(t, nearest == inner && !seenFromOutside, true)
}

func TestReparentingKeepsThePlaceOnScreenAndTheTweens(t *testing.T) {
	s, parent, child := newStage(), resource.New[*scene.Node2D](), resource.New[*scene.Node2D]()
	s.Root().AddChild(parent)
	s.Root().AddChild(child)
	parent.Rotation.Set(math.Pi / 2)
	parent.Scale.Set(cells.V(2, 2))
	child.Position.Set(cells.V(0, 10))
	child.Tween().Then(tween.To(cells.Alpha(&child.Modulate), 0, 4))
	child.Reparent(parent)
	s.Update(1)
	Equal(t, child.Position.Get().Distance(cells.V(5, 0))+child.Scale.Get().Distance(cells.V(0.5, 0.5)) < 1e-9, true)
	parent.RemoveChild(child)
	s.Update(1)
	parent.AddChild(child)
	s.Update(1)
	Equal(t, child.Modulate.Get().A, 0.5)
}

func TestProcessModesDecideWhatRunsWhilePaused(t *testing.T) {
	s := newStage()
	var moved [5]cells.Cell[float64]
	for mode := range scene.Disabled + 1 {
		child := s.spy(fmt.Sprint(mode))
		parent := &scene.Node{}
		parent.AddChild(child)
		s.Root().AddChild(parent)
		child.Tween().Then(tween.To(&moved[mode], 8, 8))
		Check(t, resource.Set(parent, "process_mode", mode))
	}
	s.take()
	s.Update(1)
	Equal(t, s.take(), "*0 *1 *3")
	s.SetPaused(true)
	s.Update(2)
	Equal(t, s.take(), "*2 *3")
	Equal(t, fmt.Sprint(moved[0].Get(), moved[2].Get(), moved[3].Get(), moved[4].Get()), "1 2 3 0")
}

func TestDeferredCallsRunAtTheEndOfTheTick(t *testing.T) {
	s := newStage()
	a, b := s.spy("a"), s.spy("b")
	s.Root().AddChild(a)
	s.Root().AddChild(b)
	a.Defer(func() {
		a.note("first")
		b.Free()
		a.Defer(func() { a.note("second") })
	})
	b.Defer(func() { b.note("never") })
	s.take()
	s.Update(1)
	s.Update(1)
	Equal(t, s.take(), "*a *b firsta -b *a seconda")
}

func TestFreeingAnEmitterInItsOwnSignalLetsThatEmitFinish(t *testing.T) {
	from, to := resource.New[*Unit](), resource.New[*Unit]()
	from.Died.Connect(func(int) { from.Free() })
	connection, err := scene.Connect(from, "died", to, "on_died")
	Check(t, err)
	from.Died.Emit(1)
	from.Died.Emit(2)
	Equal(t, fmt.Sprint(to.heard, connection.Connected()), "[1] false")
}
