package mixer

import "github.com/tendon-engine/tendon/resource/sound/internal/codec"

// A playback resamples from a window that slides over its clip a chunk at a
// time. Loops are unrolled into the window, so the filter never sees their seam.
const (
	chunkFrames  = 448
	keptFrames   = 2 * maxReach
	windowFrames = keptFrames + chunkFrames
)

type playback struct {
	cursor   codec.Cursor
	stream   *stream // replaces the cursor, if the clip is streamed
	channels int
	step     float64 // frames of the clip for one of the mix, at pitch 1
	gain     float32

	window   [2 * windowFrames]float32
	position float64 // in the window
	drained  bool
	end      int // once drained, where in the window the clip ends
}

func (p *playback) start(s slot) {
	*p = playback{
		cursor:   s.Clip.Cursor(s.Loop),
		stream:   s.stream,
		channels: s.Clip.Channels,
		step:     float64(s.Clip.Rate) / Rate,
		gain:     float32(s.Volume),
		position: windowFrames,
	}
}

// render writes the next block at full volume, and reports whether the clip ended.
func (p *playback) render(out *Block, pitch float64, wait bool) (ended bool) {
	clear(out[:])
	step, filter := p.step*pitch, tables()
	var scratch [2 * maxReach]float32
	for i := 0; i < len(out); i += 2 {
		for p.position >= windowFrames-maxReach {
			if !p.slide(wait) {
				return false
			}
		}
		first, weights := filter.at(p.position, step, &scratch)
		if p.drained && first >= p.end {
			return true
		}
		var left, right float32
		if p.channels == 1 {
			for k, sample := range p.window[first:][:len(weights)] {
				left += weights[k] * sample
			}
			right = left
		} else {
			pairs := p.window[2*first:][:2*len(weights)]
			for k, weight := range weights {
				left, right = left+weight*pairs[2*k], right+weight*pairs[2*k+1]
			}
		}
		out[i], out[i+1] = left, right
		p.position += step
	}
	return false
}

// slide takes in the next chunk. It reports false if a stream has none ready.
func (p *playback) slide(wait bool) bool {
	var chunk []float32
	if p.stream != nil && !p.drained {
		var ready bool
		if chunk, ready = p.stream.next(wait); !ready {
			return false
		}
	}
	window := p.window[:windowFrames*p.channels]
	fresh := window[copy(window, window[chunkFrames*p.channels:]):]
	p.position, p.end = p.position-chunkFrames, p.end-chunkFrames
	n := copy(fresh, chunk)
	if p.stream == nil {
		n, _ = p.cursor.Read(fresh) // a decoded clip cannot fail
	}
	if clear(fresh[n:]); n < len(fresh) && !p.drained {
		p.drained, p.end = true, keptFrames+n/p.channels
	}
	return true
}

// addTo adds a rendered block to a mix, while the gain moves to volume.
func (p *playback) addTo(mix, block *Block, volume float32) {
	change := (volume - p.gain) / BlockFrames
	for frame := range BlockFrames {
		gain := p.gain + change*float32(frame+1)
		mix[2*frame] += gain * block[2*frame]
		mix[2*frame+1] += gain * block[2*frame+1]
	}
	p.gain = volume
}
