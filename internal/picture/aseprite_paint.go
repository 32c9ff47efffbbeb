package picture

import (
	"image"

	"github.com/tendon-engine/tendon/internal/picture/blend"
)

// A spritePainter carries out plans. It blends in RGBA whatever the colour mode
// is, as Aseprite's editor view does.
type spritePainter struct {
	sprite *sprite
	colors *palette // of the frame being drawn

	inflater
	row, celBytes, tileBytes []byte
	groups                   [maxGroupDepth][]byte
}

func newSpritePainter(s *sprite) *spritePainter {
	return &spritePainter{sprite: s, row: make([]byte, 4*s.canvas.Dx())}
}

func (p *spritePainter) paint(target *image.NRGBA, steps []*step, depth int) error {
	for _, s := range steps {
		rowAt, err := p.rows(s, depth)
		if err != nil {
			return err
		}
		opacity := blend.Scale(s.opacity, s.layer.opacity)
		for y := s.bounds.Min.Y; y < s.bounds.Max.Y; y++ {
			s.layer.mode.Draw(rowOf(target, s.bounds, y), rowAt(y), opacity)
		}
	}
	return nil
}

// rows returns a function that gives a step's RGBA within its bounds for a row
// of the canvas. Each result lasts until the next call.
func (p *spritePainter) rows(s *step, depth int) (func(y int) []byte, error) {
	if s.image == nil {
		p.groups[depth] = resized(p.groups[depth], 4*int(area(s.bounds)))
		group := &image.NRGBA{Pix: p.groups[depth], Stride: 4 * s.bounds.Dx(), Rect: s.bounds}
		clear(group.Pix)
		return func(y int) []byte { return rowOf(group, s.bounds, y) }, p.paint(group, s.children, depth+1)
	}
	content, err := p.unpack(&s.image.bitmap, &p.celBytes)
	if err != nil {
		return nil, err
	}
	format := &pixelFormat{size: p.sprite.pixelSize, colors: p.colors, transparent: int(p.sprite.transparent)}
	if s.layer.background {
		format.transparent = -1
	}
	row, x := p.row[:4*s.bounds.Dx()], s.bounds.Min.X-s.corner.X
	if s.tileset == nil {
		return func(y int) []byte {
			format.expand(row, content[((y-s.corner.Y)*s.image.size.X+x)*format.size:])
			return row
		}, nil
	}
	tiles := tileMap{format: s.image.tiles, columns: s.image.size.X, cells: content, set: s.tileset, pixels: format}
	tiles.tiles, err = p.unpack(&s.tileset.bitmap, &p.tileBytes)
	return func(y int) []byte {
		tiles.row(row, x, y-s.corner.Y)
		return row
	}, err
}

// A pixelFormat says how one layer stores its pixels in one frame.
type pixelFormat struct {
	size        int
	colors      *palette
	transparent int // an index, or -1
}

// expand fills out with the RGBA of the first stored pixels.
func (f *pixelFormat) expand(out, stored []byte) {
	switch f.size {
	case rgbaPixel:
		copy(out, stored)
	case greyPixel:
		for ; len(out) >= 4; out, stored = out[4:], stored[2:] {
			out[0], out[1], out[2], out[3] = stored[0], stored[0], stored[0], stored[1]
		}
	case indexedPixel:
		for i, index := range stored[:len(out)/4] {
			color := f.colors[index]
			if int(index) == f.transparent {
				color = [4]byte{}
			}
			*(*[4]byte)(out[4*i:]) = color
		}
	}
}
