package picture_test

import (
	"encoding/binary"
	"image"
	"slices"
	"testing"
)

func qoiFile(width, height uint32, operations ...byte) []byte {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("qoif"), width), height)
	return slices.Concat(header, []byte{4, 0}, operations, zeros(7), []byte{1})
}

func sampleQOI() []byte {
	return qoiFile(4, 2,
		0xc1,                 // the starting colour twice
		0x40|0<<4|2<<2|3,     // -2, 0, +1
		0xff, 10, 20, 30, 40, // RGBA
		0x80|2, 0xf0, // green -30, red 7 more, blue 8 less
		0xfe, 1, 2, 3, // RGB
		255*11%64, // the starting colour, remembered from its run
		0,         // an index never written
	)
}

func TestEveryQOIOperation(t *testing.T) {
	deepEqual(t, decode(t, sampleQOI()).Frames[0].Pixels.(*image.NRGBA).Pix, []byte{
		0, 0, 0, 255, 0, 0, 0, 255, 254, 0, 1, 255, 10, 20, 30, 40,
		243, 246, 248, 40, 1, 2, 3, 40, 0, 0, 0, 255, 0, 0, 0, 0,
	})
}

func TestFaultyQOIFilesNameTheFault(t *testing.T) {
	fiveChannels := sampleQOI()
	fiveChannels[12] = 5
	refused(t, fiveChannels, "5 channels")
	refused(t, qoiFile(1, 1, 0xc0, 0xc0), "end marker")
	refused(t, qoiFile(3, 1, 0xc0), "cut off")
}
