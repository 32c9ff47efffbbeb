package picture

import (
	"errors"
	"fmt"
	"image"
)

const (
	// MaxSide is the greatest width or height of a frame, in pixels.
	MaxSide = 16384
	// MaxPixels is the greatest area of one frame.
	MaxPixels = 8192 * 8192

	// maxFrames is as many as an Aseprite file can hold.
	maxFrames = 65535
	// maxTotalPixels bounds the frames of a picture together: 1 GiB. Frames
	// that share their pixels count once.
	maxTotalPixels = 4 * MaxPixels
	// maxWork bounds the time spent on compositing. Its unit is one pixel
	// unpacked or plainly drawn.
	maxWork = 16 * MaxPixels
	// maxWorkingBytes bounds what compositing holds besides the frames.
	maxWorkingBytes = 1 << 30
	// maxAnimationSteps bounds the frame indexes of all animations together.
	maxAnimationSteps = 1 << 22

	// maxDeflateRatio is the most bytes that one byte of zlib data can become.
	maxDeflateRatio = 1032
)

var (
	errCutOff      = errors.New("the file is cut off")
	errTooMuchWork = errors.New("the picture would take too long to draw: use fewer or smaller frames and layers")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("the file is damaged: "+format, args...)
}

func checkSize(width, height int64) error {
	switch {
	case width < 1 || height < 1:
		return fmt.Errorf("the picture is empty: %dx%d pixels", width, height)
	case width > MaxSide || height > MaxSide || width*height > MaxPixels:
		return fmt.Errorf("the picture is too large: %dx%d pixels, where the limits are %d a side and %d in all",
			width, height, MaxSide, MaxPixels)
	}
	return nil
}

func checkFrames(count int, canvas image.Rectangle) error {
	switch {
	case count > maxFrames:
		return fmt.Errorf("the picture has too many frames: %d, where the limit is %d", count, maxFrames)
	case int64(count)*area(canvas) > maxTotalPixels:
		return fmt.Errorf("the picture is too large: %d frames of %dx%d pixels, where the limit is %d pixels in all",
			count, canvas.Dx(), canvas.Dy(), maxTotalPixels)
	}
	return nil
}

// work is the cost of visiting a rectangle once, in the unit of maxWork. Rows
// count too, since their overhead dominates a narrow one.
func work(r image.Rectangle) int64 { return area(r) + 8*int64(r.Dy()) }

func area(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }
