package resource_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

const level = "# A level.\r\n_class = 'Unknown'\r\n_extends = 'base.resource'\r\n" +
	"boss   = { _file = '..\\Units\\brute.resource' } # him\r\nnote = '../units/brute.resource'\r\n" +
	"[[node]]\r\n_scene = \"/units/brute.scene\"\r\nmap = { __file = '../units/brute.resource' }\r\n"

func units(t *testing.T) *Project {
	return NewProject(t, Files{
		"levels/one.scene":     level,
		"units/brute.scene":    "_class = 'Scene'",
		"units/brute.resource": stats("weapon = { _file = '../club.resource' }\n"),
		"units/elite.resource": "_extends = 'brute.resource'\n",
		"club.resource":        "_class = 'Weapon'\ndamage = 7\n",
	})
}

func TestReferencesAreListedBothWaysWithoutClasses(t *testing.T) {
	p := units(t)
	uses, err := p.References("levels/one.scene")
	Check(t, err)
	Equal(t, fmt.Sprint(uses), "[levels/base.resource units/brute.resource units/brute.scene]")
	for name, want := range map[string]string{"units/brute.resource": "[levels/one.scene units/elite.resource]", "units": "[levels/one.scene]"} {
		users, err := p.Referrers(name)
		Check(t, err)
		Equal(t, fmt.Sprint(users), want)
	}
}

func TestMoveRewritesOnlyPathsAndKeepsObjectsAndUnsavedEdits(t *testing.T) {
	p := units(t).Watched()
	s, elite := Load[*Stats](p, "units/brute.resource"), Load[*Stats](p, "units/elite.resource")
	s.Health = 50
	done, total := 0, 0
	Check(t, p.Move("units/brute.resource", "a/b/ogre.resource", func(d, all int) { done, total = d, all }))
	Equal(t, done > 0 && done == total, true)
	Equal(t, p.Read("levels/one.scene"), strings.Replace(level, `..\Units\brute.resource`, "../a/b/ogre.resource", 1))
	p.Settle()
	Equal(t, Load[*Stats](p, "a/b/ogre.resource"), s)
	Equal(t, errors.Is(loadError(p, "units/brute.resource"), fs.ErrNotExist), true)
	Equal(t, p.FileChanged(s) || p.FileChanged(elite) || p.Changed(elite), false)
	Check(t, p.Save(s))
	Equal(t, p.Read("a/b/ogre.resource"), stats("weapon = { _file = '../../club.resource' }\nhealth = 50\n"))
	Equal(t, elite.Health, 50)

	Check(t, p.Move("units", "army"))
	Equal(t, strings.Contains(p.Read("levels/one.scene"), `"/army/brute.scene"`), true)
	Equal(t, elite.Path(), "army/elite.resource")
}

func TestMoveRefusesAndChangesNothing(t *testing.T) {
	p := units(t)
	p.Write("broken.resource", "weapon = { _file = 'club.resource' ")
	p.Write("a.txt", "+b.txt")
	p.Write("b.txt", "text")
	notes := Load[*Notes](p, "a.txt")
	_, err := p.MountFS(fstest.MapFS{"mod.resource": {Data: []byte(stats())}})
	Check(t, err)
	before := p.Snapshot()
	for _, c := range [][3]string{
		{"units/brute.resource", "club.resource", "club.resource is in the way"},
		{"units/brute.resource", "CLUB.resource", "club.resource is in the way"},
		{"units", "units/inner", "into itself"},
		{"club.resource", "../club.resource", "leaves the project"},
		{"club.resource", "club.txt", "would no longer load"},
		{"units/elite.resource", "b.txt/elite.resource", "not a directory"},
		{"gone.resource", "b.resource", "no file"},
		{"mod.resource", "b.resource", "read-only"},
		{"club.resource", "axe.resource", "broken.resource:1:"},
		{"b.txt", "c.txt", "a.txt: it names b.txt"},
	} {
		Fails(t, p.Move(c[0], c[1]), c[2])
		Equal(t, p.Snapshot(), before)
	}
	Equal(t, notes.Path(), "a.txt")
}

func TestLoadedResourcesFollowWhatSomethingElseMoved(t *testing.T) {
	where := func(path string) string { return strings.Replace(strings.ToLower(path), "units/", "deep/army/", 1) }
	retarget := func(p *Project) {
		Check(t, p.Retarget("levels/one.scene", "", where))
		Check(t, p.Retarget("deep/army/brute.resource", "units/brute.resource", where))
	}
	follow := func(p *Project) { Check(t, p.FileMoved("units", "deep/army")) }
	for _, steps := range [][]func(*Project){{retarget, follow}, {follow, retarget}} {
		p := units(t)
		s := Load[*Stats](p, "units/brute.resource")
		Check(t, errors.Join(os.Mkdir(p.Path("deep"), 0o777), os.Rename(p.Path("units"), p.Path("deep/army"))))
		steps[0](p)
		steps[1](p)
		Equal(t, Load[*Stats](p, "deep/army/brute.resource"), s)
		Equal(t, p.Changed(s) || p.FileChanged(s), false)
		Equal(t, Load[*Stats](p.Reopen(), "deep/army/brute.resource").Weapon.Damage, 7)
		Equal(t, strings.Count(p.Read("levels/one.scene"), "deep/army/"), 2)
	}
}

