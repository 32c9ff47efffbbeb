package scene_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

var (
	bruteScene = nodes(
		"Brute _class='Unit';stats={_sub='s'};tags=['big'];target={_node='Body'}",
		"Body _class='Shape';kind='circle'",
		"[_sub.s] _class='Stats';health=6",
	)
	arenaScene = nodes(
		"Arena _class='Unit'",
		"Pillar _class='Shape';position=[40,30];color='#c0392b'",
		"Brute _scene='brute.scene';_groups=['enemies'];speed=5",
		"Body _parent='Brute';rotation=1.57",
		"Other _scene='brute.scene'",
		"[[connection]] from='Brute';signal='died';to='.';method='on_died'",
	)
)

func arenaProject(t *testing.T) *Project {
	return NewProject(t, Files{"arena.scene": arenaScene, "brute.scene": bruteScene})
}

func TestASceneHoldsInstancesOverridesAndConnections(t *testing.T) {
	arena := instantiate[*Unit](arenaProject(t), "arena.scene")
	Equal(t, outline(arena), "Arena(Pillar Brute(Body) Other(Body))")
	Equal(t, find[*scene.Node2D](t, arena, "pillar").Position.Get(), cells.V(40, 30))
	brute, other := find[*Unit](t, arena, "Brute"), find[*Unit](t, arena, "Brute/../Other")
	Equal(t, [4]float64{brute.Speed, other.Speed, brute.Target.Rotation.Get(), other.Target.Rotation.Get()}, [4]float64{5, 2, 1.57, 0})
	Equal(t, brute.Stats, other.Stats)
	brute.Tags[0] = "changed"
	Equal(t, other.Tags[0], "big")
	brute.Died.Emit(7)
	other.Died.Emit(8)
	Equal(t, fmt.Sprint(arena.heard), "[7]")

	tree := scene.NewTree(nil, 0)
	tree.Root().AddChild(arena)
	Equal(t, slices.Equal(slices.Collect(scene.Group[*Unit](tree, "enemies")), []*Unit{brute}), true)
}

func TestScenesMayReferToEachOtherButNotContainThemselves(t *testing.T) {
	files := Files{
		"slime.scene": nodes("Slime _class='Unit';spawn={_file='big.scene'}"),
		"big.scene":   nodes("Big _scene='slime.scene';speed=9"),
		"a.scene":     nodes("A _class='Node'", "B _scene='b.scene'"),
		"b.scene":     nodes("B _class='Node'", "A _scene='a.scene'"),
	}
	for _, first := range []string{"slime.scene", "big.scene"} {
		big, err := scene.Instantiate[*Unit](instantiate[*Unit](NewProject(t, files), first).Spawn)
		Check(t, err)
		Equal(t, big.Speed, 9)
	}
	_, err := resource.Load[*scene.Scene](NewProject(t, files).Session, "a.scene")
	Fails(t, err, "cannot contain itself: b.scene -> a.scene -> b.scene")
}

