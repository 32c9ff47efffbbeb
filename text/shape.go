package text

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

const (
	// Pens move in 64ths of a pixel.
	subpixels = 64
	// Some text takes the libraries quadratic time, so they get this many runes at most.
	longestStretch = 1024

	zeroWidthSpace = '\u200b'
	boxCharacter   = "\ufffc"
)

// A shaper turns the pieces of one paragraph into clusters.
type shaper struct {
	paragraph
	pieces     []piece
	runes      []rune
	owners     []int32 // each rune's piece
	wordStarts []bool
	splitter   shaping.Segmenter
}

func shapeParagraph(pieces []piece) *paragraph {
	s := shaper{pieces: pieces}
	for i, p := range pieces {
		for _, r := range p.text {
			s.runes, s.owners = append(s.runes, printable(r)), append(s.owners, int32(i))
		}
	}
	s.wordStarts = make([]bool, len(s.runes))
	s.rightToLeft, s.reordered = directionOf(s.runes)
	for start := 0; start < len(s.runes); {
		end := start + stretchLength(s.runes[start:])
		s.findWords(start, end)
		s.addStretch(start, end)
		start = end
	}
	result := s.paragraph
	return &result
}

func printable(r rune) rune {
	switch {
	case r == '\t':
		return ' '
	case unicode.IsControl(r):
		return zeroWidthSpace
	}
	return r
}

// stretchLength ends a stretch after a space, if there is one in its second half.
func stretchLength(runes []rune) int {
	if len(runes) <= longestStretch {
		return len(runes)
	}
	for length := longestStretch; length > longestStretch/2; length-- {
		if runes[length-1] == ' ' {
			return length
		}
	}
	return longestStretch
}

func (s *shaper) findWords(start, end int) {
	const context = 16
	from := max(start-context, 0)
	var words segmenter.Segmenter
	words.Init(s.runes[from:end])
	for lines := words.LineIterator(); lines.Next(); {
		if at := from + lines.Line().Offset; at >= start {
			s.wordStarts[at] = true
		}
	}
}

// addStretch shapes each run of one level and one face. Colours do not end a
// run, so letters join and kern across them.
func (s *shaper) addStretch(start, end int) {
	levels := make([]uint8, end-start)
	if s.reordered {
		resolveLevels(levels, s.runes[start:end], s.rightToLeft)
	}
	for from, to := start, start; from < end; from = to {
		first, level := s.pieces[s.owners[from]], levels[from-start]
		if to++; first.isBox() {
			s.clusters = append(s.clusters, cluster{advance: first.Box.X, piece: s.owners[from], level: level, startsWord: s.wordStarts[from]})
			continue
		}
		for to < end && levels[to-start] == level && s.pieces[s.owners[to]].Face == first.Face && !s.pieces[s.owners[to]].isBox() {
			to++
		}
		s.addRun(from, to, first.Face, level)
	}
}

// addRun shapes each part of a run that has one script and one font.
func (s *shaper) addRun(start, end int, face *Face, level uint8) {
	direction := di.DirectionLTR
	if level%2 == 1 {
		direction = di.DirectionRTL
	}
	fonts := chooser{cuts: face.recipe.cuts}
	whole := shaping.Input{Text: s.runes, RunStart: start, RunEnd: end, Direction: direction, Size: toFixed(face.size), Language: "und"}
	for _, part := range s.splitter.Split(whole, &fonts) {
		c := fonts.cutOf(part.Face)
		part.Direction = direction // the splitter judged it again, without the rest of the paragraph
		for glyphs := c.shape(part); len(glyphs) > 0; {
			var next []shaping.Glyph
			if direction == di.DirectionRTL {
				at := len(glyphs) - glyphs[len(glyphs)-1].GlyphsCount()
				glyphs, next = glyphs[:at], glyphs[at:]
			} else {
				next, glyphs = glyphs[:glyphs[0].GlyphsCount()], glyphs[glyphs[0].GlyphsCount():]
			}
			s.addCluster(next, c, face.recipe.spacing, level)
		}
	}
}

func (c *cut) shape(part shaping.Input) []shaping.Glyph {
	defer c.survive()
	part.Face, part.FontFeatures = c.tuned(), c.features
	return c.shaper.ShapeNoExtents(part).Glyphs
}

func (s *shaper) addCluster(glyphs []shaping.Glyph, c *cut, extra spacing, level uint8) {
	const longestSample = 16
	at := glyphs[0].TextIndex()
	r := s.runes[at]
	added := cluster{first: int32(len(s.glyphs)), piece: s.owners[at], level: level, startsWord: s.wordStarts[at]}
	for _, g := range glyphs {
		if _, known := c.samples[g.GlyphID]; !known {
			c.samples[g.GlyphID] = string(s.runes[at : at+min(max(g.RunesCount(), 1), longestSample, len(s.runes)-at)])
		}
		s.glyphs = append(s.glyphs, glyph{c, g.GlyphID, float32(added.advance + fromFixed(g.XOffset)), float32(fromFixed(g.YOffset))})
		added.advance += fromFixed(g.Advance)
	}
	if added.advance != 0 {
		added.advance += extra.glyph
	}
	if unicode.Is(unicode.Zs, r) {
		added.advance += extra.space
		added.space = r != '\u00a0' && r != '\u2007' && r != '\u202f' // these join their neighbours
	}
	added.end = int32(len(s.glyphs))
	s.clusters = append(s.clusters, added)
}

// A chooser gives each rune the first font that has it, but keeps a mark in
// the font of its letter.
type chooser struct {
	cuts []cut
	last int
}

// ResolveFace implements [shaping.Fontmap].
func (c *chooser) ResolveFace(r rune) *font.Face {
	if len(c.cuts) > 1 && (!unicode.IsMark(r) || !c.cuts[c.last].has(r)) {
		c.last = max(firstWith(c.cuts, r), 0)
	}
	return c.cuts[c.last].face()
}

// firstWith returns the index of the first cut that has a rune, or -1.
func firstWith(cuts []cut, r rune) int {
	return slices.IndexFunc(cuts, func(c cut) bool { return c.has(r) })
}

func (c *chooser) cutOf(chosen *font.Face) *cut {
	return &c.cuts[max(slices.IndexFunc(c.cuts, func(each cut) bool { return each.tables == chosen }), 0)]
}

func toFixed(pixels float64) fixed.Int26_6   { return fixed.Int26_6(pixels * subpixels) }
func fromFixed(length fixed.Int26_6) float64 { return float64(length) / subpixels }
