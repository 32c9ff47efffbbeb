package scene_test

import (
	"math"
	"strings"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/sound"
	"github.com/tendon-engine/tendon/scene"
)

// silence returns a WAV file that lasts an even number of ticks, below 200.
func silence(ticks byte) string {
	const eightBitMonoAt60Hz = "fmt \x10\x00\x00\x00\x01\x00\x01\x00\x3c\x00\x00\x00\x3c\x00\x00\x00\x01\x00\x08\x00"
	size := func(bytes byte) string { return string([]byte{bytes, 0, 0, 0}) }
	return "RIFF" + size(36+ticks) + "WAVE" + eightBitMonoAt60Hz + "data" + size(ticks) + strings.Repeat("\x80", int(ticks))
}

const musicScene = `
_class = "Scene"

[[node]]
_name = "Music"
_class = "Speaker"
sound = { _file = "music.wav" }
volume = 0.5
loop = true
autoplay = true
`

// A booth has a speaker whose sound lasts 60 ticks.
type booth struct {
	*Project
	speaker  *scene.Speaker
	tree     *scene.Tree
	finished int
}

func newBooth(t *testing.T) *booth {
	p := NewProject(t, Files{"music.wav": silence(60), "short.wav": silence(10), "music.scene": musicScene})
	s := &booth{Project: p, speaker: resource.New[*scene.Speaker](), tree: scene.NewTree(p.Session, 0)}
	s.speaker.Sound = Load[*sound.Sound](p, "music.wav")
	s.speaker.Finished.Connect(func() { s.finished++ })
	s.tree.Root().AddChild(s.speaker)
	return s
}

// run updates until the speaker is quiet or some ticks have passed, and returns how many did.
func (s *booth) run(limit int) (ticks int) {
	for ; ticks < limit && s.speaker.Playing(); ticks++ {
		s.tree.Update(1.0 / 60)
	}
	return ticks
}

func TestASpeakerFinishesByTicksAndPitch(t *testing.T) {
	for pitch, ticks := range map[float64]int{1: 60, 2: 30, 0.5: 120, 1000: 4, -1: 6000, math.NaN(): 60} {
		s := newBooth(t)
		s.speaker.Pitch.Set(pitch)
		s.speaker.Play()
		Equal(t, s.run(10_000), ticks)
		Equal(t, s.finished, 1)
	}
	s := newBooth(t)
	s.speaker.Play()
	s.run(30)
	s.speaker.Pitch.Set(3)
	Equal(t, s.run(100), 10)
}

func TestPlaysOverlapUpToMaxVoices(t *testing.T) {
	for voices := 1; voices <= 3; voices++ {
		s := newBooth(t)
		s.speaker.MaxVoices = voices
		for range 3 {
			s.speaker.Play()
			s.run(10)
		}
		Equal(t, s.run(100), 50)
		Equal(t, s.finished, voices)
	}
}

func TestAStoppedOrRemovedSpeakerDoesNotFinish(t *testing.T) {
	s := newBooth(t)
	s.speaker.Play()
	s.speaker.Stop()
	Equal(t, s.speaker.Playing(), false)
	s.speaker.Play()
	s.tree.Root().RemoveChild(s.speaker)
	Equal(t, s.speaker.Playing(), false)
	s.speaker.Play()
	Equal(t, s.speaker.Playing(), false)
	Equal(t, s.finished, 0)
}

func TestAListenerMayPlayAgainOrFreeTheSpeaker(t *testing.T) {
	s := newBooth(t)
	s.speaker.Finished.Once(s.speaker.Play)
	s.speaker.Play()
	Equal(t, s.run(1000), 120)
	s.finished, s.speaker.MaxVoices = 0, 2
	s.speaker.Finished.Connect(s.speaker.Free)
	s.speaker.Play()
	s.speaker.Play()
	s.run(1000)
	Equal(t, s.finished, 1)
}

func TestASpeakerFromAFileLoopsWheneverItIsInTheTree(t *testing.T) {
	s := newBooth(t)
	s.speaker = instantiate[*scene.Speaker](s.Project, "music.scene")
	for range 2 {
		Equal(t, s.speaker.Playing(), false)
		s.tree.Root().AddChild(s.speaker)
		Equal(t, s.run(500), 500)
		s.tree.Root().RemoveChild(s.speaker)
	}
}

func TestOnlyALoopMovesToANewSound(t *testing.T) {
	s := newBooth(t)
	s.speaker.Play()
	s.speaker.Sound = Load[*sound.Sound](s.Project, "short.wav")
	Equal(t, s.run(100), 60)
	s.speaker.Loop = true
	s.speaker.Play()
	s.Write("short.wav", silence(20))
	Check(t, s.Revert(s.speaker.Sound))
	Equal(t, s.run(100), 100)
	s.speaker.Sound = nil
	Equal(t, s.run(100), 1)
	s.speaker.Play()
	Equal(t, s.speaker.Playing(), false)
	Equal(t, s.finished, 1)
}

func TestASpeakersPropertiesHaveLimits(t *testing.T) {
	speaker := resource.New[*scene.Speaker]()
	Check(t, resource.Set(speaker, "pitch", sound.MinPitch))
	Check(t, resource.Set(speaker, "pitch", sound.MaxPitch))
	Fails(t, resource.Set(speaker, "pitch", sound.MinPitch*0.99))
	Fails(t, resource.Set(speaker, "pitch", sound.MaxPitch*1.01))
	Fails(t, resource.Set(speaker, "volume", -1))
	Fails(t, resource.Set(speaker, "max_voices", 0))
}

func TestSpeakersTickAndPlayWithoutAllocating(t *testing.T) {
	s := newBooth(t)
	music := &scene.Speaker{Sound: s.speaker.Sound, Volume: cells.Of(0.5), Loop: true, Autoplay: true}
	s.tree.Root().AddChild(music)
	Equal(t, testing.AllocsPerRun(200, func() {
		music.Volume.Set(0.7)
		s.speaker.Play()
		s.run(100)
	}), 0)
	Equal(t, s.finished, 201)
}
