package text

import (
	"cmp"
	"image"
	"slices"
	"unique"

	"github.com/go-text/typesetting/font"
	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/math/fixed"
)

const (
	minPageSide = 512
	maxPageSide = 2048
	// A clear border keeps a smoothed glyph from showing its neighbours.
	border = 1
	// Past this many pixels, pages that are no longer drawn make way for new ones.
	pixelsKept = 8 * minPageSide * minPageSide
	// Past this many, glyphs go undrawn until some page is no longer drawn.
	mostPixels = 16 * maxPageSide * maxPageSide
)

type glyphKey struct {
	look          unique.Handle[string]
	size, outline fixed.Int26_6
	id            font.GID
	phase         int32 // 64ths of a pixel to the right
}

// A glyphImage is a rectangle of a page. It is empty for a glyph without ink.
type glyphImage struct {
	page    *page
	quad    Quad // from the pen's pixel
	colored bool
}

// An atlas packs a typeface's glyph images into rows, so that a text is one
// draw. It frees pages itself, because the collector does not see their size.
type atlas struct {
	clock
	glyphs    map[glyphKey]glyphImage
	pages     []*page
	pixels    int
	open      *page // takes the next glyph
	pen       image.Point
	rowHeight int
}

type page struct {
	atlas *atlas
	image *ebiten.Image // nil once it is freed
	side  int
	drawn int64 // the last frame that used it
	keys  []glyphKey
}

// keep marks a page as in use, and fails if it is gone.
func (p *page) keep(tick int64) bool {
	p.atlas.advance(tick)
	p.drawn = p.atlas.frame
	return p.image != nil
}

// image returns a glyph, and rasterises it the first time. It fails if the atlas is full.
func (c *cut) image(key glyphKey, tick int64) (glyphImage, bool) {
	a := &c.atlas
	found, known := a.glyphs[key]
	if !known {
		if a.advance(tick); a.pixels >= mostPixels && a.trim() >= mostPixels {
			return found, false
		}
		found = a.add(key, c.paint(key))
	}
	return found, found.page.keep(tick)
}

func (a *atlas) add(key glyphKey, p painting) glyphImage {
	size := p.bounds.Size()
	at := a.reserve(size)
	if p.pixels != nil {
		a.open.image.SubImage(image.Rectangle{Min: at, Max: at.Add(size)}).(*ebiten.Image).WritePixels(p.pixels)
	} else if p.picture != nil {
		var options ebiten.DrawImageOptions
		options.GeoM.Translate(float64(at.X), float64(at.Y))
		a.open.image.DrawImage(p.picture, &options)
	}
	if a.glyphs == nil {
		a.glyphs = map[glyphKey]glyphImage{}
	}
	a.open.keys = append(a.open.keys, key)
	a.glyphs[key] = glyphImage{
		page: a.open, colored: p.colored,
		quad: Quad{float32(p.bounds.Min.X), float32(p.bounds.Min.Y), uint16(size.X), uint16(size.Y), uint16(at.X), uint16(at.Y)},
	}
	return a.glyphs[key]
}

// fitsPage reports whether an image of a size can be added.
func fitsPage(size image.Point) bool {
	return min(size.X, size.Y) > 0 && max(size.X, size.Y)+2*border <= maxPageSide
}

// reserve finds room on the open page, or opens another. Glyphs without ink
// take a little too, so that they cannot pile up on one page for ever.
func (a *atlas) reserve(size image.Point) (at image.Point) {
	const leastSide, glyphsAcross = 4, 4
	size = image.Pt(max(size.X, leastSide)+border, max(size.Y, leastSide)+border)
	if a.open != nil && a.pen.X+size.X > a.open.side {
		a.pen, a.rowHeight = image.Pt(border, a.pen.Y+a.rowHeight), 0
	}
	if end := a.pen.Add(size); a.open == nil || max(end.X, end.Y) > a.open.side {
		a.trim()
		side := min(max(glyphsAcross*max(size.X, size.Y), minPageSide), maxPageSide)
		a.open = &page{atlas: a, image: ebiten.NewImage(side, side), side: side}
		a.pages, a.pixels = append(a.pages, a.open), a.pixels+side*side
		a.pen, a.rowHeight = image.Pt(border, border), 0
	}
	at = a.pen
	a.pen.X, a.rowHeight = a.pen.X+size.X, max(a.rowHeight, size.Y)
	return at
}

// trim frees the pages drawn longest ago, but none of this frame or the one
// before. It returns how many pixels are left.
func (a *atlas) trim() int {
	slices.SortStableFunc(a.pages, func(p, q *page) int { return cmp.Compare(p.drawn, q.drawn) })
	for a.pixels >= pixelsKept && a.pages[0].drawn < a.frame-1 {
		p := a.pages[0]
		for _, key := range p.keys {
			delete(a.glyphs, key)
		}
		if p == a.open {
			a.open = nil
		}
		p.image.Deallocate()
		p.image, p.keys = nil, nil
		a.pages, a.pixels = slices.Delete(a.pages, 0, 1), a.pixels-p.side*p.side
	}
	return a.pixels
}