func TestBadScenesAreNamed(t *testing.T) {
	const root = "Top _class='Unit'"
	wire := func(signal, method string) string {
		return "[[connection]] from='.';to='.';signal='" + signal + "';method='" + method + "'"
	}
	for text, want := range map[string]string{
		nodes():                                           "at least one [[node]]",
		nodes("[node] _name='A'"):                         "double brackets",
		nodes("[[node]] _class='Node'"):                   "needs a _name",
		nodes("A"):                                        "the root needs a _class or a _scene",
		nodes("A _class='Sprit'"):                         `did you mean "Sprite"?`,
		nodes("A _class='Stats'"):                         "Stats is a resource, not a node",
		nodes("A _class='Giant'"):                         "Giant needs club, which is a Shape",
		nodes(root + ";speed=13"):                         "a.scene:5:1: speed: that is unlucky",
		nodes(root + ";posiiton=[1,2]"):                   `did you mean "position"?`,
		nodes(root + ";target='B'"):                       `{ _node = "path" }`,
		nodes(root, "a/b _class='Node'"):                  "cannot be a node's name",
		nodes(root, "B _class='Node'", "B _class='Node'"): "already has a node called",
		nodes(root, "Body _class='Node'", "C _class='Node';_parent='Bdoy'"): `there is no node "Bdoy"; did you mean "Body"?`,
		nodes(root, "C _class='Node';_parent='Top'"):                        `the root, which is "."`,
		nodes(root, "Body _class='Node'", "Bdy rotation=1"):                 `no such node to override; did you mean "Body"?`,
		nodes(root, "B _scene='stats.resource'"):                            "is a Stats, not a scene",
		nodes(root+";target={_node='T'}", "T _class='Timer'"):               "target must be a Node2D, but 'T' is a Timer",
		nodes(root, wire("dead", "on_died")):                                `Unit has no signal "dead"`,
		nodes(root, wire("died", "on_dyed")):                                `did you mean "on_died"?`,
		nodes(root, wire("died", "on_word")):                                "must be a func() or a func(int)",
	} {
		p := NewProject(t, Files{"a.scene": text, "brute.scene": bruteScene, "stats.resource": "_class='Stats'"})
		_, err := resource.Load[*scene.Scene](p.Session, "a.scene")
		Fails(t, err, "a.scene:", want)
		Equal(t, len(err.(resource.Errors)), 1) //nolint:errorlint // a load returns the list itself
	}
}

func TestASceneThatWouldExpandWithoutEndIsRefused(t *testing.T) {
	files := Files{"0.scene": nodes("Leaf _class='Node'")}
	for i := 1; i < 40; i++ {
		inner := fmt.Sprintf(" _scene='%d.scene'", i-1)
		files[fmt.Sprint(i, ".scene")] = nodes("Top _class='Node'", "A"+inner, "B"+inner)
	}
	_, err := resource.Load[*scene.Scene](NewProject(t, files).Session, "39.scene")
	Fails(t, err, "limit of 1000000 nodes")
}

// live runs a watched scene in a tree, and returns a function that edits a file
// and waits until the tree has the change.
func live(p *Project, name string) (*Unit, func(file, old, replacement string)) {
	tree := scene.NewTree(p.Watched().Session, 0)
	Check(p.T, tree.ChangeScene(Load[*scene.Scene](p, name)))
	return tree.Scene().(*Unit), func(file, old, replacement string) {
		p.T.Helper()
		p.Edit(file, old, replacement)
		p.Settle()
		tree.Update(0)
	}
}

func TestAReloadPatchesLiveInstancesAndKeepsWhatTheGameDid(t *testing.T) {
	p := arenaProject(t)
	arena, edit := live(p, "arena.scene")
	pillar, brute := find[*scene.Shape](t, arena, "Pillar"), find[*Unit](t, arena, "Brute")
	spawned, waiting := instantiate[*Unit](p, "brute.scene"), instantiate[*Unit](p, "brute.scene")
	spawned.Rename("Spawned")
	arena.AddChild(spawned)
	pillar.Position.Set(cells.V(1, 1))
	find[*Unit](t, arena, "Other").Free()

	edit("arena.scene", "#c0392b", "#000000")
	Equal(t, pillar.Color.Get(), cells.Black)
	Equal(t, pillar.Position.Get(), cells.V(1, 1))

	edit("brute.scene", "health=6", "health=7\n[[node]]\n_name='Hat'\n_class='Sprite'")
	edit("brute.scene", "tags=", "speed=4\ntags=")
	Equal(t, outline(arena), "Arena(Pillar Brute(Body Hat) Spawned(Body Hat))")
	Equal(t, fmt.Sprint(brute.Speed, spawned.Speed, brute.Stats.Health), "5 4 7")
	pillar.AddChild(waiting)
	Equal(t, waiting.Speed, 4)

	brute.Died.Emit(1)
	edit("arena.scene", "on_died", "on_anything")
	brute.Died.Emit(2)
	Equal(t, fmt.Sprint(arena.heard), "[1 -1]")
}

