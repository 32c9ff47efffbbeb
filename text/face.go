package text

import (
	"fmt"
	"maps"
	"math"
	"unique"
	"weak"

	ebitentext "github.com/hajimehoshi/ebiten/v2/text/v2"
)

// A Face is a font at one size. It can be given to a canvas, or to Ebitengine's
// text.Draw, which knows nothing of spacing between glyphs.
type Face struct {
	ebitentext.Face

	recipe     *recipe
	size       float64
	metrics    ebitentext.Metrics
	lineHeight float64

	letters    []letter // by rune, for a plain font
	spelled    paragraph
	paragraphs paragraphCache
	scales     scaleHistory
}

func newFace(r *recipe, size float64) *Face {
	f := &Face{recipe: r, size: size}
	all := make([]ebitentext.Face, len(r.cuts))
	var ascent, descent, gap float64
	for i := range r.cuts {
		all[i] = r.cuts[i].ebitenFace(size)
		a, d, g := r.cuts[i].extents(size)
		ascent, descent, gap = max(ascent, a), max(descent, d), max(gap, g)
	}
	if f.Face = all[0]; len(all) > 1 {
		f.Face, _ = ebitentext.NewMultiFace(all...) // it refuses only faces whose directions differ
	}
	f.metrics = f.Face.Metrics()
	f.metrics.HAscent, f.metrics.HDescent, f.metrics.HLineGap = ascent+r.spacing.top, descent+r.spacing.bottom, gap
	f.lineHeight = max(math.Round(f.metrics.HAscent+f.metrics.HDescent+gap), 0)
	return f
}

// Metrics returns the face's metrics. The ascent, descent and line gap follow
// its axes and spacing, and leave room for its fallbacks.
func (f *Face) Metrics() ebitentext.Metrics { return f.metrics }

// LineHeight returns the distance between the tops of two lines, in whole pixels.
func (f *Face) LineHeight() float64 { return f.lineHeight }

// Has reports whether the font or one of its fallbacks has a glyph for a rune.
func (f *Face) Has(r rune) bool { return firstWith(f.recipe.cuts, r) >= 0 }

const sizesKept = 32

// faces gives one recipe's face of each size: the same one while anything holds
// it, or while it is among the newest.
type faces struct {
	recipe  *recipe
	last    *Face
	bySize  map[float64]weak.Pointer[Face]
	newest  [sizesKept]*Face
	made    int
	pruneAt int
}

// restart forgets all faces, and takes a recipe that nothing will change.
func (c *faces) restart(r recipe) {
	for i := range r.cuts {
		r.cuts[i].look = unique.Make(fmt.Sprint(r.cuts[i].variations))
	}
	*c = faces{recipe: &r, bySize: map[float64]weak.Pointer[Face]{}}
}

func (c *faces) at(size float64) *Face {
	if c.last != nil && c.last.size == size {
		return c.last
	}
	if size = min(size, MaxSize); size < 1 || math.IsNaN(size) {
		size = 1
	}
	if c.last = c.bySize[size].Value(); c.last != nil {
		return c.last
	}
	if len(c.bySize) >= c.pruneAt {
		maps.DeleteFunc(c.bySize, func(_ float64, face weak.Pointer[Face]) bool { return face.Value() == nil })
		c.pruneAt = 2*len(c.bySize) + sizesKept
	}
	c.last = newFace(c.recipe, size)
	c.bySize[size], c.newest[c.made%sizesKept] = weak.Make(c.last), c.last
	c.made++
	return c.last
}
