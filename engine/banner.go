package engine

import (
	"errors"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
)

// A banner shows errors across the top of the game.
type banner struct {
	canvas render.Canvas
	layout text.Layout
	shown  []error
	width  float64
}

const (
	bannerMargin = 8
	bannerLines  = 10
	bannerBytes  = 10000 // more than its lines can show
)

var bannerColor = cells.Color{R: 0.55, G: 0.05, B: 0.08, A: 0.92}

// draw takes the game's width, and the transform from its pixels to the screen's.
func (b *banner) draw(screen *ebiten.Image, view cells.Transform, width float64, problems []error) {
	if len(problems) == 0 {
		return
	}
	if width != b.width || len(b.shown) != len(problems) || &b.shown[0] != &problems[0] {
		b.shown, b.width = problems, width
		message := errors.Join(problems...).Error()
		b.layout.Arrange(text.Options{Width: max(width-2*bannerMargin, 1), MaxLines: bannerLines},
			text.Span{Text: message[:min(len(message), bannerBytes)], Face: text.Default().At(min(max(math.Round(width/60), 9), 24))})
	}
	b.canvas.Begin(screen)
	b.canvas.Transform = view
	b.canvas.Rect(cells.R(0, 0, width, b.layout.Bounds().Size.Y+2*bannerMargin), bannerColor)
	b.canvas.Layout(&b.layout, cells.V(bannerMargin, bannerMargin), cells.White)
	b.canvas.End()
}
