package text

import (
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
)

// A paragraph is text between two line ends, shaped but not yet broken into lines.
type paragraph struct {
	clusters    []cluster // in reading order
	glyphs      []glyph
	rightToLeft bool
	reordered   bool // some cluster's level is not 0
}

// A cluster is the least that can be put on a line: a letter with its marks, a
// ligature, a syllable or a box.
type cluster struct {
	advance    float64
	first, end int32 // its glyphs, from left to right
	piece      int32
	level      uint8 // of the bidirectional algorithm: odd is right to left
	space      bool  // it takes no room at the end of a wrapped line
	startsWord bool  // a line may break before it
}

type glyph struct {
	cut     *cut
	id      font.GID
	x, rise float32 // from the cluster's left edge, and up from the baseline
}

// A piece is the part of a span that lies in one paragraph.
type piece struct {
	*Span
	index int
	text  string
}

func (f *Face) shape(text string) *paragraph {
	return shapeParagraph([]piece{{Span: &Span{Face: f}, text: text}})
}

// paragraph returns text in the face, valid until the next call. Without
// wraps, the result need not say where words start.
func (f *Face) paragraph(text string, wraps bool) *paragraph {
	if !wraps && f.spell(text) {
		return &f.spelled
	}
	return f.cachedParagraph(text)
}

func (f *Face) cachedParagraph(text string) *paragraph {
	p := f.paragraphs.young[text]
	if p == nil {
		if p = f.paragraphs.old[text]; p == nil {
			p = f.shape(text)
		}
		f.paragraphs.put(text, p)
	}
	return p
}

// A paragraphCache keeps what was used since it last filled up.
type paragraphCache struct {
	young, old map[string]*paragraph
	bytes      int // of the young texts
}

func (c *paragraphCache) put(text string, p *paragraph) {
	const bytesKept = 32 << 10
	if c.young == nil || c.bytes >= bytesKept {
		*c = paragraphCache{young: map[string]*paragraph{}, old: c.young}
	}
	c.young[strings.Clone(text)] = p
	c.bytes += len(text)
}

// A letter is what a plain font makes of one rune, wherever it stands.
type letter struct {
	cluster
	glyph
	known, alone bool
}

// simple reports whether a rune goes from left to right and combines with nothing.
func simple(r rune) bool { return r >= ' ' && r < 0x7f || r >= 0xa0 && r < 0x250 && r != 0xad }

// spell puts text together letter by letter, which needs no shaper and no new
// memory. It fails for text whose letters may depend on each other.
func (f *Face) spell(text string) bool {
	if !f.recipe.cuts[0].plain {
		return false
	}
	p := &f.spelled
	p.clusters, p.glyphs = p.clusters[:0], p.glyphs[:0]
	for _, r := range text {
		if !simple(r) {
			return false
		}
		if int(r) >= len(f.letters) || !f.letters[r].known {
			f.learn(r)
		}
		l := &f.letters[r]
		if !l.alone {
			return false
		}
		c := l.cluster
		c.first, c.end = int32(len(p.glyphs)), int32(len(p.glyphs)+1)
		p.clusters, p.glyphs = append(p.clusters, c), append(p.glyphs, l.glyph)
	}
	return true
}

func (f *Face) learn(r rune) {
	if missing := int(r) + 1 - len(f.letters); missing > 0 {
		f.letters = slices.Grow(f.letters, missing)[:r+1]
	}
	f.letters[r].known = true
	if p := f.shape(string(r)); len(p.glyphs) == 1 && p.glyphs[0].cut == &f.recipe.cuts[0] {
		f.letters[r] = letter{p.clusters[0], p.glyphs[0], true, true}
	}
}
