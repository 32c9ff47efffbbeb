package resource_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

func TestSavingWritesOnlyWhatDiffersAndEachSubOnce(t *testing.T) {
	p := NewProject(t, nil)
	rival, club := &Stats{Health: 3}, &Weapon{Damage: 3}
	Check(t, p.SaveAs(rival, "rival.resource"))
	s := &Stats{Health: 6, Weapon: club, Spare: club, Loot: []Drop{{"bone", 2}, {"tooth", 1}}, Rival: rival, Scratch: []byte{1}}
	Check(t, p.SaveAs(s, "enemies/brute.resource"))
	Equal(t, p.Read("enemies/brute.resource"), `_class = "Stats"
health = 6
weapon = { _sub = "weapon" }
spare = { _sub = "weapon" }
loot = [{ item = "bone", count = 2 }, { item = "tooth" }]
rival = { _file = "../rival.resource" }

[_sub.weapon]
_class = "Weapon"
damage = 3
`)
	Equal(t, Load[*Stats](p, "enemies/brute.resource"), s)
	Equal(t, p.Changed(s), false)
}

func TestSavingEditsTheText(t *testing.T) {
	for name, c := range map[string]struct {
		change   func(*Stats)
		old, now string
	}{
		"a value":             {func(s *Stats) { s.Health = 7 }, "6 # tough", "7 # tough"},
		"back to the default": {func(s *Stats) { s.Health = 3 }, "6 # tough", "3 # tough"},
		"a new value":         {func(s *Stats) { s.MaxSpeed = 1.5 }, "}]\n", "}]\nmax_speed = 1.5\n"},
		"in a sub":            {func(s *Stats) { s.Weapon.Damage = 4 }, "damage = 3", "damage = 4"},
		"in a value object":   {func(s *Stats) { s.Loot[1].Count = 5 }, `"tooth" }`, `"tooth", count = 5 }`},
		"an item less":        {func(s *Stats) { s.Loot = s.Loot[1:] }, `{ item = "bone", count = 2 }, `, ""},
		"one holder less":     {func(s *Stats) { s.Spare = nil }, `spare = { _sub = "club" }`, "spare = { _nil = true }"},
		"a sub replaced": {func(s *Stats) {
			s.Weapon = &Weapon{Damage: 8}
			s.Spare = s.Weapon
		}, "damage = 3", "damage = 8"},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			t.Run(name, func(t *testing.T) {
				styled := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", lineEnd) }
				p := NewProject(t, Files{"a.resource": styled(brute)})
				s := Load[*Stats](p, "a.resource")
				c.change(s)
				Equal(t, p.Changed(s), true)
				Check(t, p.Save(s))
				Equal(t, p.Read("a.resource"), styled(strings.Replace(brute, c.old, c.now, 1)))
				Equal(t, p.Changed(s), false)
			})
		}
	}
}

func TestSavingKeepsSpellingsAndRetiredValues(t *testing.T) {
	text := "_class='Creature'\nHP   =  0x10\nmana = 4\nMax-Speed = 1_000.0\n\n# first\n[[loot]]\nitem = 'a'\n\n# second\n[[loot]]\nitem = 'b'\n"
	p := NewProject(t, Files{"a.resource": text})
	s := Load[*Stats](p, "a.resource")
	s.Health, s.Loot = 20, []Drop{s.Loot[0], {"new", 1}, s.Loot[1]}
	Check(t, p.Save(s))
	Equal(t, p.Read("a.resource"), strings.NewReplacer("0x10", "20", "# second", "[[loot]]\nitem = \"new\"\n\n# second").Replace(text))
}

func TestASubThatNothingHoldsAnyMoreLeavesTheFileButASpareStays(t *testing.T) {
	spare := "\n[_sub.axe]\n_class = \"Weapon\"\n"
	p := NewProject(t, Files{"a.resource": brute + spare})
	s := Load[*Stats](p, "a.resource")
	s.Weapon, s.Spare = nil, nil
	Check(t, p.Save(s))
	Equal(t, strings.Contains(p.Read("a.resource"), "club"), false)
	Equal(t, strings.HasSuffix(p.Read("a.resource"), spare), true)
}

func TestASubThatGetsAFileBecomesAReference(t *testing.T) {
	p := NewProject(t, Files{"a.resource": brute})
	s := Load[*Stats](p, "a.resource")
	Check(t, p.SaveAs(s.Weapon, "club.resource"))
	Check(t, p.Save(s))
	Equal(t, strings.Contains(p.Read("a.resource"), "_sub"), false)
	Equal(t, Load[*Stats](p.Reopen(), "a.resource").Spare.Path(), "club.resource")
}

