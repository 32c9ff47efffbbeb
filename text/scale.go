package text

import "math"

// A clock counts the ticks in which something was drawn, however many pass between them.
type clock struct{ tick, frame int64 }

// advance reports whether a new frame began.
func (c *clock) advance(tick int64) bool {
	if tick == c.tick {
		return false
	}
	c.tick, c.frame = tick, c.frame+1
	return true
}

const (
	// A scale is at rest once it has been drawn in this many frames in a row.
	framesToRest = 8
	// This many new scales are taken to be at rest at once, so that still text
	// is sharp from its first frame. The trust returns after a calm.
	scalesTrusted = 3
	calmFrames    = 30
	mostScales    = 1024
)

// A scaleHistory tells the scales that a face rests at from those it passes through.
type scaleHistory struct {
	clock
	now, before map[float64]int // by scale, the frames in a row that had it
	trusted     int
	lastNew     int64
}

func (h *scaleHistory) rests(scale float64, tick int64) bool {
	if h.now == nil {
		h.now, h.before = map[float64]int{}, map[float64]int{}
	}
	if h.advance(tick) || len(h.now) >= mostScales {
		h.now, h.before = h.before, h.now
		clear(h.now)
	}
	frames := h.now[scale]
	if frames == 0 {
		if frames = min(h.before[scale]+1, framesToRest); frames == 1 && h.trust() {
			frames = framesToRest
		}
		h.now[scale] = frames
	}
	return frames == framesToRest
}

func (h *scaleHistory) trust() bool {
	if h.frame-h.lastNew > calmFrames {
		h.trusted = 0
	}
	h.lastNew, h.trusted = h.frame, min(h.trusted, scalesTrusted)+1
	return h.trusted <= scalesTrusted
}

// rasterScale returns the scale to rasterise at: the view's own where that
// lasts and its pixels line up, and otherwise the next power of √2.
func (l *Layout) rasterScale(view *View, tick int64) float64 {
	const smallest, largestWhole, slack = 1.0 / 16, 8, 1e-6
	scale := view.Scale
	if !(scale > smallest) {
		scale = smallest
	}
	whole := scale <= largestWhole && scale == float64(int(scale))
	if !whole && (!view.Upright || !l.spans[l.glyphs[0].span].Face.scales.rests(scale, tick)) {
		scale = math.Exp2(math.Ceil(2*math.Log2(scale)-slack) / 2)
	}
	if scale*l.largest > MaxSize {
		scale = MaxSize / l.largest
	}
	if scale*view.Outline > widestOutline {
		scale = widestOutline / view.Outline
	}
	return scale
}
