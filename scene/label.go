package scene

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
)

// A Label draws text, with the top of its first line at its position. Lengths
// are in pixels.
type Label struct {
	Node2D

	Text cells.Cell[string] `prop:"max=100000,hint=multiline"`
	// Font is nil for the default font.
	Font text.Font
	// FontSize is 16 by default.
	FontSize cells.Cell[float64] `prop:"min=1,max=1024"`
	// Color is white by default.
	Color cells.Cell[cells.Color]
	Align text.Align
	// Width, unless 0, is that of the widest line allowed.
	Width cells.Cell[float64] `prop:"min=0"`
	// Overflow says whether a wider line wraps or is shortened.
	Overflow text.Overflow
	// MaxLines, unless 0, ends longer text with an ellipsis.
	MaxLines int `prop:"min=0"`
	// LineSpacing is added between lines.
	LineSpacing cells.Cell[float64] `prop:"min=-1024,max=1024"`
	// OutlineSize is how far the outline reaches out from the glyphs.
	OutlineSize cells.Cell[float64] `prop:"min=0,max=128"`
	// OutlineColor is black by default.
	OutlineColor cells.Cell[cells.Color]
	// ShadowColor is clear by default, which is no shadow.
	ShadowColor cells.Cell[cells.Color]
	// ShadowOffset is (1, 1) by default.
	ShadowOffset cells.Cell[cells.Vec2]

	layout text.Layout
}

func init() {
	resource.Define("Label", func() *Label {
		l := &Label{
			FontSize: cells.Of(16.0), Color: cells.Of(cells.White),
			OutlineColor: cells.Of(cells.Black), ShadowOffset: cells.Of(cells.V(1, 1)),
		}
		l.setDefaults()
		return l
	})
}

// orGoFont returns font, or for nil the Go font of a style.
func orGoFont(font text.Font, bold, italic bool) text.Font {
	if font == nil {
		return text.GoFont(bold, italic)
	}
	return font
}

func (l *Label) arrange(spans ...text.Span) {
	l.layout.Arrange(text.Options{
		Align: l.Align, Overflow: l.Overflow, Width: l.Width.Get(), MaxLines: l.MaxLines, LineSpacing: l.LineSpacing.Get(),
	}, spans...)
}

func (l *Label) layOut() {
	l.arrange(text.Span{Text: l.Text.Get(), Face: orGoFont(l.Font, false, false).At(l.FontSize.Get())})
}

// Bounds returns the rectangle that the text takes in the label's own space,
// without its outline and shadow.
func (l *Label) Bounds() cells.Rect {
	l.layOut()
	return l.layout.Bounds()
}

// Draw draws the text over its outline, and both over their shadow.
func (l *Label) Draw(c *render.Canvas) {
	l.layOut()
	l.drawLayout(c)
}

func (l *Label) drawLayout(c *render.Canvas) {
	outline := l.OutlineSize.Get()
	if shadow := l.ShadowColor.Get(); shadow.A > 0 {
		c.Silhouette(&l.layout, l.ShadowOffset.Get(), outline, shadow)
	}
	if outline > 0 {
		c.Silhouette(&l.layout, cells.Vec2{}, outline, l.OutlineColor.Get())
	}
	c.Layout(&l.layout, cells.Vec2{}, l.Color.Get())
}
