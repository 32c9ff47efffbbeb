package sound_test

import (
	"archive/zip"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/sound"
	"github.com/tendon-engine/tendon/resource/sound/internal/mixer"
	"github.com/tendon-engine/tendon/resource/sound/internal/soundtest"
	"github.com/tendon-engine/tendon/scene"
)

// tone returns a WAV file of a tenth of a second.
func tone(hertz float64) string {
	return string(soundtest.WAV(22050, soundtest.Sine(hertz, 22050, 2205)))
}

// hear mixes at least some seconds, and returns the left and the right channel.
func hear(m *mixer.Mixer, seconds float64) [2][]float32 {
	var block mixer.Block
	var all []float32
	for len(all) < int(2*seconds*mixer.Rate) {
		m.Mix(&block)
		all = append(all, block[:]...)
	}
	return [2][]float32{soundtest.Channel(all, 0, 2), soundtest.Channel(all, 1, 2)}
}

// loudness returns the amplitude of a pitch, once any change has settled.
func loudness(m *mixer.Mixer, hertz float64) float64 {
	amplitude, _ := soundtest.Tone(hear(m, 0.06)[0][mixer.BlockFrames:], hertz, mixer.Rate)
	return amplitude
}

func TestAVoiceFollowsItsOptionsAndItsHandle(t *testing.T) {
	m, s := sound.Capture(t), NewProject(t, Files{"engine.wav": tone(400)}).Session
	engine, err := resource.Load[*sound.Sound](s, "engine.wav")
	Check(t, err)
	voice := engine.Play(sound.Options{Volume: 0.5, Loop: true})
	soundtest.Near(t, loudness(m, 400), 0.25, 0.001)
	voice.SetVolume(1)
	voice.SetPitch(2)
	soundtest.Near(t, loudness(m, 800), 0.5, 0.001)
	voice.Stop()
	Equal(t, loudness(m, 800), 0)
}

func TestTheFormatIsPickedByContent(t *testing.T) {
	p := NewProject(t, Files{"a.mp3": tone(400), "b.ogg": "<html>"})
	Equal(t, Load[*sound.Sound](p, "a.mp3").Duration(), time.Second/10)
	_, err := resource.Load[*sound.Sound](p.Session, "b.ogg")
	Fails(t, err, "b.ogg: the file is not WAV, Ogg Vorbis or MP3")
}

func TestAnEmptySoundIsHarmless(t *testing.T) {
	s := resource.New[*sound.Sound]()
	Equal(t, s.Rate()+s.Channels()+int(s.Duration()), 0)
	Equal(t, s.Play(sound.Options{Volume: 1, Loop: true}), sound.Voice{})
	Fails(t, s.WriteWAV(io.Discard), "empty")
}

func TestASoundReloadsInPlaceButNeverFromHalfAFile(t *testing.T) {
	p := NewProject(t, Files{"a.wav": tone(400)}).Watched()
	s, next := Load[*sound.Sound](p, "a.wav"), string(soundtest.WAV(8000, make([]float32, 8000)))
	p.Write("a.wav", next[:len(next)/2])
	p.Await("the error", func() bool { return p.Problems() != nil })
	Equal(t, s.Rate(), 22050)
	p.Write("a.wav", next)
	p.Await("the new sound", func() bool { return s.Duration() == time.Second })
}

func TestLongSoundsStreamFromAZipEvenAfterItIsUnmounted(t *testing.T) {
	var archive strings.Builder
	writer := zip.NewWriter(&archive)
	Check(t, writer.AddFS(os.DirFS("internal/codec/testdata")))
	Check(t, writer.Close())
	p := NewProject(t, nil)
	mount, err := p.Mount(NewProject(t, Files{"music.zip": archive.String()}).Path("music.zip"))
	Check(t, err)
	ogg, mp3 := Load[*sound.Sound](p, "long.ogg"), Load[*sound.Sound](p, "long.mp3")
	Check(t, mount.Unmount())
	for hertz, s := range map[float64]*sound.Sound{660: ogg, 400: mp3} {
		Equal(t, s.Duration(), 11*time.Second)
		m := sound.Capture(t)
		s.Play(sound.Options{Volume: 1, Pitch: 4, Loop: true})
		soundtest.IsTone(t, hear(m, 6)[1][mixer.BlockFrames:], 4*hertz, mixer.Rate, 0.15) // through two seams
	}
}

func TestWhatASpeakerPlaysFollowsItsProperties(t *testing.T) {
	m, p := sound.Capture(t), NewProject(t, Files{"a.wav": tone(400), "b.wav": tone(1000)}).Watched()
	tree, speaker := scene.NewTree(nil, 0), &scene.Speaker{Sound: Load[*sound.Sound](p, "a.wav"), Loop: true, Autoplay: true}
	plays := func(hertz, amplitude float64) {
		t.Helper()
		tree.Update(1.0 / 60)
		soundtest.Near(t, loudness(m, hertz), amplitude, 0.001)
	}
	tree.Root().AddChild(speaker)
	plays(400, 0.5)
	speaker.Play() // in place of the first
	plays(400, 0.5)
	speaker.Volume.Set(0.5)
	plays(400, 0.25)
	speaker.Pitch.Set(2)
	plays(800, 0.25)
	p.Write("a.wav", tone(700))
	p.Settle()
	plays(1400, 0.25)
	speaker.Sound = Load[*sound.Sound](p, "b.wav")
	plays(2000, 0.25)
	p.Write("b.wav", tone(300))
	p.Settle()
	plays(600, 0.25)
	speaker.Free()
	plays(600, 0)
}
