package bbcode_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/text/bbcode"
)

// describe spells each styled piece as its style and then its text in braces.
func describe(markup string) string {
	var all strings.Builder
	for _, p := range bbcode.Parse(markup) {
		style := map[bool]string{true: "b"}[p.Bold] + map[bool]string{true: "i"}[p.Italic]
		if p.Size != 0 {
			style += fmt.Sprint(p.Size)
		}
		if p.Color != nil {
			style += p.Color.Hex()
		}
		if p.Image != "" {
			p.Text = fmt.Sprint("<", p.Image, p.ImageSize, ">")
		}
		if style != "" {
			p.Text = style + "{" + p.Text + "}"
		}
		all.WriteString(p.Text)
	}
	return all.String()
}

func TestTagsStyleWhatLiesBetweenThem(t *testing.T) {
	for markup, want := range map[string]string{
		"a [b]b[i]c[/i][/b] d":                             "a b{b}bi{c} d",
		"[color=Red]a[color=#00f]b[/color]c[/color]":       "#ff0000{a}#0000ff{b}#ff0000{c}",
		"[size=9]a[/size][font_size=12.5]b[/font_size]":    "9{a}12.5{b}",
		"[lb]b[rb]a[lb]/b[rb]":                             "[b]a[/b]",
		"[img] a.png [/img][img=8]b[/img][img=8x4]c[/img]": "<a.png{0 0}><b{8 0}><c{8 4}>",
		"[b][i]a[/b][/i]":                                  "b{[i]}b{a}[/i]",
		"[[b]a[/b]]":                                       "[b{a}]",
	} {
		Equal(t, describe(markup), want)
	}
}

func TestUnknownAndUnbalancedTagsStayText(t *testing.T) {
	for _, markup := range []string{
		"", "[", "]", "[]", "[b", "[b]a", "a[/b]", "[u]a[/u]", "[b=1]a[/b]", "[b]a[/b=1]", "[/lb]", "[lb=1]", "[color]a[/color]",
		"[color=sky]a[/color]", "[size=0]a[/size]", "[size=NaN]a[/size]", "[size=1025]a[/size]",
		"[img]a", "[img][/img]", "[img=]a[/img]", "[img=8x]a[/img]", "[img]a[b][/img]",
	} {
		Equal(t, describe(markup), markup)
	}
}

// A parser that took quadratic time would not finish these.
func TestLongRunsOfUnfinishedTagsAreRead(t *testing.T) {
	const count = 300_000
	for _, markup := range []string{
		strings.Repeat("[", 10*count), strings.Repeat("[img]", count), strings.Repeat("[b]", count) + strings.Repeat("[/i]", count),
	} {
		Equal(t, describe(markup) == markup, true)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a [b]b[i]c[/b][/i] [color=red][size=12][img=4x4]a.png[/img][/size][/color][lb][rb]")
	escape := strings.NewReplacer("[", "[lb]", "]", "[rb]")
	f.Fuzz(func(t *testing.T, markup string) {
		length := 0
		for _, p := range bbcode.Parse(markup) {
			Equal(t, p.Text != "" && strings.Contains(markup, p.Text) && p.Size >= 0 && p.Size <= 1024, true)
			length += len(p.Text)
		}
		Equal(t, length <= len(markup), true)
		Equal(t, describe(escape.Replace(markup)), markup)
	})
}
