package text

import (
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
)

// An Align says which point of a line of text lies at its position.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// EnumOptions makes an Align a property that files spell by name.
func (Align) EnumOptions() []string { return []string{"left", "center", "right"} }

// A Quad is one glyph: a rectangle of a page, and where it goes.
type Quad struct {
	Page             *ebiten.Image
	X, Y             float32
	Width, Height    float32
	SourceX, SourceY float32
	// Colored marks a glyph with colours of its own, such as an emoji.
	Colored bool
}

// A Layout is text turned into quads. The zero Layout is empty.
type Layout struct {
	text  string
	face  *Face
	align Align

	quads  []Quad
	bounds cells.Rect
}

// Set lays text out, unless the layout already holds just that. Lines end at
// "\n", and the top of the first is at y = 0.
func (l *Layout) Set(text string, face *Face, align Align) {
	if face == l.face && align == l.align && text == l.text {
		return
	}
	l.text, l.face, l.align, l.quads = text, face, align, l.quads[:0]
	var size cells.Vec2
	for line := range strings.Lines(text) {
		start := len(l.quads)
		var width float64
		l.quads, width = face.appendLine(l.quads, strings.TrimRight(line, "\r\n"))
		if left := align.offset(width); left != 0 || size.Y != 0 {
			for i := range l.quads[start:] {
				l.quads[start+i].X += float32(left)
				l.quads[start+i].Y += float32(size.Y)
			}
		}
		size = cells.V(max(size.X, width), size.Y+face.lineHeight)
	}
	l.bounds = cells.Rect{Position: cells.V(align.offset(size.X), 0), Size: size}
}

// offset is in whole pixels, which keeps glyphs sharp.
func (a Align) offset(width float64) float64 { return -math.Round(width * float64(a) / 2) }

// Quads returns the glyphs, which are valid until the next Set.
func (l *Layout) Quads() []Quad { return l.quads }

// Bounds returns the rectangle that the lines take. Ink may reach outside it.
func (l *Layout) Bounds() cells.Rect { return l.bounds }
