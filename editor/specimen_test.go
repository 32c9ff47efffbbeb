package editor

import (
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
)

func TestMain(m *testing.M) { gputest.Main(m) }

func TestASpecimenIsWhiteOnClearAndStaysInItsFrame(t *testing.T) {
	for _, font := range []text.Font{text.Default(), &text.FontVariation{SpacingTop: 60, SpacingGlyph: 20}} {
		frame := gputest.Frame(t, 1000, 600, func(target *ebiten.Image) {
			var c render.Canvas
			c.Begin(target)
			specimen(font, image.Pt(800, 400))(&c)
			c.End()
		})
		inside := gputest.Count(frame.SubImage(image.Rect(0, 0, 800, 400)).(*image.RGBA), gputest.Inked)
		Equal(t, inside > 2000, true)
		Equal(t, gputest.Count(frame, gputest.Inked), inside)
		Equal(t, gputest.Count(frame, func(c color.RGBA) bool { return c != color.RGBA{c.A, c.A, c.A, c.A} }), 0)
	}
}
