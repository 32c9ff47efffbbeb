package engine

import (
	"errors"
	"slices"
	"strings"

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
)

var bannerColor = cells.Color{R: 0.55, G: 0.05, B: 0.08, A: 0.92}

func (b *banner) draw(screen *ebiten.Image, problems []error) {
	if len(problems) == 0 {
		return
	}
	width := float64(screen.Bounds().Dx())
	if width != b.width || len(b.shown) != len(problems) || &b.shown[0] != &problems[0] {
		b.shown, b.width = problems, width
		b.wrap(errors.Join(problems...).Error(), text.Default().At(min(max(width/60, 9), 24)))
	}
	b.canvas.Begin(screen)
	b.canvas.Rect(cells.R(0, 0, width, b.layout.Bounds().Size.Y+2*bannerMargin), bannerColor)
	b.canvas.Layout(&b.layout, cells.V(bannerMargin, bannerMargin), cells.White)
	b.canvas.End()
}

// wrap lays out as much of a message as the banner has lines for.
func (b *banner) wrap(message string, face *text.Face) {
	var lines []string
	for paragraph := range strings.Lines(message) {
		line := ""
		for word := range strings.FieldsSeq(paragraph[:min(len(paragraph), 1000)]) {
			if b.layout.Set(line+word, face, text.Left); line != "" && b.layout.Bounds().Size.X > b.width-2*bannerMargin {
				lines, line = append(lines, line), "    "
			}
			line += word + " "
		}
		if lines = append(lines, line); len(lines) > bannerLines {
			lines = append(slices.Clip(lines[:bannerLines-1]), "… the rest is in the log")
			break
		}
	}
	b.layout.Set(strings.Join(lines, "\n"), face, text.Left)
}
