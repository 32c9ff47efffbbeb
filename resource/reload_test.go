package resource_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"testing"
	"testing/fstest"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

func TestAReloadAppliesOnlyWhatChangedInTheFile(t *testing.T) {
	p := NewProject(t, Files{"a.resource": brute}).Watched()
	s := Load[*Stats](p, "a.resource")
	club, changes := s.Weapon, 0
	s.Changed.Connect(func() { changes++ })
	var reloads []resource.Reload
	p.Reloaded.Connect(func(r resource.Reload) { reloads = append(reloads, r) })
	s.Health, s.Loot[1].Count = 1, 8

	p.Edit("a.resource", "damage = 3", "damage = 4")
	p.Edit("a.resource", "count = 2 }", "count = 5 }")
	p.Edit("a.resource", "# tough", "\nname = 'Ugg'")
	p.Await("the name", func() bool { return s.Name == "Ugg" })
	Equal(t, Load[*Stats](p, "a.resource"), s)
	Equal(t, s.Weapon, club)
	Equal(t, fmt.Sprint(s.Health, club.Damage, s.Loot, s.namings), "1 4 [{bone 5} {tooth 8}] 1")
	Equal(t, changes > 0, true)
	Equal(t, reloads[0], resource.Reload{Path: "a.resource", Cause: "a.resource"})

	p.Edit("a.resource", "health = 6", "")
	p.Await("the default", func() bool { return s.Health == 3 })
}

func TestABrokenFileChangesNothingUntilItIsMended(t *testing.T) {
	for name, broken := range map[string]string{
		"syntax": "health = ", "value": "health = 7\nmax_speed = 'x'", "setter": "health = 7\nname = 'nobody'",
		"reference": "health = 7\nrival = { _file = 'gone.resource' }",
	} {
		t.Run(name, func(t *testing.T) {
			p := NewProject(t, Files{"a.resource": stats("health = 6")}).Watched()
			s := Load[*Stats](p, "a.resource")
			p.Write("a.resource", stats(broken))
			var err error
			Eventually(t, "the error", func() bool { err = p.Poll(); return err != nil })
			Fails(t, err, "a.resource:")
			Check(t, p.Poll())
			Equal(t, len(p.Problems()), 1)
			Equal(t, Load[*Stats](p, "a.resource"), s)
			Equal(t, s.Health, 6)

			p.Write("a.resource", stats("health = 6"))
			p.Await("the mend", func() bool { return p.Problems() == nil })
		})
	}
}

func TestMakingAMissingFileMendsThoseThatNameIt(t *testing.T) {
	p := NewProject(t, Files{"a.resource": stats()}).Watched()
	s := Load[*Stats](p, "a.resource")
	p.Write("a.resource", stats("rival = { _file = 'new/folder/b.resource' }"))
	p.Await("the error", func() bool { return p.Problems() != nil })
	p.Write("new/folder/b.resource", stats("health = 8"))
	p.Await("the rival", func() bool { return s.Rival != nil })
	p.Write("new/folder/b.resource", stats("health = 9"))
	p.Await("its change", func() bool { return s.Rival.Health == 9 })
}

func TestEveryWayThatEditorsSaveReloads(t *testing.T) {
	for name, save := range map[string]func(p *Project, text string){
		"rename over": func(p *Project, text string) {
			p.Write("dir/a.tmp", text)
			Check(p.T, os.Rename(p.Path("dir/a.tmp"), p.Path("dir/a.resource")))
		},
		"rename away": func(p *Project, text string) {
			Check(p.T, os.Rename(p.Path("dir/a.resource"), p.Path("dir/a.resource~")))
			p.Settle()
			p.Write("dir/a.resource", text)
		},
		"truncate": func(p *Project, text string) {
			p.Write("dir/a.resource", "")
			p.Settle()
			p.Write("dir/a.resource", text)
		},
		"swap the project": func(p *Project, text string) {
			Check(p.T, os.RemoveAll(p.Dir))
			p.Write("dir/a.resource", text)
		},
		"swap the folder": func(p *Project, text string) {
			p.Write("next/a.resource", text)
			Check(p.T, os.RemoveAll(p.Path("dir")))
			Check(p.T, os.Rename(p.Path("next"), p.Path("dir")))
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := NewProject(t, Files{"dir/a.resource": stats("max_speed = 1")}).Watched()
			s := Load[*Stats](p, "dir/a.resource")
			s.MaxSpeed = 50
			for health := 7; health < 10; health++ {
				save(p, stats("max_speed = 1", fmt.Sprint("health = ", health)))
				Equal(t, len(p.Problems()), 0)
				p.Await("the change", func() bool { return s.Health == health })
			}
			Equal(t, s.MaxSpeed, 50)
		})
	}
}

