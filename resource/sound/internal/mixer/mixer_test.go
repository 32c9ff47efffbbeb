package mixer_test

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource/sound/internal/codec"
	"github.com/tendon-engine/tendon/resource/sound/internal/mixer"
	"github.com/tendon-engine/tendon/resource/sound/internal/soundtest"
)

const block = mixer.BlockFrames

func play(t testing.TB, wav []byte, pitch float64, loop bool) mixer.Play {
	t.Helper()
	clip, err := codec.Read(wav)
	Check(t, err)
	return mixer.Play{Clip: clip, Volume: 1, Pitch: pitch, Loop: loop}
}

// level plays one value for 100 blocks.
func level(t testing.TB, value float32, loop bool) mixer.Play {
	return play(t, soundtest.WAV(mixer.Rate, slices.Repeat([]float32{value}, 100*block)), 1, loop)
}

// long is a streamed tone of 100 Hz.
func long(t testing.TB, loop bool) mixer.Play {
	p := play(t, soundtest.WAV(8000, soundtest.Sine(100, 8000, 88_000)), 1, loop)
	Equal(t, p.Clip.Streamed(), true)
	return p
}

// left mixes blocks and returns their left channel.
func left(m *mixer.Mixer, blocks int) (samples []float32) {
	var out mixer.Block
	for range blocks {
		m.Mix(&out)
		samples = append(samples, soundtest.Channel(out[:], 0, 2)...)
	}
	return samples
}

func settled(m *mixer.Mixer) float32 { return left(m, 2)[2*block-1] }

func peak(samples []float32) float32 { return max(slices.Max(samples), -slices.Min(samples)) }

func TestAClipAtTheMixersRatePassesUnchangedAndEnds(t *testing.T) {
	for _, frames := range []int{1, 447, 448, 449, 1000} {
		m, samples := &mixer.Mixer{}, soundtest.Sine(440, mixer.Rate, frames+1)[1:]
		m.Start(play(t, soundtest.WAV(mixer.Rate, samples), 1, false))
		Equal(t, slices.Equal(left(m, 8), append(samples, make([]float32, 8*block-frames)...)), true)
	}
}

func TestALoopedToneStaysPureAtAnyRateAndPitch(t *testing.T) {
	for _, c := range []struct {
		rate         int
		hertz, pitch float64
	}{
		{8000, 1000, 1}, {22050, 7000, 1}, {44100, 440, 1}, {44100, 15000, 1}, {96000, 10000, 1},
		{44100, 3000, 1.5}, {48000, 1000, 0.37}, {44100, 100, 16}, {768000, 100, 16},
	} {
		m := &mixer.Mixer{}
		m.Start(play(t, soundtest.WAV(c.rate, soundtest.Sine(c.hertz, c.rate, c.rate/10)), c.pitch, true))
		soundtest.IsTone(t, left(m, 100)[block:], c.hertz*c.pitch, mixer.Rate, 0.0005)
	}
}

func TestWhatIsTooHighForTheMixDoesNotAlias(t *testing.T) {
	m := &mixer.Mixer{}
	m.Start(play(t, soundtest.WAV(48000, soundtest.Sine(18000, 48000, 4800)), 2, true))
	soundtest.Near(t, float64(peak(left(m, 20)[block:])), 0, 0.0005)
}

func TestLoopPointsAndStreamsHaveNoSeam(t *testing.T) {
	for _, frames := range []int{4000, 88_000} {
		samples := soundtest.Sine(100, 8000, frames)
		clear(samples[frames-160:]) // never reached
		m := &mixer.Mixer{Offline: true}
		m.Start(play(t, soundtest.WAV(8000, samples, soundtest.Loop(813, uint32(frames-240+12))), 8, true))
		soundtest.IsTone(t, left(m, 3*frames/block)[block:], 800, mixer.Rate, 0.0005)
		m.Close()
	}
}

func TestVolumeChangesAndStopsAreRamps(t *testing.T) {
	m := &mixer.Mixer{}
	voice := m.Start(level(t, 0.5, true))
	samples := left(m, 1)
	voice.SetVolume(2)
	samples = append(samples, left(m, 1)...)
	voice.Stop()
	samples = append(samples, left(m, 2)...)
	Equal(t, samples[2*block-1], 1)
	Equal(t, peak(samples[3*block-1:]), 0)
	for i := range samples[1:] {
		soundtest.Near(t, float64(samples[i+1]), float64(samples[i]), 1.0/block)
	}
}

func TestPitchChangesWhileAVoicePlays(t *testing.T) {
	m := &mixer.Mixer{}
	voice := m.Start(play(t, soundtest.WAV(44100, soundtest.Sine(440, 44100, 4410)), 1, true))
	left(m, 3)
	voice.SetPitch(2)
	soundtest.IsTone(t, left(m, 20), 880, mixer.Rate, 0.0005)
}

func TestALoudMixIsTurnedDownAndRecovers(t *testing.T) {
	m := &mixer.Mixer{}
	m.Start(level(t, 0.25, true))
	loud := play(t, soundtest.WAV(48000, soundtest.Sine(440, 48000, 4800)), 1, false)
	loud.Volume = 9
	m.Start(loud)
	Equal(t, peak(left(m, 30)), 1)
	left(m, 300)
	Equal(t, settled(m), 0.25)
}

