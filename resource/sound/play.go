package sound

import (
	"cmp"

	"github.com/tendon-engine/tendon/resource/sound/internal/mixer"
)

// A pitch beyond these limits plays at the nearer one.
const (
	MinPitch = mixer.MinPitch
	MaxPitch = mixer.MaxPitch
)

// Options say how to play a sound.
type Options struct {
	// Volume is linear: 1 is the sound as it is, and 0 is silent.
	Volume float64
	// Pitch multiplies the speed: 2 is an octave up. 0 means 1.
	Pitch float64
	// Loop repeats the sound, or the loop that its file marks, until Stop.
	Loop bool
}

// A Voice is a handle on one play. Its methods do nothing once that has ended,
// or for the zero Voice, and are safe from any goroutine.
type Voice struct{ voice mixer.Voice }

// Play starts the sound and returns at once. The play keeps its samples if the
// sound reloads. With 64 under way it ends the oldest that is not a loop, short
// sounds first; if all are loops it plays nothing.
func (s *Sound) Play(options Options) Voice {
	if s.clip == nil {
		return Voice{}
	}
	return Voice{output().Start(mixer.Play{
		Clip: s.clip, Name: s.Path(),
		Volume: options.Volume, Pitch: cmp.Or(options.Pitch, 1), Loop: options.Loop,
	})}
}

// Stop ends the play with a fade of 5 ms.
func (v Voice) Stop() { v.voice.Stop() }

// SetVolume moves to a linear volume within 5 ms.
func (v Voice) SetVolume(volume float64) { v.voice.SetVolume(volume) }

// SetPitch changes the speed.
func (v Voice) SetPitch(pitch float64) { v.voice.SetPitch(pitch) }
