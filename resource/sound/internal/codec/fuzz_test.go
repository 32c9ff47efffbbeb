package codec_test

import (
	"math"
	"runtime/metrics"
	"slices"
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource/sound/internal/codec"
	"github.com/tendon-engine/tendon/resource/sound/internal/soundtest"
)

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// staysSane checks that data is an error or a clip that plays, in either case with bounded memory.
func staysSane(t *testing.T, data []byte) {
	before := allocated()
	clip, err := codec.Read(data)
	if used, limit := allocated()-before, uint64(256<<20+1000*len(data)); used > limit {
		t.Fatalf("reading %d bytes allocated %d", len(data), used)
	}
	if err != nil {
		return
	}
	Equal(t, clip.Duration() > 0 && 0 <= clip.LoopStart && clip.LoopStart < clip.LoopEnd && clip.LoopEnd <= clip.Frames, true)
	cursor, samples := clip.Cursor(true), make([]float32, clip.Channels*min(2*clip.Frames+1, 30_000))
	n, err := cursor.Read(samples)
	Equal(t, n == len(samples) || err != nil && clip.Streamed(), true)
	Equal(t, slices.ContainsFunc(samples, func(sample float32) bool { return !(math.Abs(float64(sample)) <= 17) }), false)
}

func FuzzWAV(f *testing.F) {
	f.Add(soundtest.WAV(8000, []float32{0, 1, -1, 0.5}, soundtest.Loop(1, 2)))
	f.Add(soundtest.WAV(1, make([]float32, 12), soundtest.Loop(3, 9))) // streamed
	f.Add(soundtest.RIFF(data(make([]byte, 36)), extensible(1, 6, 24, 0x3f)))
	f.Fuzz(staysSane)
}

func FuzzOgg(f *testing.F) {
	f.Add(file(f, "short.ogg"))
	f.Add(file(f, "surround.ogg"))
	streamed := codec.Packets(file(f, "short.ogg"))
	copy(streamed[0][12:], soundtest.Bytes(uint32(100))) // the rate
	f.Add(oggFile(2400, streamed...))
	f.Fuzz(func(t *testing.T, data []byte) { staysSane(t, withChecksums(slices.Clone(data))) })
}

func FuzzMP3(f *testing.F) {
	f.Add(slices.Concat(id3, file(f, "padded.mp3")))
	f.Add(file(f, "padded.mp3")[paddedInfoSize:][:paddedInfoSize])
	f.Add(slices.Repeat(append([]byte{0xff, 0xfb, 0x10, 0x64}, make([]byte, 100)...), 3))
	f.Fuzz(staysSane)
}
