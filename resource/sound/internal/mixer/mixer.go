// Package mixer adds playing clips into one stereo signal. It knows no device.
package mixer

import (
	"encoding/binary"
	"io"
	"math"
	"sync"
	"time"

	"github.com/tendon-engine/tendon/resource/sound/internal/codec"
)

const (
	// Rate is the frames a second of the mix.
	Rate = 48000
	// BlockFrames is how much is mixed at once, and how long a change of volume or a stop takes.
	BlockFrames = 256
	// BlockBytes is what one Read returns.
	BlockBytes = BlockFrames * 2 * 4
	// MaxVoices is how many clips play at once.
	MaxVoices = 64
)

// A Block holds left and right samples in turn.
type Block [2 * BlockFrames]float32

// A Mixer plays voices. The zero Mixer is ready to use. One goroutine calls
// Mix or Read; any may call the rest, which never waits for the mixing.
type Mixer struct {
	// Offline makes Mix wait for a streamed clip's decoder rather than leave a gap.
	Offline bool

	mu     sync.Mutex
	slots  [2 * MaxVoices]slot // half are for voices that fade out
	plays  uint64
	closed bool

	// These belong to the goroutine that mixes.
	playbacks [2 * MaxVoices]playback
	limiter   limiter
	one, all  Block
}

// Mix writes the next block.
func (m *Mixer) Mix(out *Block) {
	clear(out[:])
	for i := range m.slots {
		p := &m.playbacks[i]
		s, ok := m.take(i)
		if !ok {
			continue
		}
		if !s.started {
			p.start(s)
		}
		ended := p.render(&m.one, s.Pitch, m.Offline)
		if s.stopping {
			s.Volume, ended = 0, true
		}
		if p.addTo(out, &m.one, float32(s.Volume)); ended {
			*p = playback{}
			m.mu.Lock()
			m.slots[i].release()
			m.mu.Unlock()
		}
	}
	m.limiter.apply(out)
}

// take returns a slot in use as it was, and marks it as started.
func (m *Mixer) take(i int) (slot, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := &m.slots[i]
	if s.id == 0 {
		return slot{}, false
	}
	if !s.started && s.Clip.Streamed() {
		s.stream = startStream(s.Play)
	}
	was := *s
	s.started = true
	return was, true
}

// Read mixes one block as little-endian float32.
func (m *Mixer) Read(out []byte) (int, error) {
	if len(out) < BlockBytes {
		return 0, io.ErrShortBuffer
	}
	m.Mix(&m.all)
	for i, sample := range &m.all {
		binary.LittleEndian.PutUint32(out[4*i:], math.Float32bits(sample))
	}
	return BlockBytes, nil
}

// DropOverdue ends the voices that would have finished before a time, had they
// been mixed from the start. It keeps a device that opens late from playing them all at once.
func (m *Mixer) DropOverdue(before time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range m.slots {
		if s := &m.slots[i]; s.id != 0 && !s.Loop && before.Sub(s.asked).Seconds()*s.Pitch > s.Clip.Duration().Seconds() {
			s.stop()
		}
	}
}

// Close drops every voice, and all later ones.
func (m *Mixer) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed = true
	for i := range m.slots {
		m.slots[i].release()
	}
}

// A Play says what to play and how.
type Play struct {
	Clip *codec.Clip
	// Name is for the log.
	Name          string
	Volume, Pitch float64
	Loop          bool
}

// Start begins a voice. With MaxVoices playing it stops the oldest, and a
// decoded clip before a streamed one. It stops no loop: if all are loops it
// returns the zero Voice.
func (m *Mixer) Start(play Play) Voice {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed || !m.makeRoom() {
		return Voice{}
	}
	play.Volume, play.Pitch = limitVolume(play.Volume), limitPitch(play.Pitch)
	for i := range m.slots {
		if s := &m.slots[i]; s.id == 0 {
			m.plays++
			*s = slot{Play: play, id: m.plays, asked: time.Now()}
			return Voice{m, s, s.id}
		}
	}
	return Voice{}
}

func (m *Mixer) makeRoom() bool {
	var victim *slot
	playing := 0
	for i := range m.slots {
		s := &m.slots[i]
		if s.id == 0 || s.stopping {
			continue
		}
		if playing++; !s.Loop && (victim == nil || s.yieldsBefore(victim)) {
			victim = s
		}
	}
	if playing < MaxVoices {
		return true
	}
	if victim != nil {
		victim.stop()
	}
	return victim != nil
}
