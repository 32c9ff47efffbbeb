package codec_test

import (
	"bytes"
	"slices"
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource/sound/internal/soundtest"
)

// id3 is a tag that holds what looks like the header of a frame.
var id3 = []byte("ID3\x04\x00\x00\x00\x00\x00\x06\xff\xfb\x90\x00\x00\x00")

// paddedInfoSize is the size of the first frame of padded.mp3.
const paddedInfoSize = 261

func TestAnMP3HasItsExactLengthAndStart(t *testing.T) {
	clip := read(t, file(t, "long.mp3"))
	Equal(t, [3]int{clip.Rate, clip.Channels, clip.Frames}, [3]int{16000, 1, 11 * 16000})
	want := soundtest.Sine(400, 16000, clip.Frames)
	for i, sample := range all(t, clip) {
		soundtest.Near(t, float64(sample), float64(want[i]), 0.06)
	}
}

func TestPaddedMPEG2FramesKeepTheirLastByte(t *testing.T) {
	samples := all(t, read(t, file(t, "padded.mp3")))
	Equal(t, len(samples), 2*11025)
	for side, hertz := range []float64{440, 660} {
		_, stray := soundtest.Tone(soundtest.Channel(samples, side, 2)[1000:10000], hertz, 22050)
		soundtest.Near(t, stray, 0, 0.005)
	}
}

func TestTagsAroundAndBetweenFramesChangeNothing(t *testing.T) {
	plain := file(t, "padded.mp3")
	id3v1 := slices.Concat([]byte("TAG\xff\xfb\x90\x00"), make([]byte, 121))
	tagged := slices.Concat(id3, id3, make([]byte, 9), plain[:paddedInfoSize], []byte("junk"), plain[paddedInfoSize:], id3, id3v1)
	same(t, all(t, read(t, tagged)), all(t, read(t, plain)))
}

func TestAnMP3WithoutAnInfoFrameIsWholeFramesOrRefused(t *testing.T) {
	bare := file(t, "padded.mp3")[paddedInfoSize:]
	Equal(t, read(t, bare).Frames, 22*576)
	refuses(t, bare[:len(bare)-1], "ends inside an MP3 frame")
}

func TestAnMP3CutOutOfALongerOneStartsInSilence(t *testing.T) {
	rest := file(t, "padded.mp3")[5*paddedInfoSize:]
	rest = rest[bytes.Index(rest, []byte{0xff, 0xf3}):]
	left := soundtest.Channel(all(t, read(t, rest)), 0, 2)
	same(t, left[:576], make([]float32, 576))
	_, stray := soundtest.Tone(left[3000:6000], 440, 22050)
	soundtest.Near(t, stray, 0, 0.005)
}
