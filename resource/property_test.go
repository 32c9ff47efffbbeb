package resource_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

func get(t *testing.T, object any, name string) any {
	t.Helper()
	value, err := resource.Get(object, name)
	Check(t, err)
	return value
}

func TestSetTakesWhatAFileCouldSay(t *testing.T) {
	e := resource.New[*Everything]()
	for name, c := range map[string][2]any{
		"whole": {6.0, int64(6)}, "single": {uint8(2), float32(2)}, "Angle": {3, 3.0}, "element": {"Poison Gas", Element(2)},
		"wait": {"2s", 2 * time.Second}, "point": {[]any{1, 2.5}, cells.V(1, 2.5)}, "color": {"#fff", cells.White},
		"drop": {map[string]any{"item": "gem"}, Drop{"gem", 1}}, "peer": {nil, (*Everything)(nil)},
	} {
		Check(t, resource.Set(e, name, c[0]))
		Equal(t, get(t, e, name), c[1])
	}
	Equal(t, e.Angle.Get(), 3)
}

func TestSetRefusesInWordsMadeFromTheType(t *testing.T) {
	s := &Stats{Health: 6}
	Equal(t, resource.Set(s, "health", "six").Error(), `health must be a whole number from 0 to 999, not "six"`)
	Fails(t, resource.Set(s, "health", 1000), "not 1000")
	Fails(t, resource.Set(s, "health", 1.5), "not 1.5")
	Fails(t, resource.Set(s, "helth", 1), `did you mean "health"?`)
	Fails(t, resource.Set(s, "name", "nobody"), "that name is taken")
	Fails(t, resource.Set(s, "weapon", s), "weapon must be a Weapon, not a Stats")
	Fails(t, resource.Set(s, "tags", []any{"a", 1}), "tags[1] must be text")
	Fails(t, resource.Set(s, "loot", []Drop{{}}), "count must be")
	Fails(t, resource.Set((*Stats)(nil), "health", 1), "not nil")
	Equal(t, fmt.Sprint(s.Health, s.Name, s.Tags, s.Loot), "6[] []")
}

func TestGetCopiesWhatChangesInPlace(t *testing.T) {
	s := &Stats{Tags: []string{"a"}, Weapon: &Weapon{}}
	tags := get(t, s, "tags").([]string)
	s.Tags[0] = "b"
	Equal(t, tags[0], "a")
	Equal(t, get(t, s, "weapon").(*Weapon), s.Weapon)
}

func TestSetAnnouncesOnlyRealChanges(t *testing.T) {
	s, changes := &Stats{}, 0
	s.Changed.Connect(func() { changes++ })
	Check(t, resource.Set(s, "health", 5))
	Check(t, resource.Set(s, "health", 5))
	Equal(t, changes, 1)
}

func TestDefineNamesTheFieldThatCannotBeAProperty(t *testing.T) {
	type Inner struct{ Feed chan int }
	type Nested struct {
		resource.Base
		Parts []Inner
	}
	type ByValue struct {
		resource.Base
		Club Weapon
	}
	type BadTag struct {
		resource.Base
		Health int `prop:"mni=0"`
	}
	type Twin struct {
		Stats
		HP int
	}
	Panics(t, "Inner.Feed", func() { resource.Define("Nested", func() *Nested { return nil }) })
	Panics(t, "ByValue.Club: a resource is held by pointer", func() { resource.Define("ByValue", func() *ByValue { return nil }) })
	Panics(t, `"mni=0"`, func() { resource.Define("BadTag", func() *BadTag { return nil }) })
	Panics(t, `another property called "hp"`, func() { resource.Define("Twin", func() *Twin { return nil }) })
	Panics(t, "is taken", func() { resource.Define("stats", func() *Twin { return nil }) })
}
