package editor

import (
	"image"
	"strings"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
)

// specimen returns what draws a font at several sizes, white on clear, within
// an area. Sizes that there is no room for are left out.
func specimen(font text.Font, area image.Point) func(*render.Canvas) {
	const margin = 16
	width, height := float64(area.X), float64(area.Y)
	return func(c *render.Canvas) {
		var layout text.Layout
		top := float64(margin)
		line := func(content string, size float64) {
			layout.Arrange(text.Options{Width: width - 2*margin, Overflow: text.Ellipsis}, text.Span{Text: content, Face: font.At(size)})
			if bottom := top + layout.Bounds().Size.Y; bottom <= height-margin {
				c.Layout(&layout, cells.V(margin, top), cells.White)
				top = bottom + margin/2
			}
		}
		face := font.At(24)
		line(drawable("ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789\nabcdefghijklmnopqrstuvwxyz .,:!?", face), 24)
		sample := sampleFor(face)
		for _, size := range []float64{12, 16, 24, 36, 48, 64} {
			line(sample, size)
		}
	}
}

// drawable leaves out the characters that a face lacks.
func drawable(content string, face *text.Face) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r > ' ' && !face.Has(r) {
			return -1
		}
		return r
	}, content))
}

// sampleFor returns the first sample that a face has all of, or else a Latin one.
func sampleFor(face *text.Face) string {
	const latin = "Five big wizards quickly jump the box"
	for _, sample := range []string{latin, strings.ToUpper(latin), "مرحبا بالعالم", "שלום עולם", "नमस्ते दुनिया", "สวัสดีชาวโลก", "你好世界", "Привет мир"} {
		if drawable(sample, face) == sample {
			return sample
		}
	}
	return latin
}
