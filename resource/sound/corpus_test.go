package sound_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/sound"
	"github.com/tendon-engine/tendon/resource/sound/internal/mixer"
	"github.com/tendon-engine/tendon/resource/sound/internal/soundtest"
)

var (
	rareCodings = map[string]string{
		"ima-adpcm-stereo.wav": "IMA ADPCM", "ms-adpcm-stereo.wav": "Microsoft ADPCM", "mp3-mpeg25-11025.mp3": "MPEG 2.5",
	}
	recordedFrames = map[string]int{"bell.ogg": 6151, "complete.ogg": 48022}
)

func written(t *testing.T, s *sound.Sound) (samples []float32) {
	var file bytes.Buffer
	Check(t, s.WriteWAV(&file))
	for pair := range slices.Chunk(file.Bytes()[44:], 2) {
		samples = append(samples, float32(int16(binary.LittleEndian.Uint16(pair)))/(1<<15))
	}
	return samples
}

// Apart from the recordings, a file is half a second of 440 Hz on the left and 660 Hz on the right.
func TestEveryFileInTheCorpusHasItsLengthAndPitchOrANamedCoding(t *testing.T) {
	folder := Corpus(t, "audio")
	entries, err := os.ReadDir(folder)
	Check(t, err)
	Equal(t, len(entries) > len(rareCodings), true)
	for _, entry := range entries {
		name := entry.Name()
		if name == "SOURCES.txt" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(folder, name))
			Check(t, err)
			p := NewProject(t, Files{name: string(data), "cut-" + name: string(data[:len(data)*9/10])})
			_, err = resource.Load[*sound.Sound](p.Session, "cut-"+name)
			Fails(t, err)
			s, err := resource.Load[*sound.Sound](p.Session, name)
			if coding, rare := rareCodings[name]; rare {
				Fails(t, err, coding, "not supported")
				return
			}
			Check(t, err)
			if frames, recorded := recordedFrames[name]; recorded {
				Equal(t, len(written(t, s)), frames*s.Channels())
				return
			}
			checkTones(t, name, s)
		})
	}
}

func checkTones(t *testing.T, name string, s *sound.Sound) {
	Equal(t, s.Duration(), time.Second/2)
	Equal(t, s.Channels() == 1, strings.Contains(name, "mono"))
	samples, m := written(t, s), sound.Capture(t)
	Equal(t, len(samples), s.Rate()/2*s.Channels())
	s.Play(sound.Options{Volume: 1})
	once := hear(m, 0.6)
	s.Play(sound.Options{Volume: 1, Loop: true})
	looped := hear(m, 1.6)
	for side := range 2 {
		channel := side % s.Channels()
		hertz := []float64{440, 660}[channel]
		check := func(samples []float32, rate int) {
			t.Helper()
			switch amplitude, _ := soundtest.Tone(samples, hertz, rate); {
			case strings.Contains(name, "6ch"): // the centre has 440 Hz
				soundtest.Near(t, amplitude, []float64{0.5, 0.354}[side], 0.01)
			case strings.Contains(name, "law-"): // both tones in one channel
				soundtest.Near(t, amplitude, 0.25, 0.01)
			default:
				soundtest.IsTone(t, samples, hertz, rate, 0.06)
			}
		}
		check(soundtest.Channel(samples, channel, s.Channels()), s.Rate())
		check(once[side][:mixer.Rate/2], mixer.Rate)
		check(looped[side], mixer.Rate)
		Equal(t, slices.ContainsFunc(once[side][mixer.Rate/2+50:], func(sample float32) bool { return sample != 0 }), false)
	}
}
