package blend

import "math"

// channelMixers holds the modes that treat each channel alone.
var channelMixers = [...]func(back, front int32) int32{
	Multiply:   multiply,
	Screen:     screen,
	Overlay:    func(back, front int32) int32 { return hardLight(front, back) },
	Darken:     func(back, front int32) int32 { return min(back, front) },
	Lighten:    func(back, front int32) int32 { return max(back, front) },
	ColorDodge: func(back, front int32) int32 { return divide(back, 255-front) },
	ColorBurn:  func(back, front int32) int32 { return 255 - divide(255-back, front) },
	HardLight:  hardLight,
	SoftLight:  softLight,
	Difference: func(back, front int32) int32 { return max(back-front, front-back) },
	Exclusion:  func(back, front int32) int32 { return back + front - 2*multiply(back, front) },
	Addition:   func(back, front int32) int32 { return min(back+front, 255) },
	Subtract:   func(back, front int32) int32 { return max(back-front, 0) },
	Divide:     divide,
}

// multiply returns about a*b/255. Its rounding of a negative a is part of the
// results, so a true division cannot replace it.
func multiply(a, b int32) int32 {
	product := a*b + 128
	return (product + product>>8) >> 8
}

// divide returns 255*a/b, at most 255. Zero over zero is zero.
func divide(a, b int32) int32 {
	switch {
	case a == 0:
		return 0
	case a >= b:
		return 255
	}
	return (255*a + b/2) / b
}

func screen(back, front int32) int32 { return back + front - multiply(back, front) }

func hardLight(back, front int32) int32 {
	if front < 128 {
		return multiply(back, 2*front)
	}
	return screen(back, 2*front-255)
}

func softLight(back, front int32) int32 {
	level, strength := float64(back)/255, 2*(float64(front)/255)-1
	var change float64
	switch {
	case strength <= 0:
		change = times(strength*level, 1-level)
	case level <= 0.25:
		change = times(strength, times(times(16*level-12, level)+4, level)-level)
	default:
		change = times(strength, math.Sqrt(level)-level)
	}
	return int32(times(level+change, 255) + 0.5)
}

// times rounds a product, so that no processor fuses it with a sum and gets
// another result.
func times(a, b float64) float64 { return float64(a * b) }
