package text

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	maxPageSide = 2048
	// A clear border keeps a smoothed glyph from showing its neighbours.
	border = 1
)

// An atlas packs a face's glyph images into rows, so that a text is one draw.
type atlas struct {
	glyphSize int
	page      *ebiten.Image // the last one; glyphs keep the others alive
	pen       image.Point
	rowHeight int
}

// add copies an image into a page. It returns nil for one that fits no page.
func (a *atlas) add(glyph *ebiten.Image) (page *ebiten.Image, at image.Point) {
	size := glyph.Bounds().Size().Add(image.Pt(border, border))
	needed := max(size.X, size.Y) + border
	if needed > maxPageSide {
		return nil, at
	}
	if a.page != nil && a.pen.X+size.X > a.page.Bounds().Dx() {
		a.pen, a.rowHeight = image.Pt(border, a.pen.Y+a.rowHeight), 0
	}
	if a.page == nil || !a.pen.Add(size).Sub(image.Pt(1, 1)).In(a.page.Bounds()) {
		const glyphsAcross = 24
		side := min(max(a.glyphSize*glyphsAcross, needed), maxPageSide)
		a.page, a.pen, a.rowHeight = ebiten.NewImage(side, side), image.Pt(border, border), 0
	}
	at = a.pen
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(at.X), float64(at.Y))
	a.page.DrawImage(glyph, &options)
	a.pen.X, a.rowHeight = a.pen.X+size.X, max(a.rowHeight, size.Y)
	return a.page, at
}
