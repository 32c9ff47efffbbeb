package text_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font/opentype"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/text"
)

const variation = "_class='FontVariation'\n"

func TestEveryPropertyOfAVariationIsSavedAndLoaded(t *testing.T) {
	p := NewProject(t, Files{"dots.ttf": dots(t)})
	saved := &text.FontVariation{
		Font:     &text.FontVariation{Font: Load[text.Font](p, "dots.ttf"), Variations: map[string]float64{"wght": 800}},
		Features: map[string]int{"liga": 0}, SpacingGlyph: 1, SpacingSpace: 2, SpacingTop: 3, SpacingBottom: 4,
		Fallbacks: []text.Font{Load[text.Font](p, "builtin/fonts/bold.ttf")},
	}
	Check(t, p.SaveAs(saved, "a.resource"))
	loaded := Load[*text.FontVariation](p.Reopen(), "a.resource")
	Equal(t, fmt.Sprint(loaded.Features, loaded.SpacingBottom), "map[liga:0] 4")
	Equal(t, same(batched(t, "A &\nB", loaded.At(30)), batched(t, "A &\nB", saved.At(30))), true)
}

func TestBadVariationsSayWhatTheFontHas(t *testing.T) {
	for content, message := range map[string]string{
		"base={_file='dots.ttf'}\nvariations={wdth=1}":       `no axis "wdth"; it has "wght" (100 to 900)`,
		"variations={slnt=1}\nbase={_file='inner.resource'}": `no axis "slnt"; it has "wght"`,
		"variations={wght=1}":                                "it has none",
		"base={_file='dots.ttf'}\nvariations={wght=nan}":     "finite",
		"face_index=1":                 "no font 1",
		"features={ligatures=1}":       "four-letter",
		"features={liga=-1}":           "from 0 to 255",
		"spacing_space=1e9":            "1024",
		"base={_file='a.resource'}":    "circle",
		"base={_file='back.resource'}": "circle",
	} {
		p := NewProject(t, Files{
			"dots.ttf": dots(t), "a.resource": variation + content,
			"inner.resource": variation + "base={_file='dots.ttf'}", "back.resource": variation + "base={_file='a.resource'}",
		})
		_, err := resource.Load[text.Font](p.Session, "a.resource")
		Fails(t, err, ".resource:", message)
	}
}

func TestCirclesMadeInGoAreHarmless(t *testing.T) {
	a, b := &text.FontVariation{}, &text.FontVariation{}
	a.Font, b.Font, a.Fallbacks, b.Fallbacks = b, a, []text.Font{a, b, nil}, []text.Font{b, a, (*text.FontFile)(nil)}
	Equal(t, width("Round", a.At(20)), width("Round", text.Default().At(20)))
}

func TestAVariationOfAVariationOverridesAxesAndAddsSpacing(t *testing.T) {
	file := parsed(t, dots(t))
	inner := &text.FontVariation{Font: file, Variations: map[string]float64{"wght": 100}, SpacingGlyph: 2}
	outer := &text.FontVariation{Font: inner, SpacingGlyph: 1}
	flat := &text.FontVariation{Font: file, Variations: map[string]float64{"wght": 100}, SpacingGlyph: 3}
	alike := func() bool { return same(batched(t, "AB", outer.At(40)), batched(t, "AB", flat.At(40))) }
	Equal(t, alike(), true)
	outer.Variations = map[string]float64{"wght": 900}
	Equal(t, alike(), false)
	flat.Variations["wght"] = 900
	Equal(t, alike(), true)
}

func TestAReloadThatTakesAnAxisAwayDrawsTheNewFont(t *testing.T) {
	p := NewProject(t, Files{"f.ttf": dots(t), "a.resource": variation + "base={_file='f.ttf'}\nvariations={wght=900}"}).Watched()
	font := Load[text.Font](p, "a.resource")
	before := font.At(20)
	p.Write("f.ttf", corpusFont(t, "Cantarell-Regular.otf"))
	p.Await("the reload", func() bool { return font.At(20) != before })
	Equal(t, same(batched(t, "Plain", font.At(20)), batched(t, "Plain", Load[text.Font](p, "f.ttf").At(20))), true)
}

