package resource_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

// A Page keeps its text as lines.
type Page struct {
	resource.Base
	Margins []int               `prop:"copy"`
	Zoom    cells.Cell[float64] `prop:"min=0.5,step=0.25,hint=slider"`
	Pen     *Weapon
	Turned  cells.Signal[int]

	lines []string
}

func (p *Page) Text() string { return strings.Join(p.lines, "\n") }

func (p *Page) SetText(text string) error {
	p.lines = strings.Split(text, "\n")
	return nil
}

type Poster struct {
	Page
	Mood Mood
}

func init() {
	resource.Define("Poster", func() *Poster {
		p := &Poster{Mood: "calm"}
		p.Zoom.Set(4)
		return p
	})
	resource.Define("Page", func() *Page { return &Page{Zoom: cells.Of(1.0), Pen: &Weapon{Damage: 2}} },
		resource.Computed("text", (*Page).Text, (*Page).SetText))
}

func TestPropertiesAreListedWithTheirTypesHintsAndDefaults(t *testing.T) {
	all := resource.Properties(&Poster{})
	var names []string
	for _, p := range all {
		names = append(names, p.Name)
	}
	Equal(t, strings.Join(names, " "), "margins zoom pen text mood")
	want := resource.Property{Name: "zoom", Type: reflect.TypeFor[float64](), Hint: resource.Hint{Min: 0.5, Max: math.Inf(1), Step: 0.25, Text: "slider"}, Default: 4.0}
	Equal(t, reflect.DeepEqual(all[1], want), true)
	Equal(t, fmt.Sprint(all[4].Hint.Options), "[calm angry]")
}

func TestAComputedPropertyIsSavedRevertedAndCopied(t *testing.T) {
	p, poster := NewProject(t, nil), resource.New[*Poster]()
	Check(t, resource.Set(poster, "text", "a\nb"))
	Equal(t, len(poster.lines), 2)
	Check(t, p.SaveAs(poster, "a.resource"))
	Equal(t, p.Read("a.resource"), "_class = \"Poster\"\ntext = \"a\\nb\"\n")
	poster.lines[0] = "c"
	Equal(t, resource.Duplicate(poster).Text(), "c\nb")
	Check(t, p.Revert(poster))
	Equal(t, poster.Text(), "a\nb")
}

func TestAResourceThatAConstructorMakesIsSavedOnlyOnceItDiffers(t *testing.T) {
	p := NewProject(t, Files{"a.resource": "_class = 'Page'\n"})
	page := Load[*Page](p, "a.resource")
	Equal(t, p.Changed(page), false)
	page.Pen.Damage = 9
	Check(t, p.Revert(page))
	page.Pen.Damage++
	Check(t, p.Save(page))
	Equal(t, Load[*Page](p.Reopen(), "a.resource").Pen.Damage, 3)
	Equal(t, p.Changed(resource.New[*Page]()), true)
	Equal(t, resource.New[*Page]().Pen.Damage, 2)
}

func TestMakeChecksNamedValuesAndCopiesWhereTheTagSays(t *testing.T) {
	margins := []int{1}
	made, err := resource.Make("page", map[string]any{"margins": margins, "zoom": 2})
	Check(t, err)
	margins[0] = 9
	Equal(t, fmt.Sprint(made.(*Page).Margins, made.(*Page).Zoom.Get()), "[1] 2")
	Equal(t, resource.ClassName(made), "Page")

	_, err = resource.Make("Stats", map[string]any{"health": "six", "sped": 1})
	Fails(t, err, `health must be a whole number from 0 to 999, not "six"`, `no property "sped"`)
}

func TestSignalsAreListedAndConnectedByName(t *testing.T) {
	page, heard := &Poster{}, 0
	Equal(t, fmt.Sprint(resource.Signals(page)), "[{changed <nil>} {turned int}]")
	for _, listener := range []any{func(n int) { heard += n }, func() { heard += 100 }, func(any) { heard += 1000 }} {
		_, err := resource.Connect(page, "Turned", listener)
		Check(t, err)
	}
	page.Turned.Emit(5)
	Equal(t, heard, 1105)
	_, err := resource.Connect(page, "turned", func(string) {})
	Fails(t, err, "must be a func() or a func(int)")
	_, err = resource.Connect(page, "truned", func() {})
	Fails(t, err, `did you mean "turned"?`)
}

