package resource_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"
	"weak"

	"golang.org/x/text/encoding/unicode"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

const brute = `# The big one.
_class = "Stats"
health = 6 # tough
weapon = { _sub = "club" }
spare = { _sub = "club" }
loot = [{ item = "bone", count = 2 }, { item = "tooth" }]

[_sub.club]
_class = "Weapon"
damage = 3
`

func stats(lines ...string) string { return "_class = 'Stats'\n" + strings.Join(lines, "\n") }

func loadError(p *Project, name string) error {
	_, err := resource.Load[resource.Resource](p.Session, name)
	return err
}

func TestLoadReadsValuesSubsAndValueObjects(t *testing.T) {
	s := Load[*Stats](NewProject(t, Files{"brute.resource": brute}), "brute.resource")
	Equal(t, s.Path(), "brute.resource")
	Equal(t, s.Health, 6)
	Equal(t, s.Weapon, s.Spare)
	Equal(t, s.Weapon.Damage, 3)
	Equal(t, s.Weapon.Path(), "")
	Equal(t, fmt.Sprint(s.Loot), "[{bone 2} {tooth 1}]")
}

func TestEverySpellingOfAPathGivesOneObject(t *testing.T) {
	p := NewProject(t, Files{
		"enemies/big_brute.resource": stats(),
		"levels/one.resource":        stats(`rival = { _file = '..\Enemies\big_brute.resource' }`),
		"levels/two.resource":        stats(`rival = { _file = '/enemies/big_brute.resource' }`),
	})
	first := Load[*Stats](p, "ENEMIES/Big-Brute.Resource")
	Equal(t, first.Path(), "enemies/big_brute.resource")
	for _, name := range []string{"enemies/big_brute.resource", `enemies\big_brute.resource`, "/levels/../enemies//big_brute.resource"} {
		Equal(t, Load[*Stats](p, name), first)
	}
	Equal(t, Load[*Stats](p, "levels/one.resource").Rival, first)
	Equal(t, Load[*Stats](p, "levels/two.resource").Rival, first)
}

func TestAPathThatFitsTwoFilesIsAnError(t *testing.T) {
	p := NewProject(t, Files{"a_b.resource": stats(), "a-b.resource": stats()})
	Fails(t, loadError(p, "ab.resource"), "fits both")
	Equal(t, Load[*Stats](p, "a_b.resource").Path(), "a_b.resource")
}

func TestNoPathLeavesTheProject(t *testing.T) {
	outside := NewProject(t, Files{"secret.resource": stats()})
	p := NewProject(t, Files{"a.resource": stats("rival = { _file = '../secret.resource' }")})
	Fails(t, loadError(p, "a.resource"), "a.resource:2:11:", "leaves the project")
	Fails(t, loadError(p, "../secret.resource"), "leaves the project")
	Fails(t, p.SaveAs(&Stats{}, "../out.resource"), "leaves the project")
	Check(t, os.Symlink(outside.Dir, p.Path("link")))
	Fails(t, loadError(p, "link/secret.resource"), "escapes")
	Fails(t, p.SaveAs(&Stats{}, "link/out.resource"), "escapes")
}

func TestFilesAsPeopleSaveThemGiveTheSameValues(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(brute)
	Check(t, err)
	for name, text := range map[string]string{
		"crlf": strings.ReplaceAll(brute, "\n", "\r\n"), "bom": "\ufeff" + brute, "utf-16": utf16,
		"case":        strings.NewReplacer("health", "HEALTH", "Stats", "stats", "damage", "Damage").Replace(brute),
		"former name": strings.NewReplacer("health", "hp", "Stats", "Creature").Replace(brute),
		"whole float": strings.Replace(brute, "= 6", "= 6.0", 1),
	} {
		t.Run(name, func(t *testing.T) {
			p := NewProject(t, Files{"brute.resource": text})
			s := Load[*Stats](p, "brute.resource")
			Equal(t, [2]int{s.Health, s.Weapon.Damage}, [2]int{6, 3})
			Equal(t, p.Changed(s), false)
		})
	}
}

func TestAnErrorListsEveryFaultWithItsPlace(t *testing.T) {
	p := NewProject(t, Files{
		"arena.resource": stats("rival = { _file = 'brute.resource' }"),
		"brute.resource": stats("max_speed = 'fast'", "helth = 6", "loot = [{ count = 0 }]"),
	})
	Equal(t, loadError(p, "brute.resource").Error(), `brute.resource:2:1: max_speed must be a number, not 'fast'
brute.resource:3:1: Stats has no property "helth"; did you mean "health"?
brute.resource:4:11: count must be a whole number of at least 1, not 0`)
	fault, _ := errors.AsType[*resource.Error](loadError(p, "arena.resource"))
	Equal(t, fault.Property, "max_speed")
	Fails(t, fault, "(reached from arena.resource:2:11)")
}

func TestBadContentIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                                           "_class is missing",
		"class = 'Stats'":                            `did you mean "_class"`,
		"_class = 'Stast'":                           `there is no class "Stast"; did you mean "Stats"?`,
		"_class = 'Drop'":                            "Drop is a value class, not a resource",
		stats("_format = 2"):                         "format 2",
		stats("_extend = 'b.resource'"):              `did you mean "_extends"?`,
		stats("health = 1.5"):                        "health must be a whole number from 0 to 999, not 1.5",
		stats("health = 1000"):                       "from 0 to 999, not 1000",
		stats("health = 99999999999999999999"):       "from 0 to 999",
		stats("health = 1", "hp = 2"):                "health is given twice",
		stats("health = { _nil = true }"):            "must be a whole number",
		stats("name = 'nobody'"):                     "2:1: name: that name is taken",
		stats("tags = ['a', 2]"):                     "tags[1] must be text, not 2",
		stats("scratch = ''"):                        `no property "scratch"`,
		stats("weapon = 'club.resource'"):            `write { _file = "club.resource" }`,
		stats("weapon = { damage = 1 }"):             "{ _sub = ",
		stats("weapon = { _sub = 'club' }"):          "the file has no [_sub.club]",
		stats("weapon = { _file = 'a.resource' }"):   "weapon must be a Weapon, but 'a.resource' is a Stats",
		stats("rival = { _file = 'b.resourse' }"):    `there is no file "b.resourse"; did you mean "b.resource"?`,
		stats("rival = { _file = 'C:/a.resource' }"): "names a drive",
		stats("rival = { _file = '.' }"):             "is a folder",
		stats("notes = { _file = 'panic.txt' }"):     "panic.txt: the file is damaged",
		stats("notes = { _file = 'x.doc' }"):         `nothing reads "x.doc"`,
		"_class = 'Everything'\nelement = 'fier'":    `must be "fire", "ice" or "poison_gas", not 'fier'; did you mean "fire"?`,
		"_class = 'Everything'\nsmall = 128":         "from -128 to 127",
		"_class = 'Everything'\nhuge = -1":           "of at least 0",
		"_class = 'Everything'\nsingle = 1e39":       "single must be a number",
		"_class = 'Everything'\nwait = 2":            `a duration such as "1.5s"`,
		"_class = 'Everything'\npoint = [1, 2, 3]":   "a vector such as",
		"_class = 'Everything'\neffects = [{}]":      "needs a _class",
		"_class = 'Everything'\naddress = 'here'":    "address cannot be 'here'",
		"_class = 'Everything'\nscores = { _a = 1 }": `written with one more: "__a"`,
	} {
		p := NewProject(t, Files{"a.resource": text, "b.resource": stats(), "panic.txt": "panic", "x.doc": "x"})
		Fails(t, loadError(p, "a.resource"), "a.resource:", want)
	}
}

func TestLoadChecksTheTypeAskedFor(t *testing.T) {
	p := NewProject(t, Files{"boss.resource": "_class = 'Boss'\nrage = 2"})
	boss := Load[*Boss](p, "boss.resource")
	Equal(t, boss.Health, 3)
	Equal(t, Load[*Stats](p, "boss.resource"), &boss.Stats)
	_, err := resource.Load[*Weapon](p.Session, "boss.resource")
	Fails(t, err, "boss.resource: the file holds a Boss, not a Weapon")
	Equal(t, errors.Is(loadError(p, "gone.resource"), fs.ErrNotExist), true)
}

func collected[T any](p weak.Pointer[T]) bool {
	runtime.GC()
	return p.Value() == nil
}

func TestTheCacheHoldsFilesWeaklyCyclesIncluded(t *testing.T) {
	p := NewProject(t, Files{"a.resource": stats("rival = { _file = 'b.resource' }"), "b.resource": stats("rival = { _file = 'a.resource' }")})
	a := Load[*Stats](p, "a.resource")
	Equal(t, a.Rival.Rival, a)
	a.Rival.Health = 50
	pointer := weak.Make(a)
	Equal(t, collected(pointer), false)
	Equal(t, Load[*Stats](p, "b.resource").Health, 50)
	runtime.KeepAlive(a)
	Equal(t, collected(pointer), true)
	Equal(t, Load[*Stats](p, "b.resource").Health, 3)
}

func TestAGameLoopKeepsRecentLoadsAlive(t *testing.T) {
	p := NewProject(t, Files{"a.resource": stats()})
	p.EndTick()
	pointer := weak.Make(Load[*Stats](p, "a.resource"))
	for range 200 {
		p.EndTick()
	}
	Equal(t, collected(pointer), false)
	for range 200 {
		p.EndTick()
	}
	Equal(t, collected(pointer), true)
}

func TestAnUnwatchedSessionReturnsANewObjectForARewrittenFile(t *testing.T) {
	for _, age := range []time.Duration{0, 100 * time.Millisecond} {
		p := NewProject(t, Files{"a.resource": stats("health = 1")})
		time.Sleep(age) // an older file is checked by its stamp, a new one by its bytes
		old := Load[*Stats](p, "a.resource")
		info, err := os.Stat(p.Path("a.resource"))
		Check(t, err)
		p.Write("a.resource", stats("health = 2"))
		Check(t, os.Chtimes(p.Path("a.resource"), info.ModTime(), info.ModTime()))
		Equal(t, p.FileChanged(old), true)
		Equal(t, Load[*Stats](p, "a.resource").Health, 2)
		Equal(t, old.Health, 1)
	}
}