func TestAChangeBeforeWatchIsNotMissed(t *testing.T) {
	p := NewProject(t, Files{"a.resource": stats()})
	s := Load[*Stats](p, "a.resource")
	p.Write("a.resource", stats("health = 9"))
	Check(t, p.Watched().Poll())
	Equal(t, s.Health, 9)
}

func TestASessionDoesNotReloadItsOwnSave(t *testing.T) {
	p := NewProject(t, Files{"a.resource": stats()}).Watched()
	s := Load[*Stats](p, "a.resource")
	s.Health = 9
	Check(t, p.Save(s))
	s.Health = 10
	p.Reloaded.Connect(func(r resource.Reload) { Equal(t, r.Path == "a.resource", false) })
	p.Settle()
	Equal(t, s.Health, 10)
}

func TestASubKeepsReloadingAfterItsHolderIsDropped(t *testing.T) {
	p := NewProject(t, Files{"a.resource": brute}).Watched()
	club := Load[*Stats](p, "a.resource").Weapon
	runtime.GC()
	p.Edit("a.resource", "damage = 3", "damage = 4")
	p.Await("the change", func() bool { return club.Damage == 4 })
}

func TestWhatAReaderOpensReloadsIt(t *testing.T) {
	p := NewProject(t, Files{"docs/a.txt": "+b.txt", "docs/b.txt": "one"}).Watched()
	notes := Load[*Notes](p, "docs/a.txt")
	p.Write("docs/b.txt", "two")
	p.Await("the change", func() bool { return notes.text == "two" })
	Equal(t, notes.Path(), "docs/a.txt")
}

func TestRevertResetsEverythingInTheSameObjects(t *testing.T) {
	p := NewProject(t, Files{"a.resource": brute})
	s := Load[*Stats](p, "a.resource")
	club := s.Weapon
	s.Health, s.MaxSpeed, s.Loot[0].Count, club.Damage, s.Weapon = 1, 2, 9, 9, nil
	p.Edit("a.resource", "health = 6", "health = 7")
	Check(t, p.Revert(s))
	Equal(t, s.Weapon, club)
	Equal(t, fmt.Sprint(s.Health, s.MaxSpeed, s.Loot[0].Count, club.Damage), "7 0 2 3")
	Equal(t, p.Changed(s) || p.FileChanged(s), false)

	s.Health = 1
	p.Write("a.resource", "broken")
	Fails(t, p.Revert(s), "a.resource:1:")
	Equal(t, s.Health, 1)
}

func TestMountsOverrideFilesInPlace(t *testing.T) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	Check(t, errors.Join(writer.AddFS(fstest.MapFS{"a.resource": {Data: []byte(stats("health = 20"))}}), writer.Close()))
	mods := NewProject(t, Files{"hard.zip": archive.String(), "folder/a.resource": stats("health = 30")})
	p := NewProject(t, Files{"a.resource": stats("health = 10")})
	s := Load[*Stats](p, "a.resource")

	zipped, err := p.Mount(mods.Path("hard.zip"))
	Check(t, err)
	Equal(t, s.Health, 20)
	folder, err := p.Mount(mods.Path("folder"))
	Check(t, err)
	Equal(t, s.Health, 30)
	Check(t, folder.Unmount())
	Equal(t, s.Health, 20)
	Check(t, zipped.Unmount())
	Equal(t, s.Health, 10)
}
