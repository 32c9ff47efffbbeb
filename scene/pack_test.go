package scene_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

func own[T scene.AnyNode](root, parent scene.AnyNode, child T, name string) T {
	child.AsNode().Rename(name)
	parent.AsNode().AddChild(child)
	child.AsNode().SetOwner(root)
	return child
}

func TestPackingKeepsOwnedNodesAndInstancesAsDifferences(t *testing.T) {
	p, level := arenaProject(t), resource.New[*Unit]()
	level.Rename("Level")
	brute := own(level, level, instantiate[*Unit](p, "brute.scene"), "Brute")
	own(level, level, instantiate[*Unit](p, "brute.scene"), "Brute")
	level.AddChild(&scene.Timer{})
	brute.Speed = 5
	brute.AddToGroup("enemies")
	brute.Target.Rotation.Set(1.5)
	level.Target, level.Stats = &own(level, brute.Target, &scene.Sprite{}, "Hat").Node2D, &Stats{Health: 2}
	level.Target.MarkUniqueName(true)
	_, err := scene.Connect(brute, "died", level, "OnDied")
	Check(t, err)

	packed, err := scene.Pack(level)
	Check(t, err)
	level.Speed = 99
	Check(t, p.SaveAs(packed, "levels/one.scene"))
	Equal(t, p.Read("levels/one.scene"), `_class = "Scene"

[[node]]
_name = "Level"
_class = "Unit"
stats = { _sub = "stats" }
target = { _node = "Brute/Body/Hat" }

[[node]]
_name = "Brute"
_scene = "../brute.scene"
_groups = ["enemies"]
speed = 5

[[node]]
_name = "Body"
_parent = "Brute"
rotation = 1.5

[[node]]
_name = "Hat"
_parent = "Brute/Body"
_class = "Sprite"
_unique = true

[[node]]
_name = "Brute2"
_scene = "../brute.scene"

[[connection]]
from = "Brute"
signal = "died"
to = "."
method = "on_died"

[_sub.stats]
_class = "Stats"
health = 2
`)
	again := instantiate[*Unit](p.Reopen(), "levels/one.scene")
	Equal(t, find[*scene.Node2D](t, find[*Unit](t, again, "Brute2"), "%Hat"), again.Target)
	Equal(t, p.Changed(packed), false)
}

func TestAnInheritedSceneHoldsOnlyWhatDiffers(t *testing.T) {
	p := arenaProject(t)
	elite := instantiate[*Unit](p, "brute.scene")
	elite.Speed = 7
	packed, err := scene.Pack(elite, scene.Inherited)
	Check(t, err)
	Check(t, p.SaveAs(packed, "elite.scene"))
	Equal(t, p.Read("elite.scene"), "_class = \"Scene\"\n\n[[node]]\n_name = \"Brute\"\n_scene = \"brute.scene\"\nspeed = 7\n")
}

func TestSavingATreeOverItsSceneEditsTheTextAndReachesOtherInstances(t *testing.T) {
	p := arenaProject(t)
	p.Edit("arena.scene", "[[node]]\n_name = 'Pillar'", "# Holds the roof.\n[[node]]\n_name = 'Pillar'")
	text := p.Read("arena.scene")
	other, _ := live(p, "arena.scene")
	arena := instantiate[*Unit](p, "arena.scene")
	Check(t, scene.Save(p.Session, arena, "arena.scene"))
	Equal(t, p.Read("arena.scene"), text)

	find[*scene.Shape](t, arena, "Pillar").Position.Set(cells.V(1, 2))
	find[*Unit](t, arena, "Brute").Rename("Ogre")
	Check(t, scene.Save(p.Session, arena, "arena.scene"))
	Equal(t, p.Read("arena.scene"), strings.NewReplacer("[40,30]", "[1, 2]", "_name = 'Brute'", "_name = 'Ogre'", "='Brute'", `="Ogre"`).Replace(text))

	arena.MoveChild(find[*scene.Shape](t, arena, "Pillar"), -1)
	Check(t, scene.Save(p.Session, arena, "arena.scene"))
	Equal(t, strings.Contains(p.Read("arena.scene"), "'brute.scene'\n# Holds the roof.\n[[node]]\n_name = 'Pillar'"), true)
	other.Tree().Update(0)
	Equal(t, outline(other), "Arena(Ogre(Body) Other(Body) Pillar)")
	find[*Unit](t, arena, "Ogre").Died.Emit(1)
	Equal(t, fmt.Sprint(arena.heard), "[1]")
}

func TestWhatWouldNotLoadIsNotPacked(t *testing.T) {
	p := arenaProject(t)
	brute := instantiate[*Unit](p, "brute.scene")
	inside := own(brute, brute, instantiate[*Unit](p, "arena.scene"), "Arena")
	Fails(t, scene.Save(p.Session, brute, "brute.scene"), "cannot contain itself")
	inside.Free()
	brute.Speed = 13
	Fails(t, scene.Save(p.Session, brute, "brute.scene"), "unlucky")
	Fails(t, scene.Save(p.Session, resource.New[*Giant](), "giant.scene"), "needs club")
	Fails(t, scene.Save(p.Session, &spy{}, "spy.scene"), "until resource.Define")
	Equal(t, errors.Is(scene.Save(p.Session, &scene.Node{}, "arena.scene"), resource.ErrConflict), true)
	Equal(t, p.Read("brute.scene"), bruteScene)
}

