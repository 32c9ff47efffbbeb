package picture_test

import (
	"bytes"
	"compress/lzw"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tendon-engine/tendon/internal/picture"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

// gifInks is the global colour table of the files.
const gifInks = ".rgbwk.."

func gifFile(width, height int, blocks ...[]byte) []byte {
	data := pack([]byte("GIF89a"), width, height, []byte{0x82, 1, 0})
	for _, ink := range gifInks {
		data = append(data, inks[ink].R, inks[ink].G, inks[ink].B)
	}
	return append(append(data, slices.Concat(blocks...)...), ';')
}

// gifControl also makes the first colour transparent.
func gifControl(delay int, disposal byte) []byte {
	return pack([]byte{0x21, 0xf9, 4, disposal<<2 | 1}, delay, zeros(2))
}

func gifLoops(count int) []byte {
	return pack([]byte("\x21\xff\x0bNETSCAPE2.0\x03\x01"), count, zeros(1))
}

func gifImage(x, y, width, height int, flags byte, indexes []byte) []byte {
	var packed bytes.Buffer
	writer := lzw.NewWriter(&packed, lzw.LSB, 3)
	_, _ = writer.Write(indexes) // a buffer never fails
	_ = writer.Close()
	data := pack(byte(','), x, y, width, height, flags, byte(3))
	for block := range slices.Chunk(packed.Bytes(), 255) {
		data = append(append(data, byte(len(block))), block...)
	}
	return append(data, 0)
}

func gifArt(x, y int, text string) []byte {
	var indexes []byte
	for _, ink := range strings.ReplaceAll(text, "/", "") {
		indexes = append(indexes, byte(strings.IndexRune(gifInks, ink)))
	}
	size := art(text).Rect.Size()
	return gifImage(x, y, size.X, size.Y, 0, indexes)
}

func sampleGIF() []byte {
	return gifFile(3, 2, gifLoops(2), gifControl(5, 1), gifArt(0, 0, "rgb/w.k"),
		gifControl(0, 3), gifImage(1, 0, 1, 3, 0x40, []byte{1, 2, 3}), gifControl(7, 2), gifArt(2, 1, "g"))
}

func TestGIFDisposal(t *testing.T) {
	for disposal, last := range []string{"rgr/rrb", "rgr/rrb", "r../r.b", "rrr/rrb"} {
		shows(t, gifFile(3, 2, gifControl(1, 0), gifArt(0, 0, "rrr/rrr"), gifControl(1, byte(disposal)), gifArt(1, 0, "g./.."),
			gifControl(1, 0), gifArt(2, 1, "b")), "rrr/rrr", "rgr/rrr", last)
	}
}

func TestGIFImagesAreClippedToTheScreen(t *testing.T) {
	shows(t, gifFile(2, 2, gifArt(1, 1, "rg/bw"), gifArt(5, 0, "k"), gifImage(0, 0, 0, 0, 0, nil)), "../.r")
}

func TestInterlacedGIFRowsFindTheirPlaces(t *testing.T) {
	shows(t, gifFile(1, 5, gifImage(0, 0, 1, 5, 0x40, []byte{1, 2, 3, 4, 5})), "r/w/b/k/g")
}

func TestGIFLoopsCountTheFirstPlaying(t *testing.T) {
	dot := slices.Concat(gifControl(1, 0), gifArt(0, 0, "r"))
	for loops, extension := range map[int][]byte{1: nil, 0: gifLoops(0), 3: gifLoops(2)} {
		deepEqual(t, decode(t, gifFile(1, 1, extension, dot, dot)).Animations,
			[]picture.Animation{{Name: "default", Frames: []int{0, 1}, Loops: loops}})
	}
	Equal(t, len(decode(t, gifFile(1, 1, gifLoops(0), dot)).Animations), 0)
}

func TestGIFImagesWithoutADelay(t *testing.T) {
	red, green, instant := gifArt(0, 0, "r"), gifArt(1, 0, "g"), gifControl(0, 0)
	Equal(t, shows(t, gifFile(2, 1, red, green), "rg").Frames[0].Duration, 0)
	Equal(t, shows(t, gifFile(2, 1, gifLoops(0), red, green), "r.", "rg").Frames[0].Duration, 100*time.Millisecond)
	Equal(t, shows(t, gifFile(2, 1, instant, red, instant, green), "r.", "rg").Frames[1].Duration, 100*time.Millisecond)
	Equal(t, shows(t, gifFile(2, 1, instant, red, gifControl(3, 0), green), "rg").Frames[0].Duration, 30*time.Millisecond)
}

func TestFaultyGIFsNameTheFault(t *testing.T) {
	wideCodes := gifArt(0, 0, "r")
	wideCodes[10] = 12
	refused(t, gifFile(1, 1), "no image")
	refused(t, gifFile(1, 1, []byte{7}), "unknown kind 0x7")
	refused(t, gifFile(1, 1, wideCodes), "code size 12")
	refused(t, gifFile(2, 2, gifImage(0, 0, 2, 2, 0, zeros(3))), "fewer pixels")
	refused(t, pack([]byte("GIF87a"), 1, 1, zeros(3), gifArt(0, 0, "r"), byte(';')), "no colour table")
}
