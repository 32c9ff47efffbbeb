package text

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/hajimehoshi/ebiten/v2"
	ebitentext "github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A painting is a glyph on its way into an atlas, as pixels or as a picture.
// The zero painting has no ink.
type painting struct {
	bounds  image.Rectangle // from the pen's pixel
	pixels  []byte
	picture *ebiten.Image
	colored bool
}

func (c *cut) paint(key glyphKey) painting {
	defer c.survive()
	tables := c.tuned()
	data := tables.GlyphData(key.id)
	outline, plain := data.(font.GlyphOutline)
	if !plain && data != nil {
		if key.outline == 0 {
			if p := c.borrowPicture(key); p.picture != nil {
				return p
			}
		}
		outline, _ = tables.GlyphDataOutline(key.id)
	}
	extents, ok := tables.GlyphExtents(key.id)
	if !ok || len(outline.Segments) == 0 {
		return painting{}
	}
	return paintOutline(outline.Segments, extents, float32(fromFixed(key.size)/float64(tables.Upem())), key)
}

// borrowPicture has Ebitengine draw a glyph made of layers, SVG or a bitmap.
// It can be asked only for a text, so it gets one that had the glyph.
func (c *cut) borrowPicture(key glyphKey) painting {
	for _, g := range ebitentext.AppendLazyGlyphs(nil, c.samples[key.id], c.ebitenFace(fromFixed(key.size)), nil) {
		if font.GID(g.GID) != key.id || !fitsPage(g.ImageBounds.Size()) {
			continue
		}
		if picture := g.Image(); picture != nil && fitsPage(picture.Bounds().Size()) {
			pen := image.Pt(int(math.Floor(g.OriginX+g.OriginOffsetX)), int(math.Floor(g.OriginY+g.OriginOffsetY)))
			return painting{bounds: picture.Bounds().Add(g.ImageBounds.Min.Sub(pen)), picture: picture, colored: g.Colored()}
		}
	}
	return painting{}
}

// paintOutline rounds as Ebitengine does, so that both make the same pixels.
func paintOutline(segments []font.Segment, e font.GlyphExtents, scale float32, key glyphKey) painting {
	at := func(x, y float32) fixed.Point26_6 {
		return fixed.Point26_6{X: toFixed(float64(x*scale)) + fixed.Int26_6(key.phase), Y: toFixed(float64(-y * scale))}
	}
	low, high := at(e.XBearing, e.YBearing), at(e.XBearing+e.Width, e.YBearing+e.Height)
	corner, size := image.Pt(low.X.Floor(), low.Y.Floor()), image.Pt((high.X-low.X).Ceil(), (high.Y-low.Y).Ceil())
	bounds := image.Rectangle{Min: corner, Max: corner.Add(size).Add(image.Pt(1, 1))}.Inset(-key.outline.Ceil())
	if !fitsPage(size) || !fitsPage(bounds.Size()) {
		return painting{}
	}
	path := placePath(segments, scale, float32(key.phase)/subpixels-float32(bounds.Min.X), float32(-bounds.Min.Y))
	pixels := image.NewRGBA(image.Rectangle{Max: bounds.Size()})
	fill(pixels, path)
	if key.outline > 0 {
		stroke(pixels, path, fromFixed(key.outline))
	}
	return painting{bounds: bounds, pixels: pixels.Pix}
}

// placePath returns segments in pixels, with y down. It returns none if a point
// lies so far out that following it would stall the rasteriser.
func placePath(segments []font.Segment, scale, x, y float32) []font.Segment {
	const farthest = 2 * maxPageSide
	path := make([]font.Segment, len(segments))
	for i, s := range segments {
		for j, p := range s.ArgsSlice() {
			p = font.SegmentPoint{X: float32(p.X*scale) + x, Y: float32(p.Y*-scale) + y}
			if !(max(p.X, -p.X, p.Y, -p.Y) < farthest) {
				return nil
			}
			s.Args[j] = p
		}
		path[i] = s
	}
	return path
}

func fill(pixels *image.RGBA, path []font.Segment) {
	r := vector.NewRasterizer(pixels.Rect.Dx(), pixels.Rect.Dy())
	for _, s := range path {
		switch a, b, c := s.Args[0], s.Args[1], s.Args[2]; s.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(a.X, a.Y)
		case opentype.SegmentOpLineTo:
			r.LineTo(a.X, a.Y)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(a.X, a.Y, b.X, b.Y)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(a.X, a.Y, b.X, b.Y, c.X, c.Y)
		}
	}
	r.ClosePath()
	r.DrawOp = draw.Src
	r.Draw(pixels, pixels.Rect, image.Opaque, image.Point{})
}
