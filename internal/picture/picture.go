// Package picture decodes PNG, QOI, JPEG, GIF and Aseprite files into finished
// frames, with the animations and slices that the file names.
//
// A file that is cut off is always an error, and what follows a complete file
// is ignored. Sizes are checked against the limits before pixels are allocated.
// Colour profiles and gamma are ignored.
package picture

import (
	"errors"
	"fmt"
	"image"
	"time"
)

// A Picture has at least one frame. All have the same size, with bounds at (0,0).
type Picture struct {
	Frames []Frame
	// Animations holds the tags of an Aseprite file, whose names may repeat, or
	// one named "default" for a GIF of several frames.
	Animations []Animation
	Slices     []Slice
}

// A Frame is one fully composited image.
type Frame struct {
	// Pixels has straight alpha. It is an *image.NRGBA, except that a PNG keeps
	// the type that image/png gives it. Identical frames may share it.
	Pixels image.Image
	// Duration is zero for a still image whose file gives none.
	Duration time.Duration
}

// An Animation is a named sequence of frames.
type Animation struct {
	Name string
	// Frames holds the indexes of one loop in playing order, with reverse and
	// ping-pong spelled out.
	Frames []int
	// Loops is how often Frames plays in all. Zero is forever.
	Loops int
}

// A Slice is a named region that may change from frame to frame.
type Slice struct {
	Name string
	Keys []SliceKey // ordered by frame
}

// A SliceKey holds from its frame until the next key.
type SliceKey struct {
	Frame int
	// Bounds is in the picture's pixels and may reach outside it. It is empty
	// while the slice is hidden. Center, the middle of a nine-patch, is
	// relative to Bounds.Min.
	Bounds, Center image.Rectangle
	// Pivot is relative to Bounds.Min.
	Pivot               image.Point
	HasCenter, HasPivot bool
}

// Decode reads a file of any supported format, which it tells from the content.
// The result does not refer to data. It is safe for concurrent use.
func Decode(data []byte) (*Picture, error) {
	switch {
	// Aseprite files start with their size, which can look like any signature.
	case hasAt(data, 4, asepriteMagic) && hasAt(data, asepriteHeaderSize+4, asepriteFrameMagic):
		return decodeAseprite(data)
	case hasAt(data, 0, pngMagic):
		return decodePNG(data)
	case hasAt(data, 0, "qoif"):
		return decodeQOI(data)
	case hasAt(data, 0, "\xff\xd8\xff"):
		return decodeJPEG(data)
	case hasAt(data, 0, "GIF87a"), hasAt(data, 0, "GIF89a"):
		return decodeGIF(data)
	case hasAt(data, 4, asepriteMagic):
		return decodeAseprite(data)
	case len(data) < len(pngMagic):
		return nil, errCutOff
	}
	const supported = "PNG, QOI, JPEG, GIF or Aseprite"
	for _, format := range unsupportedFormats {
		if hasAt(data, format.offset, format.magic) {
			return nil, fmt.Errorf("%s files are not supported: save it as %s", format.name, supported)
		}
	}
	return nil, errors.New("this is not a " + supported + " file")
}

var unsupportedFormats = []struct {
	name   string
	offset int
	magic  string
}{
	{"WebP", 8, "WEBP"},
	{"BMP", 0, "BM"},
	{"TIFF", 0, "II*\x00"},
	{"TIFF", 0, "MM\x00*"},
	{"AVIF", 4, "ftypavi"},
	{"HEIC", 4, "ftyphei"},
	{"JPEG XL", 0, "\xff\x0a"},
	{"JPEG XL", 4, "JXL "},
	{"Photoshop", 0, "8BPS"},
	{"GIMP", 0, "gimp xcf"},
	{"DDS", 0, "DDS "},
	{"KTX", 0, "\xabKTX"},
	{"OpenEXR", 0, "v/1\x01"},
	{"SVG", 0, "<svg"},
	{"SVG and other XML", 0, "<?xml"},
}

func hasAt(data []byte, offset int, text string) bool {
	return len(data) >= offset+len(text) && string(data[offset:offset+len(text)]) == text
}

func still(pixels image.Image) *Picture {
	return &Picture{Frames: []Frame{{Pixels: pixels}}}
}
