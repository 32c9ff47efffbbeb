package text

import (
	"log/slog"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	ebitentext "github.com/hajimehoshi/ebiten/v2/text/v2"
)

// Ebitengine shapes and rasterises every glyph, so batched text has its pixels.
// A face remembers the results, and needs it again only for what is new.

// A pen moves in 64ths of a pixel, and a glyph has up to eight images, one for
// each phase within a pixel.
const (
	subpixels = 64
	phases    = 8
)

func phaseOf(pen int) int { return pen & (subpixels - 1) / (subpixels / phases) }

type glyphKey struct {
	id    uint32
	phase int
}

// A letter is what a plain font makes of one rune, wherever it stands.
type letter struct {
	advance int
	seen    [phases]bool
	quads   [phases]Quad // from the whole pixel at or before the pen
}

// simple reports whether a rune is one glyph, from left to right, that combines
// with nothing.
func simple(r rune) bool { return r >= ' ' && r < 0x7f || r >= 0xa0 && r < 0x250 && r != 0xad }

// A shapedLine is a line's quads and its width.
type shapedLine struct {
	quads []Quad
	width float64
}

func (f *Face) appendLine(quads []Quad, line string) ([]Quad, float64) {
	if f.plain {
		if all, width, ok := f.appendLetters(quads, line); ok {
			return all, width
		}
	}
	shaped, ok := f.lines.get(line)
	if !ok {
		const linesKept = 512
		shaped = f.shape(line)
		f.lines.put(strings.Clone(line), shaped, linesKept)
	}
	return append(quads, shaped.quads...), shaped.width
}

// appendLetters fails if the line has a letter that the face has not yet seen
// at that phase.
func (f *Face) appendLetters(quads []Quad, line string) ([]Quad, float64, bool) {
	pen := 0
	for _, r := range line {
		phase := phaseOf(pen)
		if int(r) >= len(f.letters) || f.letters[r] == nil || !f.letters[r].seen[phase] {
			return nil, 0, false
		}
		l := f.letters[r]
		if l.quads[phase].Page != nil {
			quads = append(quads, l.quads[phase])
			quads[len(quads)-1].X += float32(pen / subpixels)
		}
		pen += l.advance
	}
	return quads, float64(pen) / subpixels, true
}

func (f *Face) shape(line string) (shaped shapedLine) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("the font is damaged, and cannot draw this text", "text", line, "cause", cause)
		}
	}()
	f.scratch = ebitentext.AppendLazyGlyphs(f.scratch[:0], line, f.Face, nil)
	defer clear(f.scratch)
	learns := f.plain && len(f.scratch) == utf8.RuneCountInString(line) &&
		!strings.ContainsFunc(line, func(r rune) bool { return !simple(r) })
	shaped.quads = make([]Quad, 0, len(f.scratch))
	for i := range f.scratch {
		g := &f.scratch[i]
		pen := int(math.Round((g.OriginX + g.OriginOffsetX) * subpixels))
		quad := f.quad(g, phaseOf(pen))
		if quad.Page != nil {
			shaped.quads = append(shaped.quads, quad)
		}
		shaped.width += g.AdvanceX
		if learns {
			r, _ := utf8.DecodeRuneInString(line[g.StartIndexInBytes:])
			f.learn(r, pen, quad, g.AdvanceX)
		}
	}
	return shaped
}

func (f *Face) learn(r rune, pen int, quad Quad, advance float64) {
	if missing := int(r) + 1 - len(f.letters); missing > 0 {
		f.letters = slices.Grow(f.letters, missing)[:r+1]
	}
	if f.letters[r] == nil {
		f.letters[r] = &letter{advance: int(math.Round(advance * subpixels))}
	}
	quad.X -= float32(pen / subpixels)
	f.letters[r].seen[phaseOf(pen)], f.letters[r].quads[phaseOf(pen)] = true, quad
}

// quad places a glyph, and copies its image into the atlas the first time.
func (f *Face) quad(g *ebitentext.LazyGlyph, phase int) Quad {
	key := glyphKey{g.GID, phase}
	quad, known := f.glyphs[key]
	if size := g.ImageBounds.Size(); !known && size.X > 0 && max(size.X, size.Y) < maxPageSide {
		if image := g.Image(); image != nil {
			page, at := f.atlas.add(image)
			size = image.Bounds().Size()
			quad = Quad{
				Page: page, Width: float32(size.X), Height: float32(size.Y),
				SourceX: float32(at.X), SourceY: float32(at.Y), Colored: g.Colored(),
			}
		}
		f.glyphs[key] = quad
	}
	quad.X, quad.Y = float32(g.ImageBounds.Min.X), float32(g.ImageBounds.Min.Y)
	return quad
}
