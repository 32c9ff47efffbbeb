// Package blend composites rows of straight-alpha RGBA with Aseprite's blend
// modes. Its order of operations and its rounding are part of the results.
package blend

// A Mode is a way to combine a colour with the one behind it.
type Mode uint16

// The modes, numbered as in Aseprite's files.
const (
	Normal Mode = iota
	Multiply
	Screen
	Overlay
	Darken
	Lighten
	ColorDodge
	ColorBurn
	HardLight
	SoftLight
	Difference
	Exclusion
	Hue
	Saturation
	Color
	Luminosity
	Addition
	Subtract
	Divide
)

// An rgb has channels from 0 to 255.
type rgb struct{ r, g, b int32 }

// Scale returns the product of two opacities.
func Scale(a, b uint8) uint8 { return uint8(multiply(int32(a), int32(b))) }

// Draw blends source onto target, which is at least as long. Pixels of source
// whose alpha is zero change nothing. It panics on a mode above Divide.
func (m Mode) Draw(target, source []byte, opacity uint8) {
	for ; len(source) >= 4; target, source = target[4:], source[4:] {
		in, out := (*[4]byte)(source), (*[4]byte)(target)
		if in[3] == 0 {
			continue
		}
		if in[3]&opacity == 255 && m == Normal {
			*out = *in
			continue
		}
		frontAlpha, backAlpha := multiply(int32(in[3]), int32(opacity)), int32(out[3])
		if backAlpha == 0 {
			*out = *in
			out[3] = byte(frontAlpha)
			continue
		}
		front := rgb{int32(in[0]), int32(in[1]), int32(in[2])}
		back := rgb{int32(out[0]), int32(out[1]), int32(out[2])}
		shared := multiply(backAlpha, frontAlpha)
		alpha := frontAlpha + backAlpha - shared
		result := back.covered(front, frontAlpha, alpha)
		if m != Normal {
			// The mode shows only as far as there is something behind.
			mixed := back.covered(m.mix(back, front), frontAlpha, alpha)
			result = result.toward(mixed, backAlpha).toward(mixed, shared)
		}
		out[0], out[1], out[2], out[3] = byte(result.r), byte(result.g), byte(result.b), byte(alpha)
	}
}

// covered moves c to front by part/whole, rounding toward c.
func (c rgb) covered(front rgb, part, whole int32) rgb {
	return rgb{c.r + (front.r-c.r)*part/whole, c.g + (front.g-c.g)*part/whole, c.b + (front.b-c.b)*part/whole}
}

// toward moves c to goal by amount/255.
func (c rgb) toward(goal rgb, amount int32) rgb {
	return rgb{c.r + multiply(goal.r-c.r, amount), c.g + multiply(goal.g-c.g, amount), c.b + multiply(goal.b-c.b, amount)}
}

func (m Mode) mix(back, front rgb) rgb {
	if m >= Hue && m <= Luminosity {
		return m.mixWhole(back.shade(), front.shade()).rgb()
	}
	mix := channelMixers[m]
	return rgb{mix(back.r, front.r), mix(back.g, front.g), mix(back.b, front.b)}
}
