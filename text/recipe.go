package text

import (
	"cmp"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
)

const (
	tagLength      = 4
	longestLineage = 16
	mostFallbacks  = 64
)

// A lineage is a font's variations, from the font itself down to its file.
// One that goes in a circle is cut short, and has no file.
type lineage struct {
	chain [longestLineage]*FontVariation
	count int
	file  *FontFile
}

func lineageOf(f Font) (l lineage) {
	for f != nil {
		var v *FontVariation
		if l.file, v = f.either(); v == nil || l.count == longestLineage || slices.Contains(l.variations(), v) {
			break
		}
		l.chain[l.count], f = v, v.Font
		l.count++
	}
	return l
}

func (l *lineage) variations() []*FontVariation { return l.chain[:l.count] }

// typeface passes over an index that a reload has left outside the collection.
func (l *lineage) typeface() *typeface {
	collection := l.file.collection()
	for _, v := range l.variations() {
		if v.FaceIndex > 0 && v.FaceIndex < len(collection) {
			return collection[v.FaceIndex]
		}
	}
	return collection[0]
}

// A recipe is all that decides how a font looks, at one moment.
type recipe struct {
	cuts    []cut // the font's own, then its fallbacks
	spacing spacing
	seen    []Font
}

type spacing struct{ glyph, space, top, bottom float64 }

// read makes r the recipe of a font. It reuses r's memory.
func (r *recipe) read(f Font) {
	r.cuts, r.spacing = r.cuts[:0], spacing{}
	r.add(f)
	clear(r.seen)
	r.seen = r.seen[:0]
}

func (r *recipe) add(f Font) {
	if f == nil || len(r.seen) > mostFallbacks || slices.Contains(r.seen, f) {
		return
	}
	r.seen = append(r.seen, f)
	l := lineageOf(f)
	if t := l.typeface(); !slices.ContainsFunc(r.cuts, func(c cut) bool { return c.typeface == t }) {
		r.cuts = slices.Grow(r.cuts, 1)[:len(r.cuts)+1]
		r.cuts[len(r.cuts)-1].read(t, l.variations())
	}
	if len(r.seen) == 1 {
		for _, v := range l.variations() {
			r.spacing.add(v)
		}
	}
	for _, v := range l.variations() {
		for _, fallback := range v.Fallbacks {
			r.add(fallback)
		}
	}
}

func (s *spacing) add(v *FontVariation) {
	if finite(v.SpacingGlyph + v.SpacingSpace + v.SpacingTop + v.SpacingBottom) {
		*s = spacing{s.glyph + v.SpacingGlyph, s.space + v.SpacingSpace, s.top + v.SpacingTop, s.bottom + v.SpacingBottom}
	}
}

// read takes each tag's value from the first variation that has it.
func (c *cut) read(t *typeface, variations []*FontVariation) {
	c.typeface, c.variations, c.features = t, c.variations[:0], c.features[:0]
	for _, v := range variations {
		for tag, value := range v.Variations {
			if len(tag) == tagLength && finite(value) {
				c.variations = insertNew(c.variations, font.Variation{Tag: opentype.MustNewTag(tag), Value: float32(value)},
					func(a, b font.Variation) int { return cmp.Compare(a.Tag, b.Tag) })
			}
		}
		for tag, value := range v.Features {
			if len(tag) == tagLength {
				c.features = insertNew(c.features, shaping.FontFeature{Tag: opentype.MustNewTag(tag), Value: uint32(value)},
					func(a, b shaping.FontFeature) int { return cmp.Compare(a.Tag, b.Tag) })
			}
		}
	}
}

// insertNew adds a value to a sorted list, unless one compares as equal.
func insertNew[T any](sorted []T, value T, compare func(a, b T) int) []T {
	if at, found := slices.BinarySearchFunc(sorted, value, compare); !found {
		return slices.Insert(sorted, at, value)
	}
	return sorted
}

func (r *recipe) equal(other *recipe) bool {
	return r.spacing == other.spacing && slices.EqualFunc(r.cuts, other.cuts, func(a, b cut) bool {
		return a.typeface == b.typeface && slices.Equal(a.variations, b.variations) && slices.Equal(a.features, b.features)
	})
}
