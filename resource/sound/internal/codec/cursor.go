package codec

import (
	"errors"
	"io"
)

// A streamed loop of up to this many frames is decoded once, because starting
// a decoder would take longer than playing it.
const maxKeptLoop = 1 << 16

// A Cursor reads a clip from its start.
type Cursor struct {
	clip    *Clip
	loop    bool
	frame   int
	next    decoder
	decoded []float32 // from frame on
}

// Cursor returns a cursor at the first frame. With loop it never ends.
func (c *Clip) Cursor(loop bool) Cursor { return Cursor{clip: c, loop: loop} }

// Read fills samples, which holds whole frames, and returns how many it set:
// fewer only at the end, or with an error. Only a streamed clip can fail.
func (c *Cursor) Read(samples []float32) (n int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged("its decoder gave up: %v", cause)
		}
	}()
	for n < len(samples) && err == nil {
		end := c.clip.Frames
		if c.loop {
			end = c.clip.LoopEnd
		}
		switch channels := c.clip.Channels; {
		case c.frame == end && !c.loop:
			return n, nil
		case c.frame == end:
			err = c.rewind()
		case len(c.decoded) == 0:
			err = c.fill()
		default:
			frames := min(len(c.decoded)/channels, end-c.frame)
			copied := copy(samples[n:], c.decoded[:frames*channels])
			n, c.frame, c.decoded = n+copied, c.frame+copied/channels, c.decoded[copied:]
		}
	}
	return n, err
}

func (c *Cursor) rewind() error {
	clip := c.clip
	if clip.Streamed() && clip.LoopEnd-clip.LoopStart <= maxKeptLoop {
		var err error
		if clip, err = clip.decode(clip.LoopStart, clip.LoopEnd); err != nil {
			return err
		}
	}
	*c = Cursor{clip: clip, loop: true, frame: clip.LoopStart}
	return nil
}

func (c *Cursor) fill() (err error) {
	switch {
	case !c.clip.Streamed():
		c.decoded = c.clip.samples[c.frame*c.clip.Channels:]
	case c.next == nil:
		c.next, err = c.clip.open(c.frame)
	default:
		c.decoded, err = c.next()
	}
	switch {
	case errors.Is(err, io.EOF):
		return damaged("it ends after %d of %d samples", c.frame, c.clip.Frames)
	case err != nil:
		return damaged("%w", err)
	}
	return nil
}
