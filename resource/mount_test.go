package resource_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

func init() {
	resource.DefineBuiltIn(inMemory(Files{"builtin/fist.resource": "_class = 'Weapon'"}))
}

func inMemory(files Files) fstest.MapFS {
	all := fstest.MapFS{}
	for name, text := range files {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

// zipped writes an archive with the names exactly as given, and returns its path.
func zipped(t *testing.T, name string, files Files) string {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if strings.HasPrefix(name, "link") {
			header.SetMode(fs.ModeSymlink)
		}
		entry, err := writer.CreateHeader(header)
		Check(t, err)
		_, err = entry.Write([]byte(files[name]))
		Check(t, err)
	}
	Check(t, writer.Close())
	return NewProject(t, Files{name: archive.String()}).Path(name)
}

func mount(p *Project, files Files) *resource.Mount {
	m, err := p.MountFS(inMemory(files))
	Check(p.T, err)
	return m
}

func listing(p *Project) string {
	files, err := p.Files()
	Check(p.T, err)
	return strings.Join(files, " ")
}

func TestAFolderAZipAndAFileSystemListAndLoadAlike(t *testing.T) {
	files := Files{
		".tendonignore":      "\ufeff# drafts\r\n*.draft.resource\r\n!keep.draft.resource\r\n/work/\r\n",
		"a/.tendonignore":    "old*\n!b.draft.resource",
		"a/b.draft.resource": stats(), "a/c.draft.resource": stats(), "a/old/d.resource": stats(), "a/work/e.resource": stats(),
		"keep.draft.resource": stats(), "old.resource": stats(), "work/keep.draft.resource": stats(), ".git/f.resource": stats(), "._old.resource": "junk",
	}
	const visible = "a/b.draft.resource a/work/e.resource keep.draft.resource old.resource"
	fromZip, fromFS := NewProject(t, nil), NewProject(t, nil)
	_, err := fromZip.Mount(zipped(t, "a.zip", files))
	Check(t, err)
	mount(fromFS, files)
	for _, p := range []*Project{NewProject(t, files), fromZip, fromFS} {
		Equal(t, listing(p), visible)
		for name := range files {
			err := loadError(p, strings.ToUpper(name))
			Equal(t, err == nil, slices.Contains(strings.Fields(visible), name))
			Equal(t, err == nil || errors.Is(err, fs.ErrNotExist), true)
		}
		Fails(t, loadError(p, "a/c.draft.resource"), "is ignored")
	}
}

func TestIgnoreFilesTakeEffectWhileWatching(t *testing.T) {
	mod := NewProject(t, Files{".tendonignore": "units/", "units/a.resource": stats("health = 20")})
	p := NewProject(t, Files{"units/a.resource": stats("health = 10")}).Watched()
	_, err := p.Mount(mod.Dir)
	Check(t, err)
	s := Load[*Stats](p, "units/a.resource")
	Equal(t, s.Health, 10)
	mod.Write(".tendonignore", "")
	p.Await("the mod's file", func() bool { return s.Health == 20 })
	mod.Write("units/a.resource", stats("health = 30"))
	p.Await("its change", func() bool { return s.Health == 30 })
	Fails(t, p.SaveAs(&Stats{}, ".git/a.resource"), "is ignored")
}

func TestZipsOfWindowsAndMacOSWork(t *testing.T) {
	mine := stats("health = 20")
	for name, files := range map[string]Files{
		"backslashes.zip": {`units\café.resource`: mine},
		"codepage.zip":    {"units/caf\x82.resource": mine},
		"Archive.zip":     {"units/": "", "units/cafe\u0301.resource": mine, "__MACOSX/units/._cafe\u0301.resource": "junk", ".DS_Store": "junk"},
		"Hard Mode.zip":   {"Hard Mode/": "", "Hard Mode/units/café.resource": mine},
		"renamed.zip":     {"hard/units/café.resource": mine, "__MACOSX/._hard": "junk"},
		"units.zip":       {"units/café.resource": mine},
	} {
		p, archive := NewProject(t, Files{"units/café.resource": stats()}), zipped(t, name, files)
		_, err := p.Mount(archive)
		Check(t, err)
		Equal(t, Load[*Stats](p, "units/café.resource").Health, 20)
		Equal(t, listing(p), "units/café.resource")
		supplier, err := p.Supplier("units/café")
		Check(t, err)
		Equal(t, supplier, archive)
	}
}

func TestAZippedFolderThatOnlyAddsFilesLosesItsWrapper(t *testing.T) {
	p := NewProject(t, nil)
	_, err := p.Mount(zipped(t, "cool.zip", Files{"cool/levels/new.resource": stats()}))
	Check(t, err)
	Equal(t, listing(p), "levels/new.resource")
}

func TestSavingAListUnderAModLeavesOutTheModsItems(t *testing.T) {
	p := NewProject(t, Files{"a.resource": stats("loot = [{ item = 'a' }, { item = 'hidden' }]")})
	mount(p, Files{"a.resource": "_extends = 'a.resource'\nloot = [{ item = 'a' }, { item = 'mod' }, { item = 'mod' }]"})
	s := Load[*Stats](p, "a.resource")
	s.Loot = append(s.Loot, s.Loot[0])
	s.Loot[3].Item = "mine"
	Check(t, p.Save(s))
	var items []string
	for _, loot := range Load[*Stats](p.Reopen(), "a.resource").Loot {
		items = append(items, loot.Item)
	}
	Equal(t, fmt.Sprint(items), "[a hidden mine]")
}

func TestNoModHidesWhatAPlayerSaved(t *testing.T) {
	p := NewProject(t, nil)
	for run, mod := range []Files{{}, {"a.resource": stats("health = 99")}, {"a.resource": "_extends = 'a.resource'\nmax_speed = 50"}, {}} {
		s, err := resource.Open(p.Dir, inMemory(Files{"a.resource": stats("max_speed = 0")}))
		Check(t, err)
		_, err = s.MountFS(inMemory(mod))
		Check(t, err)
		r, err := resource.Load[*Stats](s, "a.resource")
		Check(t, err)
		Equal(t, r.MaxSpeed, float64(run))
		Equal(t, r.Health == 99, run == 1)
		r.MaxSpeed++
		Check(t, s.Save(r))
		Check(t, s.Close())
	}
	Equal(t, p.Read("a.resource"), "_extends = \"a.resource\"\nmax_speed = 4\n")
}

func TestNoEntryOrLinkLeavesItsMount(t *testing.T) {
	p := NewProject(t, nil)
	_, err := p.Mount(zipped(t, "a.zip", Files{"../up.resource": stats(), "/root.resource": stats(), `C:\c.resource`: stats(), "link.resource": "../x", "ok.resource": stats()}))
	Check(t, err)
	Equal(t, listing(p), "ok.resource")

	outside, mod := NewProject(t, Files{"secret.resource": stats()}), NewProject(t, nil)
	Check(t, os.Symlink(outside.Dir, mod.Path("out")))
	_, err = p.MountFS(os.DirFS(mod.Dir))
	Check(t, err)
	Fails(t, loadError(p, "out/secret.resource"), "is a link")
}

func TestBuiltInFilesLieAtTheBottom(t *testing.T) {
	p := NewProject(t, nil)
	fist := Load[*Weapon](p, "builtin/fist")
	supplier, err := p.Supplier(fist.Path())
	Check(t, err)
	Equal(t, supplier+listing(p), "built-in")
	mount(p, Files{"builtin/fist.resource": "_class = 'Weapon'\ndamage = 5"})
	Equal(t, fist.Damage, 5)
}

func TestAPathWithoutAnExtensionResolvesByType(t *testing.T) {
	p := NewProject(t, Files{
		"bug.memo": "memo", "bug.note": "note", "bug.resource": stats("notes = { _file = 'Bug' }"), "v1.2.memo": "dots",
		"elite.resource": "_extends = 'bug'",
	})
	s := Load[*Stats](p, "bug")
	Equal(t, s.Notes.text, "note")
	Equal(t, Load[*Notes](p, "bug"), s.Notes)
	Equal(t, Load[*Notes](p, "bug.note"), s.Notes)
	Equal(t, Load[*Stats](p, "elite").Notes, s.Notes)
	Equal(t, Load[*Notes](p, "v1.2").text, "dots")
	Fails(t, loadError(p, "bug.txt"), "there is no file")
	_, err := resource.Load[*Notes](p.Session, "gone")
	Fails(t, err, `there is no file "gone" with any of the extensions`, ".note .memo")
}

func TestAnObjectAskedForWithoutAnExtensionFollowsAMod(t *testing.T) {
	p := NewProject(t, Files{"bug.note": "base", "a.resource": stats("notes = { _file = 'bug' }\n"), "exact.resource": stats("notes = { _file = 'bug.note' }")})
	s, exact := Load[*Stats](p, "a.resource"), Load[*Stats](p, "exact.resource")
	notes := s.Notes
	mod := mount(p, Files{"bug.memo": "mod", "bug.resource": stats()})
	Equal(t, fmt.Sprint(notes.text, " ", notes.Path(), " ", exact.Notes.text), "mod bug.memo base")
	Equal(t, Load[*Notes](p, "bug"), notes)
	Equal(t, p.Changed(s) || p.Changed(exact), false)
	Check(t, p.SaveAs(&Stats{Health: 3, Notes: notes}, "new/b.resource"))
	Equal(t, p.Read("new/b.resource"), "_class = \"Stats\"\nnotes = { _file = \"../bug\" }\n")

	Check(t, mod.Unmount())
	Equal(t, notes.text+" "+notes.Path(), "base bug.note")
	p.Watched().Write("bug.note", "edited")
	p.Await("both objects", func() bool { return notes.text == "edited" && exact.Notes.text == "edited" })
	p.Write("bug.txt", "earlier in the order")
	p.Await("the new file", func() bool { return notes.Path() == "bug.txt" })
}

func TestAMoveKeepsAPathWithoutItsExtension(t *testing.T) {
	p := NewProject(t, Files{"bug.note": "bug", "a.resource": stats("notes = { _file = 'bug' }")})
	s := Load[*Stats](p, "a.resource")
	Check(t, p.Move("bug.note", "docs/ant.note"))
	Equal(t, p.Read("a.resource"), stats("notes = { _file = 'docs/ant' }"))
	Equal(t, p.Changed(s), false)
	p.Write("docs/ant.resource", stats())
	Fails(t, p.Move("docs/ant.note", "ant.note"), "a.resource:2:11: 'docs/ant' may mean docs/ant.resource or docs/ant.note")
	Check(t, p.Move("docs", "papers"))
	Equal(t, Load[*Stats](p.Reopen(), "a.resource").Notes.text, "bug")
}

func TestTwoModsPatchDifferentPropertiesOfOneFile(t *testing.T) {
	p := NewProject(t, Files{"brute.resource": brute, "elite.resource": "_extends = 'brute.resource'"}).Watched()
	s, elite := Load[*Stats](p, "brute.resource"), Load[*Stats](p, "elite.resource")
	club := s.Weapon
	tough := mount(p, Files{"brute.resource": "_extends = 'brute.resource'\nhealth = 60"})
	mount(p, Files{"Brute.resource": "_extends = '/brute'\nmax_speed = 9"})
	Equal(t, fmt.Sprint(s.Health, s.MaxSpeed, elite.Health), "60 9 60")
	p.Edit("brute.resource", "damage = 3", "damage = 4")
	p.Await("the file beneath", func() bool { return club.Damage == 4 })
	Check(t, tough.Unmount())
	Equal(t, fmt.Sprint(s.Health, s.MaxSpeed, s.Weapon == club), "6 9 true")
	Equal(t, Load[*Stats](p, "brute.resource"), s)
}

func TestSavingUnderAModWritesOnlyTheUsersEdits(t *testing.T) {
	for _, modded := range []string{"_extends = 'a.resource'\nhealth = 60\nloot = [{ item = 'gold', count = 2 }, {}]", strings.NewReplacer("= 6", "= 60", "bone", "gold").Replace(brute)} {
		p := NewProject(t, Files{"a.resource": brute})
		mount(p, Files{"a.resource": modded, "only.resource": stats()})
		s := Load[*Stats](p, "a.resource")
		s.Weapon.Damage, s.Loot[0].Count = 8, 5
		Check(t, p.Save(s))
		Equal(t, p.Read("a.resource"), strings.NewReplacer("damage = 3", "damage = 8", "count = 2", "count = 5").Replace(brute))
		Equal(t, s.Health, 60)

		only := Load[*Stats](p, "only.resource")
		only.Health++
		Equal(t, errors.Is(p.Save(only), resource.ErrReadOnly), true)
	}
}

func TestSavingOverAReadOnlyFileWritesAPatch(t *testing.T) {
	p := NewProject(t, nil)
	open := func(shipped string) (*resource.Session, *Stats) {
		s, err := resource.Open(p.Dir, inMemory(Files{"units/a.resource": shipped}))
		Check(t, err)
		t.Cleanup(func() { Check(t, s.Close()) })
		r, err := resource.Load[*Stats](s, "units/a.resource")
		Check(t, err)
		return s, r
	}
	s, r := open(brute)
	Check(t, s.Save(r))
	Equal(t, listing(p), "")
	for _, speed := range []float64{1, 2} {
		r.MaxSpeed = speed
		Check(t, s.Save(r))
	}
	Equal(t, p.Read("units/a.resource"), "_extends = \"a.resource\"\nmax_speed = 2\n")
	Equal(t, s.Changed(r) || s.FileChanged(r), false)
	_, r = open(strings.Replace(brute, "= 6", "= 7", 1))
	Equal(t, fmt.Sprint(r.Health, r.MaxSpeed), "7 2")
}

func TestAFileMadeAfterAFailedLoadLoads(t *testing.T) {
	p := NewProject(t, nil).Watched()
	p.EndTick()
	Fails(t, loadError(p, "new/a"), "no file")
	p.Write("new/a.txt", "here")
	p.Await("the file", func() bool { return loadError(p, "new/a") == nil })
}
