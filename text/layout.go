package text

import (
	"math"
	"slices"

	"github.com/tendon-engine/tendon/cells"
)

// An Align says which point of a line of text lies at its position.
type Align uint8

// The alignments. Start is Left, but for right-to-left paragraphs, whose lines
// end at the layout's width.
const (
	Left Align = iota
	Center
	Right
	Start
)

// EnumOptions makes an Align a property that files spell by name.
func (Align) EnumOptions() []string { return []string{"left", "center", "right", "start"} }

// An Overflow says what becomes of a line that is too wide.
type Overflow uint8

// Wrap breaks between words, and inside a word that fits no line. Ellipsis
// shortens the line.
const (
	Wrap Overflow = iota
	Ellipsis
)

// EnumOptions makes an Overflow a property that files spell by name.
func (Overflow) EnumOptions() []string { return []string{"wrap", "ellipsis"} }

// Options say how text is arranged in lines. Lengths are in pixels.
type Options struct {
	Align    Align
	Overflow Overflow
	// Width is that of the widest line allowed; 0 allows any.
	Width float64
	// MaxLines, unless 0, ends longer text with an ellipsis.
	MaxLines int
	// LineSpacing is added between lines, and may be negative.
	LineSpacing float64
}

// offset returns where a line starts, in whole pixels, which keeps glyphs sharp.
func (o *Options) offset(width float64, rightToLeft bool) float64 {
	switch {
	case o.Align == Center:
		return -math.Round(width / 2)
	case o.Align == Right:
		return -math.Round(width)
	case o.Align == Start && rightToLeft:
		return math.Floor(o.Width - width)
	}
	return 0
}

// A Span is text in one style, or room for a picture. One without a face is left out.
type Span struct {
	Text string
	Face *Face
	// Color, unless nil, replaces the colour that the layout is drawn in.
	Color *cells.Color
	// Box, unless zero, takes the place of Text, centred on the face's line.
	Box cells.Vec2
}

func (s *Span) isBox() bool { return s.Box != cells.Vec2{} }

// A Box is where a span's box came to lie.
type Box struct {
	Span int
	Rect cells.Rect
}

// A Layout is text arranged in lines, the same at any scale. The top of the
// first line is at y = 0. The zero Layout is empty.
type Layout struct {
	// What a steady frame reads comes first, to take few cache lines.
	first   Span
	spans   []Span
	options Options
	bounds  cells.Rect
	largest float64 // the size of the largest face in use
	fill    sheet

	outline sheet
	area    float64 // roughly what the glyphs cover
	glyphs  []placedGlyph
	boxes   []Box
	pieces  []piece
	visual  []cluster
}

type placedGlyph struct {
	cut         *cut
	x, baseline float64
	id          uint32
	span        int32
	rise        float32
}

// Set lays text out in lines that end at "\n", unless the layout already holds
// just that. A nil face empties the layout, which then holds no font.
func (l *Layout) Set(text string, face *Face, align Align) {
	l.Arrange(Options{Align: align}, Span{Text: text, Face: face})
}

// Arrange lays spans out one after the other, unless the layout already holds just that.
func (l *Layout) Arrange(options Options, spans ...Span) {
	if options == l.options && l.holds(spans) {
		return
	}
	l.options, l.spans = options, append(emptied(l.spans), spans...)
	if l.first = (Span{}); len(spans) > 0 {
		l.first = spans[0]
	}
	l.glyphs, l.boxes, l.bounds, l.largest, l.area = emptied(l.glyphs), l.boxes[:0], cells.Rect{}, 0, 0
	l.fill.reset()
	l.outline.reset()
	f := flow{Layout: l}
	f.addParagraphs()
}

func (l *Layout) holds(spans []Span) bool {
	return len(spans) == len(l.spans) && (len(spans) == 0 || spans[0] == l.first && slices.Equal(spans[1:], l.spans[1:]))
}

// Bounds returns the rectangle that the lines take. Ink may reach outside it.
func (l *Layout) Bounds() cells.Rect { return l.bounds }

// Boxes returns the boxes that are on the lines, valid until the layout changes.
func (l *Layout) Boxes() []Box { return l.boxes }

// emptied keeps a list's memory, but nothing that it pointed to.
func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}