func TestAbsurdVolumesAndPitchesKeepTheMixInRange(t *testing.T) {
	m := &mixer.Mixer{}
	for _, value := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, -1} {
		p := level(t, 0.5, true)
		p.Volume, p.Pitch = value, value
		voice := m.Start(p)
		Equal(t, peak(left(m, 2)) <= 1, true)
		voice.SetVolume(value)
		voice.SetPitch(value)
		Equal(t, peak(left(m, 2)) <= 1, true)
	}
}

func TestAStaleVoiceCannotTouchItsSuccessor(t *testing.T) {
	m := &mixer.Mixer{}
	old := m.Start(level(t, 0.5, false))
	left(m, 101)
	m.Start(level(t, 0.25, true))
	for _, stale := range []mixer.Voice{old, {}} {
		stale.SetVolume(0)
		stale.SetPitch(2)
		stale.Stop()
	}
	Equal(t, settled(m), 0.25)
}

func TestOneVoiceTooManyEndsTheOldestButNeverALoop(t *testing.T) {
	const unit = 1.0 / 1024
	m, once, loop := &mixer.Mixer{}, level(t, unit, false), level(t, unit, true)
	m.Start(level(t, 0.5, true))
	m.Start(level(t, 0.25, false))
	left(m, 1)
	for range 1000 {
		m.Start(once)
	}
	Equal(t, settled(m), 0.5+(mixer.MaxVoices-1)*unit)
	for range mixer.MaxVoices - 1 {
		m.Start(loop)
	}
	Equal(t, m.Start(once), mixer.Voice{})
	Equal(t, settled(m), 0.5+(mixer.MaxVoices-1)*unit)
}

func TestShortSoundsDoNotPushOutMusic(t *testing.T) {
	m, silent := &mixer.Mixer{Offline: true}, level(t, 0, false)
	defer m.Close()
	m.Start(long(t, false))
	for range 2 * mixer.MaxVoices {
		m.Start(silent)
	}
	soundtest.IsTone(t, left(m, 10)[block:], 100, mixer.Rate, 0.0005)
}

func TestALateDeviceGetsOnlyWhatWouldStillBePlaying(t *testing.T) {
	m := &mixer.Mixer{}
	m.Start(level(t, 0.5, false))
	m.Start(level(t, 0.25, true))
	m.DropOverdue(time.Now().Add(-time.Hour))
	Equal(t, settled(m), 0.75)
	m.DropOverdue(time.Now().Add(time.Hour))
	Equal(t, settled(m), 0.25)
}

func TestAStreamThatIsNotWaitedForLosesNoSamples(t *testing.T) {
	m, ramp := &mixer.Mixer{}, make([]float32, 11*mixer.Rate)
	defer m.Close()
	for i := range ramp {
		ramp[i] = float32(i+1) / (1 << 20)
	}
	m.Start(play(t, soundtest.WAV(mixer.Rate, ramp), 1, false))
	var heard []float32
	Eventually(t, "the whole stream", func() bool {
		heard = append(heard, slices.DeleteFunc(left(m, 100), func(sample float32) bool { return sample == 0 })...)
		return len(heard) >= len(ramp)
	})
	Equal(t, slices.Equal(heard, ramp), true)
}

func decoders() int {
	stacks := make([]byte, 1<<20)
	return strings.Count(string(stacks[:runtime.Stack(stacks, true)]), "mixer.(*stream).decode(")
}

func TestADecoderEndsWithItsVoice(t *testing.T) {
	m := &mixer.Mixer{Offline: true}
	voice := m.Start(long(t, true))
	m.Start(long(t, true))
	left(m, 1)
	Eventually(t, "two decoders", func() bool { return decoders() == 2 })
	voice.Stop()
	left(m, 1)
	Eventually(t, "one decoder", func() bool { return decoders() == 1 })
	m.Close()
	Eventually(t, "no decoder", func() bool { return decoders() == 0 })
	Equal(t, m.Start(long(t, true)), mixer.Voice{})
}

func TestVoicesComeAndGoWhileAnotherGoroutineMixes(t *testing.T) {
	m, plays := &mixer.Mixer{}, []mixer.Play{level(t, 0.5, true), long(t, true)}
	var game sync.WaitGroup
	game.Go(func() {
		for i := range 500 {
			voice := m.Start(plays[i%2])
			runtime.Gosched()
			voice.SetVolume(0.5)
			voice.Stop()
		}
	})
	Equal(t, peak(left(m, 500)) <= 1, true)
	game.Wait()
	Equal(t, settled(m), 0)
}

func TestPlayingADecodedClipAllocatesNothing(t *testing.T) {
	m, p, out := &mixer.Mixer{}, play(t, soundtest.WAV(44100, soundtest.Sine(440, 44100, 100)), 1, true), make([]byte, mixer.BlockBytes)
	Equal(t, testing.AllocsPerRun(100, func() {
		voice := m.Start(p)
		_, _ = m.Read(out)
		voice.SetVolume(0.5)
		voice.SetPitch(2)
		_, _ = m.Read(out)
		voice.Stop()
	}), 0)
}

func BenchmarkABlockOfAllVoices(b *testing.B) {
	wav := soundtest.RIFF(soundtest.Format(3, 2, 44100, 32), soundtest.Chunk("data", soundtest.Bytes(soundtest.Sine(440, 44100, 44100))))
	m, out := &mixer.Mixer{}, new(mixer.Block)
	for range mixer.MaxVoices {
		m.Start(play(b, wav, 1, true))
	}
	for b.Loop() {
		m.Mix(out)
	}
}