func TestNothingChangedMeansNothingWritten(t *testing.T) {
	p := NewProject(t, Files{"a.resource": brute})
	s := Load[*Stats](p, "a.resource")
	before, err := os.Stat(p.Path("a.resource"))
	Check(t, err)
	s.Weapon = resource.Duplicate(s.Weapon)
	s.Spare = s.Weapon
	Check(t, p.Save(s))
	after, err := os.Stat(p.Path("a.resource"))
	Check(t, err)
	Equal(t, os.SameFile(before, after), true)
	s.Weapon.Damage = 9
	Equal(t, p.Changed(s), true)
}

func TestASaveNeverOverwritesWhatSomethingElseWrote(t *testing.T) {
	p := NewProject(t, Files{"a.resource": brute, "b.resource": stats()})
	s := Load[*Stats](p, "a.resource")
	s.Health = 9
	p.Edit("a.resource", "tough", "edited")
	Equal(t, errors.Is(p.Save(s), resource.ErrConflict), true)
	Equal(t, errors.Is(p.SaveAs(s, "b.resource"), resource.ErrConflict), true)
	Equal(t, p.Read("a.resource"), strings.Replace(brute, "tough", "edited", 1))
	Check(t, p.Save(s, resource.Force))
	Equal(t, p.FileChanged(s), false)
	Equal(t, Load[*Stats](p.Reopen(), "a.resource").Health, 9)
}

func TestSaveAsKeepsTheTextAndMendsItsPaths(t *testing.T) {
	text := stats("# mine", "rival = { _file = 'b.resource' }")
	p := NewProject(t, Files{"a.resource": text, "b.resource": stats()})
	s := Load[*Stats](p, "a.resource")
	Check(t, p.SaveAs(s, "deep/er/a.resource"))
	Equal(t, p.Read("deep/er/a.resource"), strings.Replace(text, "'b.resource'", "'../../b.resource'", 1))
	Equal(t, p.Read("a.resource"), text)
	Equal(t, s.Path(), "deep/er/a.resource")
	Equal(t, Load[*Stats](p, "a.resource") == s, false)
}

func TestAPathOfTheSystemIsNotMistakenForOneFromTheRoot(t *testing.T) {
	p, s := NewProject(t, nil), &Stats{}
	Check(t, p.SaveAs(s, p.Path("saves/a.resource")))
	Equal(t, s.Path(), "saves/a.resource")
	Fails(t, p.SaveAs(s, filepath.Join(t.TempDir(), "a.resource")), "is outside the project")
}

func TestWhatWouldNotLoadIsNotSaved(t *testing.T) {
	type Undefined struct{ resource.Base }
	loop := &Burn{}
	loop.Then = loop
	for want, r := range map[string]resource.Resource{
		"health must be a whole number from 0 to 999, not 1000": &Stats{Health: 1000},
		"that name is taken":          &Stats{Name: "nobody"},
		"not valid UTF-8":             &Stats{Name: "\xff"},
		"count must be":               &Stats{Loot: []Drop{{}}},
		"cannot be kept inside":       &Stats{Notes: &Notes{}},
		"until resource.Define":       &Undefined{},
		`element must be "fire"`:      &Everything{Mood: "calm", Drop: Drop{Count: 1}, Element: 7},
		"a value object holds itself": &Everything{Mood: "calm", Drop: Drop{Count: 1}, Effects: []Effect{loop}},
	} {
		p := NewProject(t, nil)
		Fails(t, p.SaveAs(r, "a.resource"), "a.resource: ", want)
		entries, err := os.ReadDir(p.Dir)
		Check(t, err)
		Equal(t, len(entries), 0)
	}
}

func TestASaveKeepsPermissionsAndLinks(t *testing.T) {
	p := NewProject(t, Files{"real/a.resource": stats()})
	Check(t, os.Chmod(p.Path("real/a.resource"), 0o660))
	Check(t, os.Symlink("real/a.resource", p.Path("link.resource")))
	s := Load[*Stats](p, "link.resource")
	s.Health = 9
	Check(t, p.Save(s))
	info, err := os.Stat(p.Path("real/a.resource"))
	Check(t, err)
	Equal(t, info.Mode().Perm(), 0o660)
	Equal(t, p.Read("real/a.resource"), stats("health = 9\n"))
}

func TestAPointerIntoABossSavesAndCopiesAsABoss(t *testing.T) {
	p := NewProject(t, nil)
	boss := resource.New[*Boss]()
	boss.Rage = 4
	Check(t, p.SaveAs(resource.Duplicate(&boss.Stats), "a.resource"))
	Equal(t, p.Read("a.resource"), "_class = \"Boss\"\nrage = 4\n")
}

func TestACopiedStructIsANewResource(t *testing.T) {
	p := NewProject(t, Files{"a.resource": stats()})
	original := Load[*Stats](p, "a.resource")
	copied := *original
	copied.Health = 9
	Equal(t, copied.Path(), "")
	Check(t, p.SaveAs(&copied, "b.resource"))
	Equal(t, original.Path(), "a.resource")
	Equal(t, p.Read("b.resource"), "_class = \"Stats\"\nhealth = 9\n")
}
