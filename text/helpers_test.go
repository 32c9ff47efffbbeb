package text_test

import (
	"bytes"
	"image"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
)

// dots returns a variable font with few characters.
func dots(t testing.TB) string {
	data, err := os.ReadFile("../examples/arena/assets/fonts/dots.ttf")
	Check(t, err)
	return string(data)
}

func parsed(t testing.TB, data string) *text.FontFile {
	font, err := text.Parse([]byte(data))
	Check(t, err)
	return font
}

func painted(t *testing.T, draw func(*render.Canvas)) *image.RGBA {
	return gputest.Frame(t, 600, 200, func(target *ebiten.Image) {
		var c render.Canvas
		c.Begin(target)
		draw(&c)
		c.End()
	})
}

func arranged(content string, face *text.Face, options text.Options) *text.Layout {
	var layout text.Layout
	layout.Arrange(options, text.Span{Text: content, Face: face})
	return &layout
}

func shown(t *testing.T, layout *text.Layout) *image.RGBA {
	return painted(t, func(c *render.Canvas) { c.Layout(layout, cells.V(200, 5), cells.White) })
}

func same(a, b *image.RGBA) bool {
	return bytes.Equal(a.Pix, b.Pix) && gputest.Count(a, gputest.Inked) > 0
}

func width(content string, face *text.Face) float64 {
	return arranged(content, face, text.Options{}).Bounds().Size.X
}
