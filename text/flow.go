package text

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/tendon-engine/tendon/cells"
)

// A flow fills a layout with lines.
type flow struct {
	*Layout
	span, offset int // what is read next
	lines        int
	top          float64 // of the next line
}

func (f *flow) addParagraphs() {
	limit := math.Inf(1)
	if f.options.Width > 0 {
		limit = f.options.Width
	}
	wraps := f.options.Width > 0 && f.options.Overflow == Wrap
	for f.more() && !f.full(0) {
		f.readParagraph()
		if first := f.pieces[0]; len(f.pieces) == 1 && !first.isBox() {
			f.addLines(first.Face.paragraph(first.text, wraps), limit, wraps)
		} else {
			f.addLines(shapeParagraph(f.pieces), limit, wraps)
		}
		f.pieces = emptied(f.pieces)
	}
}

// full reports whether no line may follow once some more are added.
func (f *flow) full(added int) bool {
	return f.options.MaxLines > 0 && f.lines+added >= f.options.MaxLines
}

// unread returns the rest of the current span.
func (f *flow) unread() string {
	switch s := &f.spans[f.span]; {
	case s.Face == nil:
		return ""
	case s.isBox():
		return boxCharacter[f.offset:]
	default:
		return s.Text[f.offset:]
	}
}

// more moves on to a span with something unread, if there is one.
func (f *flow) more() bool {
	for f.span < len(f.spans) && f.unread() == "" {
		f.span, f.offset = f.span+1, 0
	}
	return f.span < len(f.spans)
}

func endsParagraph(r rune) bool {
	return r >= '\n' && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

func (f *flow) readParagraph() {
	for ending := 0; ending == 0 && f.more(); {
		text := f.unread()
		if end := strings.IndexFunc(text, endsParagraph); end >= 0 {
			if _, ending = utf8.DecodeRuneInString(text[end:]); strings.HasPrefix(text[end:], "\r\n") {
				ending++
			}
			text = text[:end]
		}
		f.pieces = append(f.pieces, piece{&f.spans[f.span], f.span, text})
		f.offset += len(text) + ending
	}
}

func (f *flow) addLines(p *paragraph, limit float64, wraps bool) {
	for rest := p.clusters; ; {
		count := fitting(rest, limit)
		if last := f.full(1); count < len(rest) && (last || !wraps) || last && f.more() {
			f.addShortened(p, rest, count, limit)
			return
		}
		count = breakPoint(rest, count)
		line := rest[:count]
		if f.options.Width > 0 {
			line = withoutTrailingSpace(line)
		}
		f.addLine(p, line, suffix{})
		if rest = rest[count:]; len(rest) == 0 {
			return
		}
	}
}

// fitting returns how many clusters fit a width, with spaces hanging past it.
func fitting(clusters []cluster, width float64) int {
	for i := range clusters {
		if width -= clusters[i].advance; width < 0 && !clusters[i].space {
			return i
		}
	}
	return len(clusters)
}

// breakPoint returns how many clusters a wrapped line takes, when some fit.
func breakPoint(clusters []cluster, fit int) int {
	if fit == len(clusters) {
		return fit
	}
	for count := fit; count > 0; count-- {
		if clusters[count].startsWord {
			return count
		}
	}
	count := max(fit, 1)
	for count < len(clusters) && clusters[count].space {
		count++
	}
	return count
}

func withoutTrailingSpace(line []cluster) []cluster {
	for len(line) > 0 && line[len(line)-1].space {
		line = line[:len(line)-1]
	}
	return line
}

func widthOf(clusters []cluster) (width float64) {
	for i := range clusters {
		width += clusters[i].advance
	}
	return width
}

// A suffix ends a line on the side where its paragraph ends, in a piece's style.
type suffix struct {
	paragraph
	piece piece
}

func (f *flow) addShortened(p *paragraph, rest []cluster, fit int, limit float64) {
	dots := suffix{piece: f.pieces[0]}
	if len(rest) > 0 {
		dots.piece = f.pieces[rest[max(fit-1, 0)].piece]
	}
	dots.paragraph = *dots.piece.Face.ellipsis()
	f.addLine(p, withoutTrailingSpace(rest[:fitting(rest, limit-widthOf(dots.clusters))]), dots)
}

func (f *Face) ellipsis() *paragraph {
	if f.Has('…') {
		return f.cachedParagraph("…")
	}
	return f.cachedParagraph("...")
}

// extent returns how far a span reaches above and below the baseline.
func (s *Span) extent() (above, below float64) {
	above, below = s.Face.metrics.HAscent, s.Face.lineHeight-s.Face.metrics.HAscent
	excess := max(s.Box.Y-s.Face.lineHeight, 0) / 2
	return above + excess, below + excess
}

// extent returns how far a line reaches above and below its baseline.
func (f *flow) extent(line []cluster, end *suffix) (above, below float64) {
	first := f.pieces[0]
	if end.piece.Span != nil && !end.piece.isBox() {
		first = end.piece
	} else if len(line) > 0 {
		first = f.pieces[line[0].piece]
	}
	above, below = first.extent()
	for i := range line {
		if i == 0 || line[i].piece != line[i-1].piece {
			a, b := f.pieces[line[i].piece].extent()
			above, below = max(above, a), max(below, b)
		}
	}
	return above, below
}

func (f *flow) addLine(p *paragraph, line []cluster, end suffix) {
	above, below := f.extent(line, &end)
	width, height := widthOf(line)+widthOf(end.clusters), math.Round(above+below)
	left := f.options.offset(width, p.rightToLeft)
	pen := cells.V(left, f.top+math.Floor(above*subpixels)/subpixels)
	if p.reordered {
		f.visual = append(f.visual[:0], line...)
		line = f.visual
		reorder(line)
	}
	if p.rightToLeft {
		pen = f.placeSuffix(&end, pen)
	}
	for i := range line {
		c, owner := &line[i], &f.pieces[line[i].piece]
		if owner.isBox() {
			top := math.Round(pen.Y - owner.Face.metrics.HAscent + (owner.Face.lineHeight-owner.Box.Y)/2)
			f.boxes = append(f.boxes, Box{owner.index, cells.Rect{Position: cells.V(math.Round(pen.X), top), Size: owner.Box}})
		}
		pen = f.place(p, c, owner, pen)
	}
	if !p.rightToLeft {
		f.placeSuffix(&end, pen)
	}
	right := left + width
	if f.lines > 0 {
		left, right = min(left, f.bounds.Position.X), max(right, f.bounds.End().X)
	}
	f.bounds = cells.R(left, 0, right-left, max(f.bounds.Size.Y, f.top+height))
	f.top += max(height+f.options.LineSpacing, 0)
	f.lines++
}

func (f *flow) placeSuffix(end *suffix, pen cells.Vec2) cells.Vec2 {
	for i := range end.clusters {
		pen = f.place(&end.paragraph, &end.clusters[i], &end.piece, pen)
	}
	return pen
}

// place adds a cluster's glyphs at the pen, and returns where the next goes.
func (f *flow) place(p *paragraph, c *cluster, owner *piece, pen cells.Vec2) cells.Vec2 {
	size := owner.Face.size
	for _, g := range p.glyphs[c.first:c.end] {
		f.glyphs = append(f.glyphs, placedGlyph{g.cut, pen.X + float64(g.x), pen.Y, uint32(g.id), int32(owner.index), g.rise})
		f.area += size * size
	}
	if size > f.largest {
		f.largest = size
	}
	return cells.V(pen.X+c.advance, pen.Y)
}
