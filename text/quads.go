package text

import (
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/hajimehoshi/ebiten/v2"
	ebitentext "github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/tendon-engine/tendon/cells"
)

// A Quad is one glyph: a rectangle of a page, and where it goes.
type Quad struct {
	X, Y             float32
	Width, Height    uint16
	SourceX, SourceY uint16
}

// A Run is glyphs in a row that share a page and a colour.
type Run struct {
	Page *ebiten.Image
	// Color is their span's colour, or white for glyphs with colours of their
	// own, such as emoji. It is nil for the rest.
	Color *cells.Color
	Quads []Quad

	page *page
}

// A View says how a layout is about to be drawn.
type View struct {
	// Scale is how many of the target's pixels one of the layout's covers.
	Scale float64
	// Upright means neither turned, flipped nor stretched.
	Upright bool
	// Outline grows every glyph by this many of the layout's pixels.
	Outline float64
	// Shows, unless nil, reports whether a rectangle of the layout may be seen.
	// It is asked only about text that is large enough to be worth it.
	Shows func(cells.Rect) bool
}

// A sheet is a layout's quads for one scale and one outline.
type sheet struct {
	runs           []Run
	scale, outline float64
	complete       bool
	quads          []Quad // the runs' memory
}

func (s *sheet) reset() { *s = sheet{runs: emptied(s.runs), quads: s.quads[:0]} }

// keep marks the sheet's pages as in use, and fails if one is gone.
func (s *sheet) keep(tick int64) bool {
	for i := range s.runs {
		if !s.runs[i].page.keep(tick) {
			return false
		}
	}
	return true
}

// Runs returns the glyphs in pixels of their own, of which scale make one of
// the layout's. Draw them before the next call, or the next tick.
func (l *Layout) Runs(view View) (runs []Run, scale float64) {
	if len(l.glyphs) == 0 {
		return nil, 1
	}
	s, tick := &l.fill, ebiten.Tick()
	if view.Outline > 0 {
		s = &l.outline
	} else {
		view.Outline = 0
	}
	scale = l.rasterScale(&view, tick)
	if !s.complete || s.scale != scale || s.outline != view.Outline || !s.keep(tick) {
		s.reset()
		s.scale, s.outline, s.complete = scale, view.Outline, true
		l.cover(s, view.Shows, tick)
	}
	return s.runs, scale
}

// cover gives a sheet the quads of the layout's glyphs.
func (l *Layout) cover(s *sheet, shows func(cells.Rect) bool, tick int64) {
	const areaWorthCulling, inkReach = 1 << 21, 4
	culls := shows != nil && l.area*s.scale*s.scale > areaWorthCulling
	var key glyphKey
	var last *cut
	var step int
	for i := range l.glyphs {
		g := &l.glyphs[i]
		span := &l.spans[g.span]
		if culls && !shows(cells.R(g.x, g.baseline, 0, 0).Grown(inkReach*span.Face.size+s.outline)) {
			s.complete = false
			continue
		}
		if size := span.Face.size * s.scale; g.cut != last || toFixed(size) != key.size {
			last, step = g.cut, g.cut.phaseStep(size)
			key = glyphKey{look: g.cut.look, size: toFixed(size), outline: toFixed(s.outline * s.scale)}
		}
		x, y := g.pen(s.scale)
		key.id, key.phase = font.GID(g.id), int32(int(x*subpixels)&(subpixels-step))
		found, ok := g.cut.image(key, tick)
		if s.complete = s.complete && ok; ok && found.quad.Width > 0 {
			s.add(&found, cells.V(math.Floor(x), y), span.Color)
		}
	}
}

// pen returns where a glyph stands at a scale: x in whole 64ths, y in whole pixels.
func (g *placedGlyph) pen(scale float64) (x, y float64) {
	x = math.Floor(g.x*scale*subpixels) / subpixels
	if scale == 1 {
		return x, math.Floor(g.baseline - float64(g.rise)) // as Ebitengine does
	}
	return x, math.Round((math.Floor(g.baseline) - float64(g.rise)) * scale)
}

// phaseStep returns how many 64ths of a pixel lie between the places that a
// glyph has images for. The steps are Ebitengine's: the smaller the finer.
func (t *typeface) phaseStep(size float64) int {
	m := (&ebitentext.GoTextFace{Source: t.source, Size: size}).Metrics()
	step := subpixels / 8
	for height := 20.0; step < subpixels && m.HAscent+m.HDescent >= height; height *= 2 {
		step *= 2
	}
	return step
}

var untinted = cells.White

func (s *sheet) add(g *glyphImage, at cells.Vec2, color *cells.Color) {
	if g.colored {
		color = &untinted
	}
	if n := len(s.runs); n == 0 || s.runs[n-1].page != g.page || s.runs[n-1].Color != color {
		s.runs = append(s.runs, Run{Page: g.page.image, Color: color, page: g.page})
	}
	q, last := g.quad, &s.runs[len(s.runs)-1]
	q.X, q.Y = q.X+float32(at.X), q.Y+float32(at.Y)
	s.quads = append(s.quads, q)
	last.Quads = s.quads[len(s.quads)-1-len(last.Quads):]
}
