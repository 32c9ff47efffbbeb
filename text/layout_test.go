package text_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/text"
)

func TestLinesWrapAndShorten(t *testing.T) {
	face := Load[text.Font](NewProject(t, nil), "builtin/fonts/mono.ttf").At(20)
	eight := width("12345678", face)
	for _, c := range []struct {
		content, want string
		options       text.Options
	}{
		{"one two three four", "one two\nthree\nfour", text.Options{Width: eight}},
		{"12345678   a", "12345678\na", text.Options{Width: eight, Align: text.Right}},
		{"well-known", "well-\nknown", text.Options{Width: eight, Align: text.Center}},
		{"a no\u00a0break", "a\nno break", text.Options{Width: eight}},
		{"unbreakable", "unbreaka\nble", text.Options{Width: eight}},
		{"a b", "a\nb", text.Options{Width: 1}},
		{"a\r\n\nb\u2028c\td\x00", "a\n\nb\nc d", text.Options{}},
		{"one two three\nfits", "one two…\nfits", text.Options{Width: eight, Overflow: text.Ellipsis}},
		{"one two three four", "one two\nthree f…", text.Options{Width: eight, MaxLines: 2}},
		{"one two three", "one two\nthree", text.Options{Width: eight, MaxLines: 2}},
		{"a\nb\nc", "a\nb…", text.Options{MaxLines: 2}},
		{"a\n\nc", "a\n…", text.Options{MaxLines: 2}},
		{"a\n", "a", text.Options{MaxLines: 1}},
	} {
		got, want := arranged(c.content, face, c.options), arranged(c.want, face, text.Options{Align: c.options.Align})
		if got.Bounds() != want.Bounds() || !same(shown(t, got), shown(t, want)) {
			t.Errorf("%q with %+v is not %q", c.content, c.options, c.want)
		}
	}
}

func TestAFontWithoutAnEllipsisUsesFullStops(t *testing.T) {
	face := parsed(t, dots(t)).At(20)
	Equal(t, same(shown(t, arranged("A\nB", face, text.Options{MaxLines: 1})), shown(t, arranged("A...", face, text.Options{}))), true)
}

func TestLineSpacingLiesBetweenLines(t *testing.T) {
	face := text.Default().At(20)
	Equal(t, arranged("a\nb\nc", face, text.Options{LineSpacing: 5}).Bounds().Size.Y, 3*face.LineHeight()+10)
}

func TestALongParagraphWrapsEvenly(t *testing.T) {
	face := text.Default().At(10)
	layout := arranged(strings.Repeat("word ", 3000), face, text.Options{Width: width("word word word w", face)})
	Equal(t, layout.Bounds().Size.Y, 1000*face.LineHeight())
}

// order returns the words of each line, from left to right, as their indices.
func order(face *text.Face, options text.Options, words ...string) (lines [][]int) {
	var spans []text.Span
	for i, word := range words {
		spans = append(spans, text.Span{Text: word + " ", Face: face, Color: &cells.Color{R: float64(i)}})
	}
	var layout text.Layout
	layout.Arrange(options, spans...)
	runs, _ := layout.Runs(text.View{Scale: 1})
	lines = make([][]int, int(layout.Bounds().Size.Y/face.LineHeight()))
	for _, run := range runs {
		q := run.Quads[0]
		line := &lines[int(float64(q.Y+float32(q.Height/2))/face.LineHeight())]
		*line = slices.Compact(append(*line, int(run.Color.R)))
	}
	return lines
}

func hebrewAndLatin(t *testing.T) *text.Face {
	return (&text.FontVariation{Fallbacks: []text.Font{parsed(t, corpusFont(t, "NotoSansHebrew.ttc"))}}).At(20)
}

func TestMixedDirectionsAreOrderedLineByLine(t *testing.T) {
	face := hebrewAndLatin(t)
	twoWords := text.Options{Width: width("שלום abcd", face) + 12}
	for _, c := range []struct {
		words   string
		options text.Options
		want    [][]int
	}{
		{"abcd שלום עולם efgh", text.Options{}, [][]int{{0, 2, 1, 3}}},
		{"שלום abcd efgh עולם", text.Options{}, [][]int{{3, 1, 2, 0}}},
		{"abcd שלום 123 efgh", text.Options{}, [][]int{{0, 2, 1, 3}}},
		{"123 שלום abcd", text.Options{}, [][]int{{2, 1, 0}}},
		{"\u2067שלום\u2069 abcd", text.Options{}, [][]int{{0, 1}}},
		{"שלום abcd efgh עולם", twoWords, [][]int{{1, 0}, {3, 2}}},
		{"abcd שלום עולם שלום", twoWords, [][]int{{0, 1}, {3, 2}}},
	} {
		if got := order(face, c.options, strings.Fields(c.words)...); !slices.EqualFunc(got, c.want, slices.Equal) {
			t.Errorf("%q stands as %v, want %v", c.words, got, c.want)
		}
	}
}

