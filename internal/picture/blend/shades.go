package blend

// A shade has channels from 0 to 1.
type shade struct{ r, g, b float64 }

func (c rgb) shade() shade { return shade{float64(c.r) / 255, float64(c.g) / 255, float64(c.b) / 255} }

func (s shade) rgb() rgb { return rgb{int32(255 * s.r), int32(255 * s.g), int32(255 * s.b)} }

// mixWhole serves the modes that take hue, saturation and luminosity apart.
func (m Mode) mixWhole(back, front shade) shade {
	switch m {
	case Hue:
		return front.withSaturation(back.saturation()).withLuminosity(back.luminosity())
	case Saturation:
		return back.withSaturation(front.saturation()).withLuminosity(back.luminosity())
	case Color:
		return front.withLuminosity(back.luminosity())
	}
	return back.withLuminosity(front.luminosity())
}

func (s shade) luminosity() float64 { return times(0.3, s.r) + times(0.59, s.g) + times(0.11, s.b) }

func (s shade) saturation() float64 { return max(s.r, s.g, s.b) - min(s.r, s.g, s.b) }

func (s shade) plus(amount float64) shade { return shade{s.r + amount, s.g + amount, s.b + amount} }

// stretched scales the channels' distances from a level by to/from.
func (s shade) stretched(level, to, from float64) shade {
	return shade{(s.r - level) * to / from, (s.g - level) * to / from, (s.b - level) * to / from}
}

// withSaturation breaks ties between equal channels as the Aseprite that drew
// the public samples does, which can give one channel two ranks and another none.
func (s shade) withSaturation(wanted float64) shade {
	if s.r == s.g && s.g == s.b { // grey has no hue to saturate
		return shade{}
	}
	low, middle, high := &s.b, &s.g, &s.b
	if s.g < s.b {
		low = &s.g
	} else if s.g > s.b {
		high = &s.g
	}
	if (s.r > s.g) != (s.g > s.b) {
		if middle = &s.r; s.r > s.g && s.r > s.b || s.r <= s.g && s.b > s.r {
			middle = &s.b
		}
	}
	if s.r < min(s.g, s.b) {
		low = &s.r
	} else if s.r > max(s.g, s.b) {
		high = &s.r
	}
	if *high > *low {
		*middle = (*middle - *low) * wanted / (*high - *low)
		*high = wanted
	} else {
		*middle, *high = 0, 0
	}
	*low = 0
	return s
}

// withLuminosity gives up saturation where a channel would leave its range.
func (s shade) withLuminosity(wanted float64) shade {
	s = s.plus(wanted - s.luminosity())
	grey, low, high := s.luminosity(), min(s.r, s.g, s.b), max(s.r, s.g, s.b)
	if low < 0 {
		s = s.stretched(grey, grey, grey-low).plus(grey)
	}
	if high > 1 {
		s = s.stretched(grey, 1-grey, high-grey).plus(grey)
	}
	return s
}