func TestSpacingWidensTextAndLines(t *testing.T) {
	plain := text.Default().At(20)
	spaced := (&text.FontVariation{SpacingGlyph: 2, SpacingSpace: 5, SpacingTop: 3, SpacingBottom: 4}).At(20)
	Equal(t, width("ab c", spaced), width("ab c", plain)+4*2+5)
	Equal(t, spaced.LineHeight(), plain.LineHeight()+7)
	Equal(t, spaced.Metrics().HAscent, plain.Metrics().HAscent+3)
}

func TestFeaturesChangeGlyphs(t *testing.T) {
	inter := parsed(t, corpusFont(t, "Inter.var.ttf"))
	tabular := (&text.FontVariation{Font: inter, Features: map[string]int{"tnum": 1}}).At(20)
	Equal(t, width("111", inter.At(20)) < width("000", inter.At(20)), true)
	Equal(t, width("111", tabular), width("000", tabular))
	samePixelsAsEbitengine(t, "1 -> 10", tabular)
}

func TestAFaceIndexPicksAFontOfACollection(t *testing.T) {
	p := NewProject(t, Files{"all.ttc": corpusFont(t, "NotoSansHebrew.ttc"), "a.resource": variation + "base={_file='all.ttc'}\nface_index=1"})
	second := Load[text.Font](p, "a.resource").At(30)
	samePixelsAsEbitengine(t, "שלום", second)
	Equal(t, same(batched(t, "שלום", second), batched(t, "שלום", Load[text.Font](p, "all.ttc").At(30))), false)
}

func TestFallbacksDrawWhatTheFontLacks(t *testing.T) {
	file := parsed(t, dots(t))
	face := (&text.FontVariation{Font: file, Fallbacks: []text.Font{text.Default()}}).At(30)
	Equal(t, [2]bool{file.At(30).Has('&'), face.Has('&')}, [2]bool{false, true})
	Equal(t, width("A&", face), width("A", file.At(30))+width("&", text.Default().At(30)))
	samePixelsAsEbitengine(t, "A&B", face)
}

// withRisingAscent adds an MVAR table to a font with one axis, by which its
// ascent grows by 250 units towards the end of the axis.
func withRisingAscent(t *testing.T, font string) string {
	loader, err := opentype.NewLoader(bytes.NewReader([]byte(font)))
	Check(t, err)
	const one = 1 << 14
	mvar, err := binary.Append(nil, binary.BigEndian, []uint16{
		1, 0, 0, 8, 1, 20, // the header
		'h'<<8 | 'a', 's'<<8 | 'c', 0, 0, // one record
		1, 0, 12, 1, 0, 22, // the store
		1, 1, 0, one, one, // its region
		1, 1, 1, 0, 250, // its delta
	})
	Check(t, err)
	tables := []opentype.Table{{Tag: opentype.MustNewTag("MVAR"), Content: mvar}}
	for _, tag := range loader.Tables() {
		content, err := loader.RawTable(tag)
		Check(t, err)
		tables = append(tables, opentype.Table{Tag: tag, Content: content})
	}
	slices.SortFunc(tables, func(a, b opentype.Table) int { return cmp.Compare(a.Tag, b.Tag) })
	return string(opentype.WriteTTF(tables))
}

func TestLineMetricsFollowTheAxes(t *testing.T) {
	file := parsed(t, withRisingAscent(t, dots(t)))
	heavy := (&text.FontVariation{Font: file, Variations: map[string]float64{"wght": 900}}).At(40)
	if regular := file.At(40); heavy.LineHeight() < regular.LineHeight()+4 || regular.LineHeight() != parsed(t, dots(t)).At(40).LineHeight() {
		t.Fatalf("lines of %v and %v pixels", regular.LineHeight(), heavy.LineHeight())
	}
	samePixelsAsEbitengine(t, "A\nB", heavy)
}