func TestAReloadAddsRemovesReordersAndReplacesNodes(t *testing.T) {
	before := nodes("Top _class='Unit';target={_node='A'}", "A _class='Shape'", "Inner _class='Node';_parent='A'", "B _class='Node'", "C _class='Node'")
	p := NewProject(t, Files{"a.scene": before})
	top, edit := live(p, "a.scene")
	a, inner := find[*scene.Shape](t, top, "A"), find[*scene.Node](t, top, "A/Inner")
	a.AddChild(&scene.Timer{})

	edit("a.scene", before, nodes("Top _class='Unit';target={_node='A'}", "C _class='Node'", "New _class='Node'", "Deep _class='Node';_parent='New'", "A _class='Sprite'", "Inner _class='Node';_parent='A'"))
	Equal(t, outline(top), "Top(C New(Deep) A(Inner Timer))")
	Equal(t, a.Freed(), true)
	Equal(t, top.Target, &find[*scene.Sprite](t, top, "A").Node2D)
	Equal(t, find[*scene.Node](t, top, "A/Inner"), inner)
	Equal(t, inner.Tree(), top.Tree())
}

func TestInstancesStayWholeWhenTheRootsClassChanges(t *testing.T) {
	brute, edit := live(arenaProject(t), "brute.scene")
	body := brute.Target
	edit("brute.scene", bruteScene, nodes("Brute _class='Node'"))
	Equal(t, brute.Target, body)
	Equal(t, outline(brute), "Brute(Body)")
}

func TestAReloadThatMakesASceneContainItselfChangesNothing(t *testing.T) {
	p := arenaProject(t)
	arena, edit := live(p, "arena.scene")
	edit("brute.scene", "[_sub.s]", "[[node]]\n_name='Loop'\n_scene='arena.scene'\n[_sub.s]")
	Fails(t, p.Problems()[0], "brute.scene -> arena.scene -> brute.scene")
	Equal(t, outline(arena), "Arena(Pillar Brute(Body) Other(Body))")
}

func TestAModPatchesASceneByInheritingItsOwnPath(t *testing.T) {
	p := arenaProject(t)
	arena, edit := live(p, "arena.scene")
	for _, part := range []string{"Hat", "Boots"} {
		_, err := p.MountFS(fstest.MapFS{"brute.scene": {Data: []byte(nodes("Brute _scene='brute.scene'", part+" _class='Node'"))}})
		Check(t, err)
	}
	edit("brute.scene", "tags=", "speed=4\ntags=")
	Equal(t, outline(find[*Unit](t, arena, "Other")), "Other(Body Hat Boots)")
	Equal(t, find[*Unit](t, arena, "Other").Speed, 4)
}

func TestSavingASceneKeepsItsNodesAndWritesItsSubs(t *testing.T) {
	p := arenaProject(t)
	instantiate[*Unit](p, "arena.scene").Rename("unsaved")
	packed := Load[*scene.Scene](p, "brute.scene")
	instantiate[*Unit](p, "brute.scene").Stats.Health = 9
	Check(t, p.SaveAs(packed, "units/brute.scene"))
	Equal(t, instantiate[*Unit](p.Reopen(), "units/brute.scene").Stats.Health, 9)
}

func FuzzScene(f *testing.F) {
	f.Add(arenaScene, bruteScene)
	f.Add(nodes("A _scene='brute.scene'", "Body size=[1,1]", "G _class='Giant';club={_node='../Body'}"), bruteScene)
	f.Fuzz(func(t *testing.T, first, second string) {
		s := resource.OpenFS(fstest.MapFS{"a.scene": {Data: []byte(first)}, "brute.scene": {Data: []byte(bruteScene)}})
		packed, err := resource.Load[*scene.Scene](s, "a.scene")
		if err != nil {
			Fails(t, err, ".scene")
			return
		}
		tree := scene.NewTree(s, 0)
		Check(t, tree.ChangeScene(packed))
		_, err = s.MountFS(fstest.MapFS{"a.scene": {Data: []byte(second)}})
		Check(t, err)
		tree.Update(1)
		fresh, err := scene.Instantiate[scene.AnyNode](packed)
		Check(t, err)
		if resource.ClassName(fresh) == resource.ClassName(tree.Scene()) {
			Equal(t, outline(tree.Scene()), outline(fresh))
		}
	})
}
