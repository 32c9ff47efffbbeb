package codec_test

import (
	"bytes"
	"math"
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource/sound/internal/soundtest"
)

func data(values ...any) []byte { return soundtest.Chunk("data", soundtest.Bytes(values...)) }

func extensible(tag uint16, channels, bits int, mask uint32) []byte {
	return soundtest.Format(0xfffe, channels, 8000, bits, uint16(22), uint16(bits), mask, tag, [14]byte{})
}

func TestEverySampleCodingOfWAV(t *testing.T) {
	for _, c := range []struct {
		tag     uint16
		bits    int
		samples any
		want    []float32
	}{
		{1, 8, []uint8{0, 128, 192}, []float32{-1, 0, 0.5}},
		{1, 16, []int16{-32768, 1 << 14}, []float32{-1, 0.5}},
		{1, 24, []uint8{0, 0, 0x80, 1, 0, 0x40}, []float32{-1, 0.5 + 1.0/(1<<23)}},
		{1, 32, []int32{math.MinInt32, 1 << 30}, []float32{-1, 0.5}},
		{3, 32, []float32{0.25, float32(math.NaN()), float32(math.Inf(-1))}, []float32{0.25, 0, -16}},
		{3, 64, []float64{-0.25, 1e300}, []float32{-0.25, 16}},
		{6, 8, []uint8{0xd5, 0x2a}, []float32{8.0 / 32768, -32256.0 / 32768}},
		{7, 8, []uint8{0xff, 0x00, 0x80}, []float32{0, -32124.0 / 32768, 32124.0 / 32768}},
	} {
		for _, format := range [][]byte{soundtest.Format(int(c.tag), 1, 8000, c.bits), extensible(c.tag, 1, c.bits, 4)} {
			same(t, all(t, read(t, soundtest.RIFF(format, data(c.samples)))), c.want)
		}
	}
}

func TestChunksComeInAnyOrderAndWithOrWithoutTheLastPadding(t *testing.T) {
	format, odd, samples := soundtest.Format(1, 1, 8000, 8), soundtest.Chunk("note", []byte("odd")), data([]uint8{0, 128, 192})
	whole := soundtest.RIFF(odd, format, samples)
	for _, wav := range [][]byte{soundtest.RIFF(samples, odd, format), whole, whole[:len(whole)-1]} {
		same(t, all(t, read(t, wav)), []float32{-1, 0, 0.5})
	}
}

func TestAWAVIsMixedDownByItsMask(t *testing.T) {
	const rightAndSubwooferAndBackLeft = 0x2 | 0x8 | 0x10
	clip := read(t, soundtest.RIFF(extensible(3, 3, 32, rightAndSubwooferAndBackLeft), data([]float32{1, 0, 0, 0, 1, 0, 0, 0, 1})))
	same(t, all(t, clip), []float32{0, 1, 0, 0, math.Sqrt2 / 2, 0})
}

func TestAWAVWhoseSizesAreNotWrittenYetIsRefused(t *testing.T) {
	for _, placeholder := range []uint32{0, math.MaxUint32} {
		wav := soundtest.RIFF(soundtest.Format(1, 1, 8000, 16), data(make([]int16, 100)))
		copy(wav[40:], soundtest.Bytes(placeholder))
		refuses(t, wav, "the file")
		copy(wav[4:], soundtest.Bytes(placeholder))
		refuses(t, wav, "cut off")
	}
}

func TestAbsurdFormatsAreRefused(t *testing.T) {
	samples := data(make([]byte, 1000))
	refuses(t, soundtest.RIFF(soundtest.Format(1, 0, 8000, 16), samples), "no channels")
	refuses(t, soundtest.RIFF(soundtest.Format(1, 500, 8000, 8), samples), "500 channels")
	refuses(t, soundtest.RIFF(soundtest.Format(1, 1, 0, 16), samples), "0 Hz")
	refuses(t, soundtest.RIFF(soundtest.Format(1, 1, 8000, 0), samples), "0-bit")
}

func TestWriteWAVRoundsAndClips(t *testing.T) {
	var got bytes.Buffer
	Check(t, read(t, soundtest.WAV(11025, []float32{-2, 0.5, 1.6 / 32768, 1})).WriteWAV(&got))
	want := soundtest.RIFF(soundtest.Format(1, 1, 11025, 16), data([]int16{-32768, 16384, 2, 32767}))
	Equal(t, got.String(), string(want))
}
