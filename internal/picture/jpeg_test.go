package picture_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"slices"
	"testing"

	"golang.org/x/image/draw"

	. "github.com/tendon-engine/tendon/internal/testkit"
)

// blocks enlarges art so that JPEG keeps its colours.
func blocks(text string) image.Image {
	small := art(text)
	large := image.NewNRGBA(image.Rectangle{Max: small.Rect.Max.Mul(16)})
	draw.NearestNeighbor.Scale(large, large.Rect, small, small.Rect, draw.Src, nil)
	return large
}

func jpegFile(t testing.TB, tiff []byte) []byte {
	var file bytes.Buffer
	Check(t, jpeg.Encode(&file, blocks("rgb/wkk"), nil))
	segment := binary.BigEndian.AppendUint16([]byte{0xff, 0xe1}, uint16(8+len(tiff)))
	return slices.Insert(file.Bytes(), 2, slices.Concat(segment, []byte("Exif\x00\x00"), tiff)...)
}

// exifBlock starts with another entry, whose value looks like the end of a JPEG.
func exifBlock(order binary.AppendByteOrder, orientation uint16) []byte {
	data := []byte("II")
	if order == binary.BigEndian {
		data = []byte("MM")
	}
	data = order.AppendUint16(order.AppendUint32(order.AppendUint16(data, 42), 8), 2)
	for _, entry := range [][2]uint16{{0x0100, 0xffd9}, {0x0112, orientation}} {
		data = order.AppendUint32(order.AppendUint16(order.AppendUint16(data, entry[0]), 3), 1)
		data = append(order.AppendUint16(data, entry[1]), 0, 0)
	}
	return append(data, zeros(4)...)
}

func TestJPEGsAreTurnedUpright(t *testing.T) {
	for orientation, want := range []string{
		"rgb/wkk", "rgb/wkk", "bgr/kkw", "kkw/bgr", "wkk/rgb", "rw/gk/bk", "wr/kg/kb", "kb/kg/wr", "bk/gk/rw", "rgb/wkk",
	} {
		for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
			near(t, decode(t, jpegFile(t, exifBlock(order, uint16(orientation)))).Frames[0].Pixels, blocks(want), 2)
		}
	}
}

func TestFaultyEXIFCountsAsNone(t *testing.T) {
	tiff := exifBlock(binary.BigEndian, 6)
	for length := range len(tiff) - 4 {
		near(t, decode(t, jpegFile(t, tiff[:length])).Frames[0].Pixels, blocks("rgb/wkk"), 2)
	}
}
