// Package bbcode reads the markup of rich labels:
//
//	[b]bold[/b] [i]italic[/i] [color=gold]a CSS name or #rrggbb[/color]
//	[font_size=24]or [size=24]size[/size][/font_size]
//	[img]path[/img] [img=16]path[/img] [img=16x24]path[/img] [lb] [rb]
//
// A tag that is unknown, has a bad value or lacks its partner stays text.
package bbcode

import (
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/text"
)

// A Style is what the tags around a piece say.
type Style struct {
	Bold, Italic bool
	// Size is 0 and Color is nil where no tag sets them.
	Size  float64
	Color *cells.Color
}

// A Piece is text in one style, or an image.
type Piece struct {
	Style
	// Text is, for an image, its markup.
	Text string
	// Image is the path of an image, or "".
	Image string
	// ImageSize is 0 on a side that the tag leaves open.
	ImageSize cells.Vec2
}

type kind uint8

const (
	literal kind = iota
	bold
	italic
	color
	size
	kinds
)

// A token is a piece, or a tag with its value in the piece's style.
type token struct {
	Piece
	kind           kind
	closes, paired bool
}

// Parse returns the pieces of markup, in time linear in its length.
func Parse(markup string) (pieces []Piece) {
	tokens := tokenize(markup)
	pair(tokens)
	styles := []Style{{}}
	for _, t := range tokens {
		switch current := styles[len(styles)-1]; {
		case !t.paired:
			t.Style = current
			pieces = append(pieces, t.Piece)
		case t.closes:
			styles = styles[:len(styles)-1]
		default:
			styles = append(styles, t.over(current))
		}
	}
	return pieces
}

func (t *token) over(s Style) Style {
	switch t.kind {
	case bold:
		s.Bold = true
	case italic:
		s.Italic = true
	case color:
		s.Color = t.Color
	case size:
		s.Size = t.Size
	}
	return s
}

// pair matches each closing tag with the last open one of its kind. Tags that
// were opened between the two stay unpaired.
func pair(tokens []token) {
	var open []*token
	var counts [kinds]int
	for i := range tokens {
		t := &tokens[i]
		if t.kind != literal && !t.closes {
			open = append(open, t)
			counts[t.kind]++
		}
		for t.closes && !t.paired && counts[t.kind] > 0 {
			last := open[len(open)-1]
			open = open[:len(open)-1]
			counts[last.kind]--
			last.paired, t.paired = last.kind == t.kind, last.kind == t.kind
		}
	}
}

func tokenize(markup string) (tokens []token) {
	start := 0 // of the text that is in no token yet
	addText := func(end int) {
		if start < end {
			tokens = append(tokens, token{Piece: Piece{Text: markup[start:end]}})
		}
	}
	for at := 0; at < len(markup); at++ {
		if markup[at] != '[' {
			continue
		}
		if t, length := readTag(markup[at:]); length > 0 {
			addText(at)
			tokens, start, at = append(tokens, t), at+length, at+length-1
		}
	}
	addText(len(markup))
	return tokens
}

// readTag returns a length of 0 if markup starts with no tag. It looks no
// further than the next opening bracket and the tag there.
func readTag(markup string) (t token, length int) {
	length = strings.IndexAny(markup[1:], "[]") + 2
	if markup[length-1] != ']' {
		return t, 0
	}
	name, value, hasValue := strings.Cut(markup[1:length-1], "=")
	t.Text = markup[:length]
	name, t.closes = strings.CutPrefix(name, "/")
	t.kind = kindsByName[name]
	ok := !hasValue && t.kind != literal
	switch {
	case t.closes:
	case t.kind == color:
		t.Color, ok = parseColor(strings.Trim(value, `"'`))
	case t.kind == size:
		t.Size, ok = parseLength(value, text.MaxSize)
	case name == "lb":
		t.Text, ok = "[", !hasValue
	case name == "rb":
		t.Text, ok = "]", !hasValue
	case name == "img":
		if t.ImageSize, ok = parseImageSize(value); ok || !hasValue {
			return readImage(t, markup)
		}
	}
	if !ok {
		return t, 0
	}
	return t, length
}

var kindsByName = map[string]kind{"b": bold, "i": italic, "color": color, "font_size": size, "size": size}

// readImage extends an opening tag over its path and its closing tag.
func readImage(t token, markup string) (token, int) {
	const closing = "/img]"
	path, rest, _ := strings.Cut(markup[len(t.Text):], "[")
	if t.Image = strings.TrimSpace(path); t.Image == "" || !strings.HasPrefix(rest, closing) {
		return t, 0
	}
	t.Text = markup[:len(markup)-len(rest)+len(closing)]
	return t, len(t.Text)
}

func parseColor(value string) (*cells.Color, bool) {
	if c, ok := colornames.Map[strings.ToLower(strings.ReplaceAll(value, "_", ""))]; ok {
		return new(cells.RGB(float64(c.R)/0xff, float64(c.G)/0xff, float64(c.B)/0xff)), true
	}
	c, err := cells.ParseColor(value)
	return &c, err == nil
}

func parseLength(value string, longest float64) (float64, bool) {
	length, err := strconv.ParseFloat(value, 64)
	if err == nil && length >= 1 && length <= longest {
		return length, true
	}
	return 0, false
}

func parseImageSize(value string) (size cells.Vec2, ok bool) {
	const longestSide = 8192
	width, height, both := strings.Cut(value, "x")
	if size.X, ok = parseLength(width, longestSide); ok && both {
		size.Y, ok = parseLength(height, longestSide)
	}
	return size, ok
}
