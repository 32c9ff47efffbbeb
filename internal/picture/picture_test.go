package picture_test

import (
	"encoding/binary"
	"image/color"
	"slices"
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
)

func samples(t *testing.T) map[string][]byte {
	return map[string][]byte{
		"PNG":      []byte(PNG(3, 2, color.NRGBA{201, 102, 53, 1})),
		"QOI":      sampleQOI(),
		"JPEG":     jpegFile(t, exifBlock(binary.BigEndian, 6)),
		"GIF":      sampleGIF(),
		"Aseprite": sampleSprites()[0],
	}
}

func TestAFileCutOffAtAnyByteIsAnError(t *testing.T) {
	for name, data := range samples(t) {
		t.Run(name, func(t *testing.T) {
			for length := range data {
				Fails(t, failure(data[:length:length]), "cut off")
			}
		})
	}
}

func TestJunkAfterAFileIsIgnored(t *testing.T) {
	for _, data := range samples(t) {
		deepEqual(t, decode(t, slices.Concat(data, []byte("\x00\xffjunk"), data)), decode(t, data))
	}
}

func TestAPictureDoesNotReferToItsFile(t *testing.T) {
	for _, data := range samples(t) {
		want, got := decode(t, slices.Clone(data)), decode(t, data)
		clear(data)
		deepEqual(t, got, want)
	}
}

func TestPNGKeepsStraightAlpha(t *testing.T) {
	Equal(t, firstColor(t, samples(t)["PNG"]), color.NRGBA{201, 102, 53, 1})
}

func TestSizesThatLookLikeSignaturesDoNotMislead(t *testing.T) {
	Equal(t, decode(t, jpegFile(t, zeros(0xe0a5-8))).Frames[0].Pixels.Bounds().Dx(), 48)
	sprite := spriteFile(5, 1, chunk(0x2020, zeros(0xffd8ff-128-16-6)))
	Equal(t, string(sprite[:3]), "\xff\xd8\xff")
	shows(t, sprite, ".....")
}

func TestOtherFormatsAreNamed(t *testing.T) {
	refused(t, []byte("RIFF\x10\x00\x00\x00WEBPVP8 "), "WebP files are not supported", "PNG")
	refused(t, []byte("BM\x10\x00\x00\x00\x00\x00"), "BMP files are not supported")
	refused(t, []byte("some plain text"), "not a PNG, QOI, JPEG, GIF or Aseprite file")
}
