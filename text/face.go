package text

import (
	"math"

	ebitentext "github.com/hajimehoshi/ebiten/v2/text/v2"
)

// A Face is a font at one size. It can be given to a canvas, or to Ebitengine's
// text.Draw.
type Face struct {
	ebitentext.Face

	plain      bool
	lineHeight float64
	atlas      atlas
	glyphs     map[glyphKey]Quad
	letters    []*letter // by rune, for a plain font
	lines      generations[string, shapedLine]
	scratch    []ebitentext.LazyGlyph
}

// LineHeight returns the distance between the tops of two lines, in whole pixels.
func (f *Face) LineHeight() float64 { return f.lineHeight }

// faces caches one font's faces for as long as its typeface and axes stay the same.
type faces struct {
	typeface *typeface
	axes     []axis
	last     *Face
	lastSize float64
	bySize   generations[float64, *Face]
}

type axis struct {
	tag   string
	value float64
}

func (c *faces) matches(t *typeface, variations map[string]float64) bool {
	if t != c.typeface || len(variations) != len(c.axes) {
		return false
	}
	for _, axis := range c.axes {
		if value, ok := variations[axis.tag]; !ok || value != axis.value {
			return false
		}
	}
	return true
}

func (c *faces) at(t *typeface, variations map[string]float64, size float64) *Face {
	if !c.matches(t, variations) {
		*c = faces{typeface: t}
		for tag, value := range variations {
			c.axes = append(c.axes, axis{tag, value})
		}
	}
	if c.last != nil && c.lastSize == size {
		return c.last
	}
	c.lastSize = size
	if size = min(size, MaxSize); size < 1 || math.IsNaN(size) {
		size = 1
	}
	var ok bool
	if c.last, ok = c.bySize.get(size); !ok {
		const sizesKept = 32
		c.last = newFace(t, c.axes, size)
		c.bySize.put(size, c.last, sizesKept)
	}
	return c.last
}

func newFace(t *typeface, axes []axis, size float64) *Face {
	face := &ebitentext.GoTextFace{Source: t.source, Size: size}
	for _, axis := range axes {
		if tag, err := ebitentext.ParseTag(axis.tag); err == nil {
			face.SetVariation(tag, float32(axis.value))
		}
	}
	m := face.Metrics()
	return &Face{
		Face: face, plain: t.plain, lineHeight: math.Round(m.HAscent + m.HDescent + m.HLineGap),
		atlas: atlas{glyphSize: int(size)}, glyphs: map[glyphKey]Quad{},
	}
}

// generations is a cache that keeps what was used since it last filled up.
type generations[K comparable, V any] struct{ young, old map[K]V }

func (g *generations[K, V]) get(key K) (V, bool) {
	value, ok := g.young[key]
	if !ok {
		if value, ok = g.old[key]; ok {
			g.young[key] = value
		}
	}
	return value, ok
}

func (g *generations[K, V]) put(key K, value V, limit int) {
	if g.young == nil || len(g.young) >= limit {
		g.young, g.old = map[K]V{}, g.young
	}
	g.young[key] = value
}
