package cells

import (
	"fmt"
	"strconv"
	"strings"
)

// A Color has channels from 0 to 1, not multiplied by alpha. A tint may go
// above 1 to brighten. Files spell it "#rrggbb", "#rrggbbaa" or [r, g, b, a].
type Color struct{ R, G, B, A float64 }

// The colours that most code needs.
var (
	White = Color{1, 1, 1, 1}
	Black = Color{0, 0, 0, 1}
)

// RGB returns an opaque colour.
func RGB(r, g, b float64) Color { return Color{r, g, b, 1} }

// ParseColor reads "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa". The # is optional.
func ParseColor(text string) (Color, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	bits, err := strconv.ParseUint(digits, 16, 32)
	if n := len(digits); err != nil || n != 3 && n != 4 && n != 6 && n != 8 {
		return Color{}, fmt.Errorf("%q is not a colour such as \"#c0392b\"", text)
	}
	width, full := 8, uint64(0xff)
	if len(digits) <= 4 {
		width, full = 4, 0xf
	}
	if len(digits)%3 == 0 {
		bits = bits<<width | full
	}
	channel := func(index int) float64 { return float64(bits>>(index*width)&full) / float64(full) }
	return Color{channel(3), channel(2), channel(1), channel(0)}, nil
}

// Hex returns "#rrggbb", or "#rrggbbaa" if c is not opaque, rounding each
// channel to eight bits.
func (c Color) Hex() string {
	r, g, b, a := scaled(c.R, 0xff), scaled(c.G, 0xff), scaled(c.B, 0xff), scaled(c.A, 0xff)
	if a == 0xff {
		return fmt.Sprintf("#%02x%02x%02x", r, g, b)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", r, g, b, a)
}

// RGBA makes a Color an [image/color.Color].
func (c Color) RGBA() (r, g, b, a uint32) {
	a = scaled(c.A, 0xffff)
	return scaled(c.R, float64(a)), scaled(c.G, float64(a)), scaled(c.B, float64(a)), a
}

func scaled(channel, full float64) uint32 { return uint32(min(max(channel, 0), 1)*full + 0.5) }

// Mul returns c tinted by d.
func (c Color) Mul(d Color) Color { return Color{c.R * d.R, c.G * d.G, c.B * d.B, c.A * d.A} }

// Faded returns c with its opacity multiplied by alpha.
func (c Color) Faded(alpha float64) Color { return Color{c.R, c.G, c.B, c.A * alpha} }

// Lerp returns c at weight 0 and d at weight 1.
func (c Color) Lerp(d Color, weight float64) Color {
	return Color{c.R + (d.R-c.R)*weight, c.G + (d.G-c.G)*weight, c.B + (d.B-c.B)*weight, c.A + (d.A-c.A)*weight}
}
