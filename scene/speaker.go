package scene

import (
	"math"
	"slices"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/sound"
)

// A Speaker plays a sound while it is in a tree. It times its plays by ticks,
// not by the device, so a game behaves the same with and without sound.
type Speaker struct {
	Node

	// Sound is what Play plays. When it changes or reloads, the looping plays
	// start again with the new sound, and the others finish with the old.
	Sound *sound.Sound
	// Volume is linear, 1 by default.
	Volume cells.Cell[float64] `prop:"min=0"`
	// Pitch multiplies the speed, 1 by default: 2 is an octave up.
	Pitch cells.Cell[float64] `prop:"min=0.01,max=16"`
	// Loop makes the plays that start from now on repeat until Stop.
	Loop bool
	// Autoplay plays each time the speaker enters a tree.
	Autoplay bool
	// MaxVoices is how many plays may overlap, 1 by default. One more stops the oldest.
	MaxVoices int `prop:"min=1,max=64"`

	// Finished is emitted for each play that reaches its end, but not for one that is stopped.
	Finished cells.Event

	plays    []play       // oldest first
	looped   *sound.Sound // what the looping plays play
	watch    cells.Connection
	reloaded bool
}

type play struct {
	voice sound.Voice
	loop  bool
	left  float64 // seconds at pitch 1
}

func init() {
	resource.Define("Speaker", func() *Speaker {
		return &Speaker{Volume: cells.Of(1.0), Pitch: cells.Of(1.0), MaxVoices: 1}
	})
}

// Play starts the sound from its beginning. It does nothing without a sound, or outside a tree.
func (s *Speaker) Play() {
	if s.Sound == nil || s.tree == nil {
		return
	}
	for len(s.plays) >= max(s.MaxVoices, 1) {
		s.plays[0].voice.Stop()
		s.plays = slices.Delete(s.plays, 0, 1)
	}
	if s.Loop {
		s.followSound()
	}
	s.plays = append(s.plays, s.start(s.Loop))
}

// Stop ends every play, without Finished.
func (s *Speaker) Stop() {
	for _, p := range s.plays {
		p.voice.Stop()
	}
	s.plays = s.plays[:0]
}

// Playing reports whether any play is under way.
func (s *Speaker) Playing() bool { return len(s.plays) > 0 }

// Enter plays if Autoplay is set.
func (s *Speaker) Enter() {
	if s.Autoplay {
		s.Play()
	}
}

// PauseChanged silences the plays while the speaker is paused.
func (s *Speaker) PauseChanged(paused bool) {
	volume := s.Volume.Get()
	if paused {
		volume = 0
	}
	for _, p := range s.plays {
		p.voice.SetVolume(volume)
	}
}

// Exit stops.
func (s *Speaker) Exit() {
	s.Stop()
	s.watch.Disconnect()
	s.looped = nil
}

// Update passes on changes to the properties, and counts the plays down.
func (s *Speaker) Update(dt float64) {
	if s.looped != nil {
		s.followSound()
	}
	newVolume, newPitch := s.Volume.TakeChange(), s.Pitch.TakeChange()
	for i := range s.plays {
		p := &s.plays[i]
		if p.left -= dt * s.pitch(); newVolume || newPitch {
			p.voice.SetVolume(s.Volume.Get())
			p.voice.SetPitch(s.pitch())
		}
	}
	// A finished play's voice is left to end by itself, as the device is a little behind.
	const slack = 1e-9 // sixty sixtieths of a second must end a sound of one
	before := len(s.plays)
	s.plays = slices.DeleteFunc(s.plays, func(p play) bool { return !p.loop && p.left <= slack })
	for ended := before - len(s.plays); ended > 0 && s.tree != nil; ended-- {
		s.Finished.Emit()
	}
}

// pitch is what the mixer makes of Pitch, whose limits a tween or Set can pass.
func (s *Speaker) pitch() float64 {
	if math.IsNaN(s.Pitch.Get()) {
		return 1
	}
	return min(max(s.Pitch.Get(), sound.MinPitch), sound.MaxPitch)
}

func (s *Speaker) start(loop bool) play {
	voice := s.Sound.Play(sound.Options{Volume: s.Volume.Get(), Pitch: s.pitch(), Loop: loop})
	return play{voice, loop, s.Sound.Duration().Seconds()}
}

// followSound moves the looping plays to a new or reloaded Sound, or ends them if there is none.
func (s *Speaker) followSound() {
	if s.Sound == s.looped && !s.reloaded {
		return
	}
	s.watch.Disconnect()
	if s.looped, s.reloaded = s.Sound, false; s.Sound != nil {
		s.watch = s.Sound.Changed.Connect(func() { s.reloaded = true })
	}
	kept := s.plays[:0]
	for _, p := range s.plays {
		if p.loop {
			if p.voice.Stop(); s.Sound == nil {
				continue
			}
			p = s.start(true)
		}
		kept = append(kept, p)
	}
	s.plays = kept
}
