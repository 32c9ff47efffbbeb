package picture

import (
	"fmt"
	"image"
	"time"
)

const (
	asepriteHeaderSize = 128
	asepriteMagic      = "\xe0\xa5"
	asepriteFrameMagic = "\xfa\xf1"
)

// The kinds of chunk that affect the result. Others are skipped.
const (
	oldPaletteChunk    = 0x0004
	sixBitPaletteChunk = 0x0011
	layerChunk         = 0x2004
	celChunk           = 0x2005
	tagsChunk          = 0x2018
	paletteChunk       = 0x2019
	sliceChunk         = 0x2022
	tilesetChunk       = 0x2023
)

// The bytes of a pixel in each colour mode.
const (
	indexedPixel = 1
	greyPixel    = 2
	rgbaPixel    = 4
)

// A sprite is the structure of an Aseprite file whose pixels are still compressed.
type sprite struct {
	canvas         image.Rectangle
	pixelSize      int
	transparent    byte // the index that is clear outside the background layer
	layerOpacity   bool // whether the opacity of layers is valid
	separateGroups bool // whether a group is composited before it is blended

	frames         []spriteFrame
	frameCount     int // as the header announces
	layers         []*layer
	root           layer
	celImages      map[celPlace]*celImage
	tilesets       map[uint32]*tileset
	colors         *palette // as of the frame being read
	hasNewPalette  bool
	animations     []Animation
	animationSteps int
	slices         []Slice
}

type spriteFrame struct {
	duration time.Duration
	colors   *palette
	cels     []cel // of the visible layers only
}

func decodeAseprite(data []byte) (*Picture, error) {
	s, err := parseSprite(data)
	if err != nil {
		return nil, err
	}
	plans, err := s.plan()
	if err != nil {
		return nil, err
	}
	painter := newSpritePainter(s)
	result := &Picture{Animations: s.animations, Slices: s.slices}
	for index, plan := range plans {
		if plan.pixels == nil {
			plan.pixels, painter.colors = image.NewNRGBA(s.canvas), s.frames[index].colors
			if err := painter.paint(plan.pixels, plan.steps, 0); err != nil {
				return nil, err
			}
		}
		result.Frames = append(result.Frames, Frame{Pixels: plan.pixels, Duration: s.frames[index].duration})
	}
	return result, nil
}

func parseSprite(data []byte) (*sprite, error) {
	file := &reader{rest: data}
	header := reader{rest: file.take(asepriteHeaderSize)}
	if size := header.uint32(); file.short || int64(size) > int64(len(data)) {
		return nil, errCutOff
	}
	header.take(len(asepriteMagic))
	s := &sprite{
		frameCount: header.uint16(),
		canvas:     image.Rect(0, 0, header.uint16(), header.uint16()),
		root:       layer{kind: groupLayer, visible: true, level: -1},
		celImages:  map[celPlace]*celImage{},
		tilesets:   map[uint32]*tileset{},
		colors:     &palette{},
	}
	depth, flags, defaultMilliseconds := header.uint16(), header.uint32(), header.uint16()
	header.take(8)
	s.transparent = byte(header.uint8())
	s.pixelSize, s.layerOpacity, s.separateGroups = depth/8, flags&1 != 0, flags&2 != 0
	switch {
	case depth != 8 && depth != 16 && depth != 32:
		return nil, unknown("colour depth", depth)
	case s.frameCount == 0:
		return nil, damaged("the sprite has no frame")
	}
	if err := checkSize(int64(s.canvas.Dx()), int64(s.canvas.Dy())); err != nil {
		return nil, err
	}
	for range s.frameCount {
		if err := s.readFrame(file, defaultMilliseconds); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *sprite) readFrame(file *reader, defaultMilliseconds int) error {
	// Aseprite fills a frame's size in last, so zero also means unfinished.
	r := reader{rest: file.take(int(file.uint32()) - 4)}
	if file.short {
		return errCutOff
	}
	magic, count, milliseconds := r.take(2), uint32(r.uint16()), r.uint16()
	r.take(2)
	if wideCount := r.uint32(); wideCount != 0 {
		count = wideCount
	}
	if r.short || string(magic) != asepriteFrameMagic {
		return damaged("a frame has no header")
	}
	if milliseconds == 0 {
		milliseconds = defaultMilliseconds
	}
	s.frames = append(s.frames, spriteFrame{duration: time.Duration(milliseconds) * time.Millisecond})
	for range count {
		chunk := &reader{rest: r.take(int(r.uint32()) - 4)}
		if r.short {
			return damaged("a chunk does not fit in its frame")
		}
		kind := chunk.uint16()
		err := s.readChunk(kind, chunk)
		if chunk.short { // comes first, since err may stem from the zeros read
			return damaged("a chunk of the kind %#04x is too short", kind)
		}
		if err != nil {
			return err
		}
	}
	s.frames[len(s.frames)-1].colors = s.colors
	return nil
}

// readChunk leaves it to the caller to notice a chunk that is too short.
func (s *sprite) readChunk(kind int, r *reader) error {
	switch kind {
	case oldPaletteChunk:
		s.readOldPalette(r, func(level byte) byte { return level })
	case sixBitPaletteChunk:
		s.readOldPalette(r, func(level byte) byte { return level<<2 | level>>4&3 })
	case paletteChunk:
		s.readPalette(r)
	case layerChunk:
		return s.readLayer(r)
	case celChunk:
		return s.readCel(r)
	case tilesetChunk:
		return s.readTileset(r)
	case tagsChunk:
		return s.readTags(r)
	case sliceChunk:
		return s.readSlice(r)
	}
	return nil
}

func unknown(what string, value int) error {
	return fmt.Errorf("the %s %d is unknown: the file is damaged, or from a newer Aseprite", what, value)
}
