package resource_test

import (
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

func original(t *testing.T) *Stats {
	p := NewProject(t, Files{"b.resource": stats("rival = { _file = 'a.resource' }"), "a.txt": "hello",
		"a.resource": "rival = { _file = 'b.resource' }\nnotes = { _file = 'a.txt' }\n" + brute})
	return Load[*Stats](p, "a.resource")
}

func TestAShallowCopyHoldsTheSameThingsButHasNoFileOrConnections(t *testing.T) {
	s := original(t)
	s.Changed.Connect(func() { t.Fatal("the copy told the original's listener") })
	duplicate := resource.Duplicate(s)
	Check(t, resource.Set(duplicate, "health", 12))
	Equal(t, [2]int{s.Health, duplicate.Health}, [2]int{6, 12})
	Equal(t, duplicate.Path(), "")
	Equal(t, &duplicate.Loot[0], &s.Loot[0])
	Equal(t, duplicate.Weapon, s.Weapon)
}

func TestADeepCopyCopiesTheChosenResourcesEachOnce(t *testing.T) {
	s := original(t)
	for subresources, want := range map[resource.Subresources][2]bool{resource.None: {true, true}, resource.Internal: {false, true}, resource.All: {false, false}} {
		duplicate := resource.DuplicateDeep(s, subresources)
		Equal(t, [2]bool{duplicate.Weapon == s.Weapon, duplicate.Rival == s.Rival}, want)
		Equal(t, duplicate.Spare, duplicate.Weapon)
		Equal(t, &duplicate.Loot[0] == &s.Loot[0], false)
		Equal(t, duplicate.Notes.text, "hello")
	}
	all := resource.DuplicateDeep(s, resource.All)
	Equal(t, all.Rival.Rival, all)
	Equal(t, all.Rival.Path()+all.Notes.Path(), "")
}

func TestADeepCopyKeepsWhatSlicesMapsAndValueObjectsShare(t *testing.T) {
	heal, loop := &Heal{}, &Burn{}
	loop.Then = loop
	e := &Everything{Effects: []Effect{heal, heal, loop}, ByName: map[string]*Everything{}}
	e.Peer = &Everything{Effects: e.Effects, ByName: e.ByName}
	duplicate := resource.DuplicateDeep(e, resource.Internal)
	duplicate.ByName["new"] = nil
	Equal(t, [2]int{len(e.ByName), len(duplicate.Peer.ByName)}, [2]int{0, 1})
	Equal(t, &duplicate.Peer.Effects[0], &duplicate.Effects[0])
	Equal(t, duplicate.Effects[0] == duplicate.Effects[1] && duplicate.Effects[0] != heal, true)
	Equal(t, duplicate.Effects[2].(*Burn).Then, duplicate.Effects[2])
}
