package text

import (
	"log/slog"
	"slices"
	"unique"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	ebitentext "github.com/hajimehoshi/ebiten/v2/text/v2"
)

// A typeface is one parsed font, with the glyph images of all its sizes and variations.
type typeface struct {
	source *ebitentext.GoTextFaceSource
	parsed *font.Font
	// plain means that no glyph depends on its neighbours.
	plain bool

	// The shaper keeps the first font.Face that it meets of a font, so all
	// variations take turns with one.
	tables  *font.Face
	axes    []font.Variation // what tables is set to
	shaper  shaping.HarfbuzzShaper
	samples map[font.GID]string // a text that has each glyph shaped so far
	atlas   atlas
	damaged bool
}

func newTypeface(source *ebitentext.GoTextFaceSource) *typeface {
	f := source.UnsafeInternal().(*font.Face).Font
	return &typeface{
		source: source, parsed: f, samples: map[font.GID]string{},
		plain: len(f.GSUB.Lookups)+len(f.GPOS.Lookups)+len(f.Kern)+len(f.Kerx)+len(f.Morx) == 0 && f.Trak.IsEmpty(),
	}
}

// survive, when deferred, turns a panic over a damaged table into one error in the log.
func (t *typeface) survive() {
	if cause := recover(); cause != nil && !t.damaged {
		t.damaged = true
		slog.Error("a font is damaged, and cannot draw some text", "family", t.source.Metadata().Family, "cause", cause)
	}
}

// face makes the tables on first use, as most fonts of a collection are never drawn.
func (t *typeface) face() *font.Face {
	if t.tables == nil {
		t.tables = font.NewFace(t.parsed)
	}
	return t.tables
}

func (t *typeface) has(r rune) bool {
	defer t.survive()
	_, found := t.parsed.NominalGlyph(r)
	return found
}

// A cut is a typeface with its axes and features chosen, both in the order of their tags.
type cut struct {
	*typeface
	variations []font.Variation
	features   []shaping.FontFeature
	look       unique.Handle[string] // the same for cuts whose glyphs have the same outlines
}

// tuned returns the font's tables, set to the cut's axes until another cut asks.
func (c *cut) tuned() *font.Face {
	if !slices.Equal(c.axes, c.variations) {
		c.face().SetVariations(c.variations)
		c.axes = c.variations
		if len(c.parsed.GSUB.FeatureVariations)+len(c.parsed.GPOS.FeatureVariations) > 0 {
			c.shaper = shaping.HarfbuzzShaper{} // it would reuse the lookups that it chose for other axes
		}
	}
	return c.face()
}

// ebitenFace returns the cut as Ebitengine draws it.
func (c *cut) ebitenFace(size float64) *ebitentext.GoTextFace {
	face := &ebitentext.GoTextFace{Source: c.source, Size: size}
	for _, v := range c.variations {
		face.SetVariation(ebitentext.Tag(v.Tag), v.Value)
	}
	for _, f := range c.features {
		face.SetFeature(ebitentext.Tag(f.Tag), f.Value)
	}
	return face
}

// extents returns the line metrics in pixels. Unlike Ebitengine's, they follow the axes.
func (c *cut) extents(size float64) (ascent, descent, gap float64) {
	defer c.survive()
	// With no variation at all, the library adds every axis's full change. A
	// variation of no axis puts them all at their defaults.
	tables := font.Face{Font: c.parsed}
	tables.SetVariations(append(slices.Clip(c.variations), font.Variation{}))
	e, _ := tables.FontHExtents()
	scale := size / float64(c.parsed.Upem())
	return float64(e.Ascender) * scale, float64(-e.Descender) * scale, float64(e.LineGap) * scale
}
