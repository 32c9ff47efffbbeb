package scene

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
)

// A Label draws text, with the top of its first line at its position.
type Label struct {
	Node2D

	Text cells.Cell[string] `prop:"max=100000,hint=multiline"`
	// Font is nil for the default font.
	Font text.Font
	// FontSize is in pixels, 16 by default.
	FontSize cells.Cell[float64] `prop:"min=1,max=1024"`
	// Color is white by default.
	Color cells.Cell[cells.Color]
	Align text.Align

	layout text.Layout
}

func init() {
	resource.Define("Label", func() *Label {
		l := &Label{FontSize: cells.Of(16.0), Color: cells.Of(cells.White)}
		l.setDefaults()
		return l
	})
}

func (l *Label) laidOut() *text.Layout {
	font := l.Font
	if font == nil {
		font = text.Default()
	}
	l.layout.Set(l.Text.Get(), font.At(l.FontSize.Get()), l.Align)
	return &l.layout
}

// Bounds returns the rectangle that the text takes in the label's own space.
func (l *Label) Bounds() cells.Rect { return l.laidOut().Bounds() }

// Draw draws the text.
func (l *Label) Draw(c *render.Canvas) { c.Layout(l.laidOut(), cells.Vec2{}, l.Color.Get()) }