func TestAGameLoopChecksAFileOnceATick(t *testing.T) {
	p := NewProject(t, Files{"a.resource": stats("health = 1")})
	p.EndTick()
	old := Load[*Stats](p, "a.resource")
	p.Write("a.resource", stats("health = 2"))
	Equal(t, Load[*Stats](p, "a.resource"), old)
	p.EndTick()
	Equal(t, Load[*Stats](p, "a.resource").Health, 2)
}

func TestSessionsShareNothing(t *testing.T) {
	p := NewProject(t, Files{"brute.resource": brute})
	mine, theirs := Load[*Stats](p, "brute.resource"), Load[*Stats](p.Reopen(), "brute.resource")
	mine.Weapon.Damage, mine.Loot[0].Count = 9, 9
	Equal(t, [2]int{theirs.Weapon.Damage, theirs.Loot[0].Count}, [2]int{3, 2})
	Fails(t, p.SaveAs(theirs, "other.resource"), "another session")
}

func TestOtherFormatsAreCachedAndOnlyLoaded(t *testing.T) {
	p := NewProject(t, Files{"docs/a.TXT": "hello"})
	notes := Load[*Notes](p, "docs/a.TXT")
	Equal(t, notes.text, "hello")
	Fails(t, p.Save(notes), "only .resource and .scene files can be saved")
	Check(t, p.SaveAs(&Stats{Health: 3, Notes: notes}, "units/a.resource"))
	Equal(t, p.Read("units/a.resource"), "_class = \"Stats\"\nnotes = { _file = \"../docs/a.TXT\" }\n")
}

func TestLongChainsOfReferencesLoad(t *testing.T) {
	const length = 5000
	files := fstest.MapFS{}
	for i := range length {
		files[fmt.Sprint(i, ".resource")] = &fstest.MapFile{Data: fmt.Appendf(nil, "_class = 'Weapon'\ndamage = %d\nnext = { _file = '%d.resource' }", i, (i+1)%length)}
	}
	first, err := resource.Load[*Weapon](resource.OpenFS(files), "0.resource")
	Check(t, err)
	at := first
	for i := range length {
		Equal(t, at.Damage, i)
		at = at.Next
	}
	Equal(t, at, first)
}

type countingFS struct {
	fstest.MapFS
	opens *atomic.Int64
}

func (c countingFS) Open(name string) (fs.File, error) {
	c.opens.Add(1)
	runtime.Gosched()
	return c.MapFS.Open(name)
}

func TestGoroutinesLoadingOneGraphGetTheSameObjectsAndReadEachFileOnce(t *testing.T) {
	const size, goroutines = 40, 64
	for range 20 {
		files := countingFS{fstest.MapFS{}, new(atomic.Int64)}
		for i := range size {
			files.MapFS[fmt.Sprint(i, ".resource")] = &fstest.MapFile{Data: fmt.Appendf(nil,
				"_class = 'Everything'\nwhole = %d\npeers = [{ _file = '%d.resource' }, { _file = '%d.resource' }]", i, (i+1)%size, i*7%size)}
		}
		s := resource.OpenFS(files)
		var got [goroutines]*Everything
		var group sync.WaitGroup
		for g := range got {
			group.Go(func() {
				at, err := resource.Load[*Everything](s, fmt.Sprint(g%size, ".resource"))
				if err != nil {
					t.Error(err)
					return
				}
				for at.Whole != 0 {
					at = at.Peers[0]
				}
				got[g] = at
			})
		}
		group.Wait()
		for _, each := range got {
			Equal(t, each, got[0])
		}
		Equal(t, files.opens.Load(), size)
	}
}

func TestAWatchedHitAllocatesNothing(t *testing.T) {
	p := NewProject(t, Files{"dir/a.resource": stats()}).Watched()
	held := Load[*Stats](p, "./DIR/a.resource")
	Equal(t, testing.AllocsPerRun(100, func() {
		if again, _ := resource.Load[*Stats](p.Session, "./DIR/a.resource"); again != held || p.Poll() != nil {
			t.Fatal("a miss")
		}
	}), 0)
}

func FuzzLoad(f *testing.F) {
	f.Add(brute)
	f.Add("_class = 'Everything'\neffects = [{ _class = 'Burn', then = { _class = 'Heal' } }]\nresist = { frost = 1 }\npeer = { _file = 'a.resource' }\ngrid = [[1, 2], [3, 4]]\n[[drops]]\nitem = 'x'")
	f.Add("_extends = 'b.resource'\ntags = { _nil = true }\nmana = 3")
	f.Fuzz(func(t *testing.T, text string) {
		s := resource.OpenFS(fstest.MapFS{"a.resource": {Data: []byte(text)}, "b.resource": {Data: []byte(brute)}})
		r, err := resource.Load[resource.Resource](s, "a.resource")
		if err != nil {
			Fails(t, err, ".resource")
			return
		}
		Equal(t, s.Changed(r), false)
		Check(t, s.Revert(r))
		resource.DuplicateDeep(r, resource.All)
	})
}