func TestAnOverrideWhoseNodeIsGoneIsReportedAndKept(t *testing.T) {
	p := arenaProject(t)
	arena, edit := live(p, "arena.scene")
	edit("brute.scene", bruteScene, strings.ReplaceAll(bruteScene, "Body", "Trunk"))
	Equal(t, outline(arena), "Arena(Pillar Brute(Trunk) Other(Trunk))")
	Fails(t, p.Problems()[0], "arena.scene:15:1:", `"Body" has neither`)
	_, err := p.Check()
	Fails(t, err, "arena.scene:15:1:")

	arena.Speed = 3
	Check(t, scene.Save(p.Session, arena, "arena.scene"))
	edit("brute.scene", p.Read("brute.scene"), bruteScene)
	Equal(t, find[*scene.Shape](t, arena, "Brute/Body").Rotation.Get(), 1.57)
	Equal(t, len(p.Problems()), 0)
}

// describe spells all that a scene file can say about a tree.
func describe(node scene.AnyNode) string {
	n := node.AsNode()
	text := fmt.Sprint(n.Name(), resource.ClassName(node), n.Groups(), n.HasUniqueName())
	if unit, ok := node.(*Unit); ok {
		unit.Died.Emit(len(n.Path()))
		if text += fmt.Sprint(unit.Speed, unit.Tags); unit.Target != nil {
			text += unit.Target.Path()
		}
	}
	for child := range scene.Children[scene.AnyNode](node) {
		text += "(" + describe(child) + ")"
	}
	if unit, ok := node.(*Unit); ok && n.Parent() == nil {
		text, unit.heard = text+fmt.Sprint(unit.heard), nil
	}
	return text
}

func TestAfterAnyEditsASavedTreeLoadsEqual(t *testing.T) {
	for seed := range uint64(150) {
		p, random := arenaProject(t), rand.New(rand.NewPCG(seed, 0))
		if seed%3 == 0 {
			p.Write("arena.scene", "_class = 'Scene'\r\nnode = [\r\n  { _name = 'Arena', _class = 'Unit' }, # top\r\n]\r\n")
		}
		root := instantiate[*Unit](p, "arena.scene")
		all, owned := []*Unit{root}, []*Unit{}
		for step := range 30 {
			anyUnit, name := all[random.IntN(len(all))], fmt.Sprint("N", step)
			switch action := random.IntN(10); {
			case action == 0 || len(owned) == 0:
				owned = append(owned, own(root, anyUnit, resource.New[*Unit](), name))
				all = append(all, owned[len(owned)-1])
			case action == 1:
				owned = append(owned, own(root, anyUnit, instantiate[*Unit](p, "brute.scene"), name))
				all = append(all, owned[len(owned)-1])
			case action == 2:
				anyUnit.Speed, anyUnit.Tags = float64(random.IntN(4)), []string{name}
			case action == 3:
				anyUnit.AddToGroup(name)
				anyUnit.Target = &all[random.IntN(len(all))].Node2D
			case action == 4:
				_, err := scene.Connect(anyUnit, "died", root, "on_died")
				Check(t, err)
			case action == 5:
				owned[random.IntN(len(owned))].Rename(name)
			case action == 6:
				owned[random.IntN(len(owned))].Reparent(root)
			case action == 7:
				root.MoveChild(owned[random.IntN(len(owned))], random.IntN(3))
			default:
				Check(t, scene.Save(p.Session, root, "arena.scene"))
				if got, want := describe(instantiate[*Unit](p.Reopen(), "arena.scene")), describe(root); got != want {
					t.Fatalf("seed %d: got\n%s\nwant\n%s\nfrom\n%s", seed, got, want, p.Read("arena.scene"))
				}
			}
		}
	}
}

func TestSavingRefusesWhatNoFileCanSay(t *testing.T) {
	p := arenaProject(t)
	text := p.Read("arena.scene")
	arena := instantiate[*Unit](p, "arena.scene")
	brute, body := find[*Unit](t, arena, "Brute"), find[*scene.Node](t, arena, "Brute/Body")
	body.Reparent(arena)
	Fails(t, scene.Save(p.Session, arena, "arena.scene"), "Body was moved from its place in brute.scene")
	body.Reparent(brute)
	own(arena, arena, &scene.Node{}, "Twin").MarkUniqueName(true)
	own(arena, brute, &scene.Node{}, "Twin").MarkUniqueName(true)
	Fails(t, scene.Save(p.Session, arena, "arena.scene"), "have the same unique name")
	Equal(t, p.Read("arena.scene"), text)
	_, err := scene.Connect(brute, "died", (*Unit)(nil), "OnDied")
	Fails(t, err, "a node is nil")
}

func TestOwnNodesKeepTheirPlacesInsideAnInstance(t *testing.T) {
	p := arenaProject(t)
	other, _ := live(p, "arena.scene")
	arena := instantiate[*Unit](p, "arena.scene")
	brute, body := find[*Unit](t, arena, "Brute"), find[*scene.Node2D](t, arena, "Brute/Body")
	brute.MoveChild(own(arena, brute, &scene.Node{}, "Shadow"), 0)
	for _, name := range []string{"X", "X", "X2"} {
		own(arena, body, &scene.Node{}, name)
	}
	body.Rename("Renamed")
	body.Rotation.Set(2)
	Check(t, scene.Save(p.Session, arena, "arena.scene"))
	other.Tree().Update(0)
	for _, tree := range []*Unit{arena, other, instantiate[*Unit](p.Reopen(), "arena.scene")} {
		Equal(t, outline(find[*Unit](t, tree, "Brute")), "Brute(Shadow Body(X X3 X2))")
		Equal(t, find[*scene.Node2D](t, tree, "Brute/Body").Rotation.Get(), 2)
	}
}
