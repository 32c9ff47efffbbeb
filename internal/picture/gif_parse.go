package picture

import (
	"image"
	"time"
)

// The bytes that introduce blocks, and the labels of extensions.
const (
	gifExtensionBlock = 0x21
	gifImageBlock     = 0x2c
	gifTrailer        = 0x3b

	gifPlainTextLabel   = 0x01
	gifControlLabel     = 0xf9
	gifApplicationLabel = 0xff
)

// What becomes of an image's area before the next is drawn. Other values keep it.
const (
	gifClear   = 2
	gifRestore = 3
)

// maxLZWRatio is more pixels than one byte of LZW data can become.
const maxLZWRatio = 4096

// A gifFile is the structure of a file whose pixels are still compressed.
type gifFile struct {
	screen   image.Rectangle
	images   []gifImage
	loops    int  // as in Animation
	hasLoops bool // whether the file says how often it plays
}

type gifImage struct {
	gifControl
	bounds     image.Rectangle // may reach outside the screen
	colors     []byte          // red, green and blue of each index
	interlaced bool
	codeWidth  int
	blocks     []byte // the LZW data, still in sub-blocks
}

type gifControl struct {
	hasControl     bool
	delay          time.Duration
	disposal       int
	hasTransparent bool
	transparent    byte
}

func parseGIF(data []byte) (*gifFile, error) {
	r := &reader{rest: data[len("GIF89a"):]}
	file := &gifFile{screen: image.Rect(0, 0, r.uint16(), r.uint16()), loops: 1}
	flags := r.uint8()
	r.take(2) // background colour and aspect ratio
	globalColors := readGIFColors(r, flags)
	var control gifControl
	for {
		switch block := r.uint8(); {
		case r.short:
			return nil, errCutOff
		case block == gifTrailer:
			return file, nil
		case block == gifExtensionBlock:
			file.readExtension(r, &control)
		case block == gifImageBlock:
			next := readGIFImage(r, globalColors)
			next.gifControl, control = control, gifControl{}
			file.images = append(file.images, next)
		case block != 0: // some encoders leave a stray zero between blocks
			return nil, damaged("it has a GIF block of the unknown kind %#x", block)
		}
	}
}

func (f *gifFile) readExtension(r *reader, control *gifControl) {
	label := r.uint8()
	blocks := reader{rest: readGIFBlocks(r)}
	first := reader{rest: blocks.take(blocks.uint8())}
	switch label {
	case gifControlLabel:
		flags := first.uint8()
		*control = gifControl{
			hasControl:     true,
			disposal:       flags >> 2 & 7,
			hasTransparent: flags&1 != 0,
			delay:          time.Duration(first.uint16()) * 10 * time.Millisecond,
			transparent:    byte(first.uint8()),
		}
	case gifPlainTextLabel:
		*control = gifControl{} // it applied to the text, which is not drawn
	case gifApplicationLabel:
		if name := string(first.rest); name == "NETSCAPE2.0" || name == "ANIMEXTS1.0" {
			f.readLoops(&blocks)
		}
	}
}

// readLoops takes the file's count as repeats after the first playing.
func (f *gifFile) readLoops(blocks *reader) {
	const loopBlock = 1
	for len(blocks.rest) > 0 {
		block := reader{rest: blocks.take(blocks.uint8())}
		if kind, repeats := block.uint8(), block.uint16(); kind == loopBlock && !block.short {
			f.hasLoops, f.loops = true, 0
			if repeats > 0 {
				f.loops = repeats + 1
			}
		}
	}
}

func readGIFImage(r *reader, globalColors []byte) gifImage {
	corner, size := image.Pt(r.uint16(), r.uint16()), image.Pt(r.uint16(), r.uint16())
	flags := r.uint8()
	colors := readGIFColors(r, flags)
	if colors == nil {
		colors = globalColors
	}
	return gifImage{
		bounds:     image.Rectangle{corner, corner.Add(size)},
		colors:     colors,
		interlaced: flags&0x40 != 0,
		codeWidth:  r.uint8(),
		blocks:     readGIFBlocks(r),
	}
}

// readGIFColors returns nil if the flags announce no table.
func readGIFColors(r *reader, flags int) []byte {
	if flags&0x80 == 0 {
		return nil
	}
	return r.take(3 * 2 << (flags & 7))
}

// readGIFBlocks returns a chain of sub-blocks with their length bytes.
func readGIFBlocks(r *reader) []byte {
	start := r.rest
	for size := r.uint8(); size > 0; size = r.uint8() {
		r.take(size)
	}
	return start[:len(start)-len(r.rest)]
}

func (m *gifImage) check() error {
	switch {
	case m.bounds.Empty():
		return nil
	case m.colors == nil:
		return damaged("a GIF image has no colour table")
	case m.codeWidth < 2 || m.codeWidth > 8:
		return damaged("a GIF image has the code size %d", m.codeWidth)
	case area(m.bounds) > int64(len(m.blocks))*maxLZWRatio:
		return damaged("it has too little data for %dx%d pixels", m.bounds.Dx(), m.bounds.Dy())
	}
	return nil
}
