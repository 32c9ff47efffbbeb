package mixer

import (
	"math"
	"time"
)

// The limits on a voice.
const (
	MinPitch  = 0.01
	MaxPitch  = 16
	maxVolume = 1000
)

// A slot is what the game and the mixing goroutine share about a voice.
type slot struct {
	Play
	id       uint64 // 0 if the slot is free; never used twice
	asked    time.Time
	stream   *stream
	started  bool
	stopping bool
}

func (s *slot) yieldsBefore(other *slot) bool {
	if s.Clip.Streamed() != other.Clip.Streamed() {
		return other.Clip.Streamed()
	}
	return s.id < other.id
}

func (s *slot) stop() {
	if s.stopping = true; !s.started {
		s.release()
	}
}

func (s *slot) release() {
	if s.stream != nil {
		s.stream.close()
	}
	*s = slot{}
}

// A Voice is a handle on one play. Once that ends, and for the zero Voice, its methods do nothing.
type Voice struct {
	mixer *Mixer
	slot  *slot
	id    uint64
}

// Stop fades the voice out over one block.
func (v Voice) Stop() { v.change((*slot).stop) }

// SetVolume moves to a volume over one block.
func (v Voice) SetVolume(volume float64) { v.change(func(s *slot) { s.Volume = limitVolume(volume) }) }

// SetPitch changes the speed from the next block on.
func (v Voice) SetPitch(pitch float64) { v.change(func(s *slot) { s.Pitch = limitPitch(pitch) }) }

func (v Voice) change(apply func(*slot)) {
	if v.mixer == nil {
		return
	}
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	if v.slot.id == v.id {
		apply(v.slot)
	}
}

func limitVolume(volume float64) float64 {
	if math.IsNaN(volume) {
		return 0
	}
	return min(max(volume, 0), maxVolume)
}

func limitPitch(pitch float64) float64 {
	if math.IsNaN(pitch) {
		return 1
	}
	return min(max(pitch, MinPitch), MaxPitch)
}
