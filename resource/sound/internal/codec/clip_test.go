package codec_test

import (
	"os"
	"slices"
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource/sound/internal/codec"
	"github.com/tendon-engine/tendon/resource/sound/internal/soundtest"
)

func file(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	Check(t, err)
	return data
}

func read(t testing.TB, data []byte) *codec.Clip {
	t.Helper()
	clip, err := codec.Read(data)
	Check(t, err)
	return clip
}

func refuses(t testing.TB, data []byte, parts ...string) {
	t.Helper()
	_, err := codec.Read(data)
	Fails(t, err, parts...)
}

// play returns up to some frames.
func play(t testing.TB, clip *codec.Clip, loop bool, frames int) []float32 {
	t.Helper()
	cursor, samples := clip.Cursor(loop), make([]float32, frames*clip.Channels)
	n, err := cursor.Read(samples)
	Check(t, err)
	return samples[:n]
}

func all(t testing.TB, clip *codec.Clip) []float32 {
	t.Helper()
	return play(t, clip, false, clip.Frames+1)
}

func same(t testing.TB, got, want []float32) {
	t.Helper()
	Equal(t, len(got), len(want))
	for i := range got {
		if got[i] != want[i] {
			t.Fatalf("sample %d is %v, want %v", i, got[i], want[i])
		}
	}
}

func TestALoopRepeatsExactlyTheMarkedSamples(t *testing.T) {
	tone := soundtest.Sine(123.4, 8000, 90_000)
	for name, c := range map[string]struct {
		data       []byte
		streamed   bool
		start, end int
	}{
		"WAV":                 {soundtest.WAV(8000, tone[:500]), false, 0, 500},
		"WAV with smpl":       {soundtest.WAV(8000, tone[:500], soundtest.Loop(100, 299)), false, 100, 300},
		"smpl past the end":   {soundtest.WAV(8000, tone[:500], soundtest.Loop(100, 500)), false, 100, 500},
		"smpl outside":        {soundtest.WAV(8000, tone[:500], soundtest.Loop(600, 700)), false, 0, 500},
		"long WAV":            {soundtest.WAV(8000, tone, soundtest.Loop(7, 80_000)), true, 7, 80_001},
		"tiny loop, long WAV": {soundtest.WAV(8000, tone, soundtest.Loop(7, 8)), true, 7, 9},
		"LOOPEND":             {file(t, "short.ogg"), false, 100, 2000},
		"LOOPLENGTH":          {file(t, "long.ogg"), true, 10_001, 80_001},
		"long MP3":            {file(t, "long.mp3"), true, 0, 176_000},
	} {
		t.Run(name, func(t *testing.T) {
			clip := read(t, c.data)
			Equal(t, clip.Streamed(), c.streamed)
			once := all(t, clip)
			loop := once[c.start*clip.Channels : c.end*clip.Channels]
			want := slices.Concat(once[:c.end*clip.Channels], loop, loop)
			same(t, play(t, clip, true, len(want)/clip.Channels), want)
		})
	}
}

func TestAFileCutAnywhereIsRefused(t *testing.T) {
	for name, data := range map[string][]byte{
		"WAV": soundtest.WAV(8000, make([]float32, 50), soundtest.Loop(1, 9)),
		"Ogg": file(t, "short.ogg"),
		"MP3": slices.Concat(id3, file(t, "padded.mp3")),
	} {
		read(t, data)
		for size := range len(data) {
			if _, err := codec.Read(data[:size:size]); err == nil {
				t.Fatalf("%d of the %s file's %d bytes were taken for a sound", size, name, len(data))
			}
		}
	}
}

func TestRareCodingsAreNamed(t *testing.T) {
	samples := soundtest.Chunk("data", make([]byte, 8))
	for name, data := range map[string][]byte{
		"IMA ADPCM":         soundtest.RIFF(soundtest.Format(0x11, 1, 8000, 4), samples),
		"WAV coding 0x1234": soundtest.RIFF(soundtest.Format(0x1234, 1, 8000, 8), samples),
		"Opus in Ogg":       oggFile(0, []byte("OpusHead"), []byte("OpusTags")),
		"FLAC in Ogg":       oggFile(0, []byte("\x7fFLAC")),
		"FLAC is":           slices.Concat(id3, []byte("fLaC")),
		"chain of Ogg":      slices.Repeat(file(t, "short.ogg"), 2),
		"MPEG layer I is":   {0xff, 0xff, 0x90, 0},
		"MPEG layer II":     {0xff, 0xfd, 0x90, 0},
		"MPEG 2.5":          {0xff, 0xe3, 0x40, 0},
		"free-format":       {0xff, 0xfb, 0x00, 0},
		"AAC":               {0xff, 0xf1, 0x50, 0},
		"its sample rate":   slices.Concat(file(t, "padded.mp3"), file(t, "long.mp3")),
	} {
		refuses(t, data, name, "not supported")
	}
}
