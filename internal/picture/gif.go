package picture

import (
	"bytes"
	"compress/lzw"
	"image"
	"slices"
	"time"
)

// gifDefaultDelay is what browsers give a frame that has no delay.
const gifDefaultDelay = 100 * time.Millisecond

// decodeGIF does without image/gif, which unpacks all images before any limit
// can be checked and refuses those that reach outside the screen.
func decodeGIF(data []byte) (*Picture, error) {
	file, err := parseGIF(data)
	if err != nil {
		return nil, err
	}
	frames := file.frames()
	if err := file.check(len(frames)); err != nil {
		return nil, err
	}
	result := &Picture{}
	painter := gifPainter{canvas: image.NewNRGBA(file.screen)}
	var order []int
	for index, images := range frames {
		for i := range images {
			if err := painter.paint(&images[i]); err != nil {
				return nil, err
			}
		}
		pixels := *painter.canvas
		if index < len(frames)-1 {
			pixels.Pix = bytes.Clone(pixels.Pix)
		}
		delay := images[len(images)-1].delay
		if delay == 0 && len(frames) > 1 {
			delay = gifDefaultDelay
		}
		result.Frames = append(result.Frames, Frame{Pixels: &pixels, Duration: delay})
		order = append(order, index)
	}
	if len(frames) > 1 {
		result.Animations = []Animation{{Name: "default", Frames: order, Loops: file.loops}}
	}
	return result, nil
}

// frames groups the images. One without a delay is part of the next frame,
// unless the file has no delays at all and yet looks meant to be animated.
func (f *gifFile) frames() [][]gifImage {
	timed := slices.ContainsFunc(f.images, func(m gifImage) bool { return m.delay > 0 })
	animated := f.hasLoops || slices.ContainsFunc(f.images, func(m gifImage) bool { return m.hasControl })
	var frames [][]gifImage
	start := 0
	for i := range f.images {
		if f.images[i].delay > 0 || animated && !timed || i == len(f.images)-1 {
			frames = append(frames, f.images[start:i+1])
			start = i + 1
		}
	}
	return frames
}

func (f *gifFile) check(frameCount int) error {
	if err := checkSize(int64(f.screen.Dx()), int64(f.screen.Dy())); err != nil {
		return err
	}
	if frameCount == 0 {
		return damaged("the GIF has no image")
	}
	var total int64
	for i := range f.images {
		if err := f.images[i].check(); err != nil {
			return err
		}
		total += 2 * work(f.images[i].bounds) // unpacked, then drawn
	}
	if err := checkFrames(frameCount, f.screen); err != nil {
		return err
	}
	if total > maxWork {
		return errTooMuchWork
	}
	return nil
}

// A gifPainter draws a file's images in order onto one canvas.
type gifPainter struct {
	canvas   *image.NRGBA
	last     image.Rectangle // what the image before covered
	disposal int             // and what is to become of that
	covered  []byte          // the pixels to restore there

	packed, indexes []byte
	source          bytes.Reader
	unpacker        lzw.Reader
}

type gifPass struct{ first, step int }

var (
	gifPlainPasses      = []gifPass{{0, 1}}
	gifInterlacedPasses = []gifPass{{0, 8}, {4, 8}, {2, 4}, {1, 2}}
)

func (p *gifPainter) paint(m *gifImage) error {
	p.dispose()
	visible := m.bounds.Intersect(p.canvas.Rect)
	p.last, p.disposal = visible, m.disposal
	if visible.Empty() {
		return nil
	}
	if m.disposal == gifRestore {
		p.covered = resized(p.covered, 4*int(area(visible)))[:0]
		for y := visible.Min.Y; y < visible.Max.Y; y++ {
			p.covered = append(p.covered, rowOf(p.canvas, visible, y)...)
		}
	}
	p.startUnpacking(m)
	colors, passes := m.palette(), gifPlainPasses
	if m.interlaced {
		passes = gifInterlacedPasses
	}
	for _, pass := range passes {
		for y := m.bounds.Min.Y + pass.first; y < m.bounds.Max.Y; y += pass.step {
			if err := readPixels(&p.unpacker, p.indexes); err != nil {
				return err
			}
			if y < visible.Max.Y {
				drawIndexes(rowOf(p.canvas, visible, y), p.indexes[:visible.Dx()], &colors)
			}
		}
	}
	return nil
}

// dispose clears to transparent rather than to the background colour, as
// browsers do.
func (p *gifPainter) dispose() {
	covered := p.covered
	for y := p.last.Min.Y; y < p.last.Max.Y; y++ {
		switch row := rowOf(p.canvas, p.last, y); p.disposal {
		case gifClear:
			clear(row)
		case gifRestore:
			covered = covered[copy(row, covered):]
		}
	}
}

func (p *gifPainter) startUnpacking(m *gifImage) {
	p.packed = resized(p.packed, len(m.blocks))[:0]
	for blocks := (reader{rest: m.blocks}); len(blocks.rest) > 0; {
		p.packed = append(p.packed, blocks.take(blocks.uint8())...)
	}
	p.source.Reset(p.packed)
	p.unpacker.Reset(&p.source, lzw.LSB, m.codeWidth)
	p.indexes = resized(p.indexes, m.bounds.Dx())
}

// palette makes the indexes beyond the image's table black.
func (m *gifImage) palette() (colors palette) {
	for i := range colors {
		if colors[i][3] = 255; 3*i < len(m.colors) {
			copy(colors[i][:3], m.colors[3*i:])
		}
	}
	if m.hasTransparent {
		colors[m.transparent] = [4]byte{}
	}
	return colors
}

func drawIndexes(row, indexes []byte, colors *palette) {
	for i, index := range indexes {
		if color := &colors[index]; color[3] != 0 {
			*(*[4]byte)(row[4*i:]) = *color
		}
	}
}