func TestARightToLeftParagraphStartsAtTheRightAndIsShortenedAtTheLeft(t *testing.T) {
	face := hebrewAndLatin(t)
	options := text.Options{Align: text.Start, Width: 200}
	Equal(t, math.Ceil(arranged("שלום", face, options).Bounds().End().X), 200)
	Equal(t, arranged("abcd", face, options).Bounds().Position.X, 0)
	Equal(t, same(shown(t, arranged("שלום\nעולם", face, text.Options{MaxLines: 1})), shown(t, arranged("שלום…", face, text.Options{}))), true)
}

func TestLettersJoinAcrossColoursAndSyllablesStayWhole(t *testing.T) {
	arabic := parsed(t, corpusFont(t, "NotoNaskhArabic-Regular.ttf")).At(30)
	var split text.Layout
	split.Arrange(text.Options{}, text.Span{Text: "مرح", Face: arabic}, text.Span{Text: "با", Face: arabic, Color: &cells.White})
	Equal(t, same(shown(t, &split), shown(t, arranged("مرحبا", arabic, text.Options{}))), true)

	hindi := parsed(t, corpusFont(t, "NotoSansDevanagari-Regular.ttf")).At(30)
	Equal(t, same(shown(t, arranged("क्षत्रिय", hindi, text.Options{Width: 1})), shown(t, arranged("क्ष\nत्रि\nय", hindi, text.Options{}))), true)
}

func TestSizesShareABaselineAndABoxTakesRoom(t *testing.T) {
	small, large := text.Default().At(10), text.Default().At(40)
	var layout text.Layout
	layout.Arrange(text.Options{}, text.Span{Text: "H", Face: small}, text.Span{Face: small, Box: cells.V(30, 8)}, text.Span{Text: "H", Face: large})
	Equal(t, layout.Bounds().Size, cells.V(width("H", small)+30+width("H", large), large.LineHeight()))
	Equal(t, layout.Boxes()[0].Rect.Position.X, math.Round(width("H", small)))
	frame, baseline := shown(t, &layout), 5+int(large.Metrics().HAscent)
	for _, left := range []int{200, 230} {
		inked := func(y int) bool {
			return gputest.Count(frame.SubImage(image.Rect(left, y, left+30, y+1)).(*image.RGBA), gputest.Inked) > 0
		}
		Equal(t, [2]bool{inked(baseline - 1), inked(baseline)}, [2]bool{true, false})
	}
}

func TestLongAndOddTextIsLaidOut(t *testing.T) {
	for _, unit := range []string{"\u2066", "\u0301", "(", "א(1", "\u202e\u202d", " ", "\xff", "🇦", "\u200d", "1,", "क्"} {
		layout := arranged("a"+strings.Repeat(unit, 30000), text.Default().At(12), text.Options{Width: 100})
		Equal(t, gputest.Count(shown(t, layout), gputest.Inked) > 0, true)
	}
}

func FuzzLayout(f *testing.F) {
	f.Add("one שלום (12) two\r\n\u2067क्षि\u2069", 40.0, uint8(2), false)
	f.Fuzz(func(t *testing.T, content string, limit float64, lines uint8, shortens bool) {
		face, options := text.Default().At(10), text.Options{Width: limit, MaxLines: int(lines)}
		if shortens {
			options.Overflow = text.Ellipsis
		}
		var layout text.Layout
		half := len(content) / 2
		layout.Arrange(options, text.Span{Text: content[:half], Face: face}, text.Span{Face: face, Box: cells.V(5, 5)}, text.Span{Text: content[half:], Face: face})
		Equal(t, lines == 0 || layout.Bounds().Size.Y <= float64(lines)*face.LineHeight(), true)
		Equal(t, len(layout.Boxes()) == 1 || lines > 0 || shortens, true)
	})
}