func TestHoldersKeepADeletedResourceInside(t *testing.T) {
	p := units(t)
	s, elite := Load[*Stats](p, "units/brute.resource"), Load[*Stats](p, "units/elite.resource")
	Check(t, p.Delete("club.resource"))
	Equal(t, s.Weapon.Path(), "")
	Check(t, p.Save(s))
	Equal(t, Load[*Stats](p.Reopen(), "units/brute.resource").Weapon.Damage, 7)

	Check(t, p.Delete("units/brute.resource"))
	Equal(t, p.Changed(elite), true)
	Check(t, p.Save(elite))
	Equal(t, Load[*Stats](p.Reopen(), "units/elite.resource").Weapon.Damage, 7)

	Check(t, p.Delete("units"))
	files, err := p.Files()
	Check(t, err)
	Equal(t, fmt.Sprint(files, elite.Path()), "[levels/one.scene]")
}

func TestAUIDNamesAFileWhereverItMoves(t *testing.T) {
	p := units(t)
	club := Load[*Weapon](p, "club.resource")
	uid, err := p.UID("club.resource")
	Check(t, err)
	p.Write("a.resource", stats("weapon = { _file = '"+uid+"' }"))
	Check(t, p.Move(uid, "arms/club.resource"))
	Equal(t, Load[*Weapon](p, uid), club)
	Equal(t, Load[*Stats](p, "a.resource").Weapon, club)

	Check(t, p.SaveAs(&Stats{Weapon: club}, "b.resource"))
	p.Write("copy.resource", strings.Replace(p.Read("arms/club.resource"), "damage = 7", "damage = 8", 1))
	Equal(t, Load[*Stats](p.Reopen(), "b.resource").Weapon.Damage, 7)
	_, err = p.Check()
	Fails(t, err, "copy.resource:3:1: the _uid", "arms/club.resource, copy.resource")

	Check(t, errors.Join(os.Remove(p.Path("copy.resource")), os.Rename(p.Path("arms/club.resource"), p.Path("mace.resource"))))
	Equal(t, Load[*Stats](p.Reopen(), "b.resource").Weapon.Path(), "mace.resource")
	_, err = p.Check()
	Fails(t, err, `b.resource:3:12: "arms/club.resource" has moved to mace.resource`)
	_, err = p.Fix()
	Check(t, err)
	Equal(t, strings.Contains(p.Read("b.resource"), `"mace.resource"`), true)
}

func TestFixRewritesFormerNamesAndNothingElse(t *testing.T) {
	const old = "_class = 'Creature' # old\nHP = 4\nMax-Speed = 2\nmana = 1\n"
	p := NewProject(t, Files{"a.resource": old, "b.resource": "_extends = 'a.resource'\nrival = { _file = 'a.resource' }",
		"c.resource": "_class = 'Everything'\nelement = \"frost\"\nresist.frost = 1"})
	held := Load[*Stats](p, "a.resource")
	changed, err := p.Fix()
	Check(t, err)
	Equal(t, fmt.Sprint(changed), "[a.resource c.resource]")
	Equal(t, p.Read("a.resource"), strings.NewReplacer("Creature", "Stats", "HP", "health").Replace(old))
	Equal(t, strings.Count(p.Read("c.resource"), "ice"), 2)
	Equal(t, p.FileChanged(held), false)
}

func TestFixMendsMovesOnlyWhereTheMatchIsCertain(t *testing.T) {
	weapon := func(path string) string { return stats("weapon = { _file = '" + path + "' }") }
	p := NewProject(t, Files{
		"moved.resource": weapon("club.resource"), "arms/club.resource": "_class = 'Weapon'",
		"twice.resource": weapon("axe.resource"), "a/axe.resource": "_class = 'Weapon'", "b/axe.resource": "_class = 'Weapon'",
		"deleted.resource": weapon("elves/bow.resource"), "orcs/bow.resource": "_class = 'Weapon'", "orcs/orc.resource": weapon("bow.resource"),
		"leader.resource": stats("rival = { _file = 'orcs/chief.resource' }"), "chief.resource": weapon("bow.resource"),
	})
	changed, err := p.Fix()
	Check(t, err)
	Equal(t, fmt.Sprint(changed), "[chief.resource leader.resource moved.resource]")
	Equal(t, Load[*Stats](p, "leader.resource").Rival.Weapon.Path(), "orcs/bow.resource")
	files, err := p.Check()
	Equal(t, files, 10)
	problems, _ := errors.AsType[resource.Errors](err)
	Equal(t, len(problems), 2)
}

func TestOutdatedObjectsFollowAMoveToo(t *testing.T) {
	p := units(t)
	s := Load[*Stats](p, "units/brute.resource")
	p.Edit("club.resource", "7", "8")
	p.Edit("units/brute.resource", "\n", " # edited\n")
	Equal(t, Load[*Weapon](p, "club.resource") == s.Weapon, false)
	Check(t, p.Move("club.resource", "mace.resource"))
	Check(t, p.Save(s, resource.Force))
	Equal(t, Load[*Stats](p.Reopen(), "units/brute.resource").Weapon.Path(), "mace.resource")
}