func TestARevertAnnouncesWhatItChanged(t *testing.T) {
	p := NewProject(t, Files{"a.resource": brute})
	s, heard := Load[*Stats](p, "a.resource"), ""
	s.Changed.Connect(func() { heard += "stats " })
	s.Weapon.Changed.Connect(func() { heard += "club " })
	s.Weapon.Damage++
	Check(t, p.Revert(s))
	Equal(t, heard, "club ")
}

func TestAHistoryUndoesAndRedoesAndMergesADrag(t *testing.T) {
	var h resource.History
	s := &Stats{Health: 1}
	state := func() string { return fmt.Sprint(s.Health, s.MaxSpeed, s.Tags, h.CanUndo(), h.CanRedo()) }
	Check(t, h.Set(s, "tags", []string{"a"}))
	h.Begin()
	for i := range 50 {
		Check(t, h.Set(s, "health", i))
		Check(t, h.Set(s, "max_speed", i*2))
	}
	h.End()
	Fails(t, h.Set(s, "health", -1), "must be")
	Check(t, h.Set(s, "health", 49))

	Check(t, h.Undo())
	Equal(t, state(), "1 0 [a] true true")
	Check(t, h.Undo())
	Check(t, h.Undo())
	Equal(t, state(), "1 0 [] false true")
	Check(t, h.Redo())
	Check(t, h.Redo())
	Equal(t, state(), "49 98 [a] true false")
	Check(t, h.Undo())
	Check(t, h.Set(s, "health", 7))
	Equal(t, state(), "7 0 [a] true false")
}

func TestAnUndoThatASetterRefusesChangesNothing(t *testing.T) {
	var h resource.History
	s := &Stats{Name: "nobody"}
	h.Begin()
	Check(t, h.Set(s, "name", "Ugg"))
	Check(t, h.Set(s, "health", 5))
	Fails(t, h.Undo(), "that name is taken")
	Equal(t, fmt.Sprint(s.Name, s.Health, h.CanUndo()), "Ugg5 true")
}

func TestAHistoryKeepsEditedResourcesAlive(t *testing.T) {
	p, h := NewProject(t, Files{"a.resource": brute}), new(resource.History)
	pointer := weak.Make(Load[*Stats](p, "a.resource"))
	Check(t, h.Set(Load[*Stats](p, "a.resource").Weapon, "damage", 9))
	Equal(t, collected(pointer), false)
	Equal(t, Load[*Stats](p, "a.resource").Weapon.Damage, 9)
	runtime.KeepAlive(h)
}

// A Gauge has setters that depend on each other.
type Gauge struct {
	resource.Base
	Level, Top int
}

func (g *Gauge) SetLevel(level int) error {
	if level > g.Top {
		return errors.New("it is over the top")
	}
	g.Level = level
	return nil
}

func (g *Gauge) SetTop(top int) { g.Top, g.Level = top, min(g.Level, top) }

func init() { resource.Define("Gauge", func() *Gauge { return &Gauge{} }) }

func TestSettersMayDependOnEachOther(t *testing.T) {
	g := Load[*Gauge](NewProject(t, Files{"a.resource": "_class = 'Gauge'\ntop = 100\nlevel = 50"}), "a.resource")
	var h resource.History
	Check(t, h.Set(g, "top", 20))
	Equal(t, [2]int{g.Level, g.Top}, [2]int{20, 20})
	Check(t, h.Undo())
	Equal(t, [2]int{g.Level, g.Top}, [2]int{50, 100})
}

func TestUndoReachesAValueObjectThatWasTakenOutAndPutBack(t *testing.T) {
	var h resource.History
	e := resource.New[*Everything]()
	Check(t, errors.Join(h.Set(e.Maybe, "count", 9), h.Set(e, "maybe", nil), h.Undo(), h.Undo()))
	Equal(t, e.Maybe.Count, 4)
}
