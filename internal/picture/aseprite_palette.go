package picture

// editPalette returns the palette of the frame being read. It copies one that
// earlier frames use, so that they keep their colours.
func (s *sprite) editPalette() *palette {
	if before := len(s.frames) - 2; before >= 0 && s.frames[before].colors == s.colors {
		s.colors = new(*s.colors)
	}
	return s.colors
}

func (s *sprite) readPalette(r *reader) {
	const hasName = 1
	if s.pixelSize != indexedPixel {
		return
	}
	s.hasNewPalette = true
	colors := s.editPalette()
	r.take(4) // the size of the whole palette
	first, last := r.uint32(), r.uint32()
	r.take(8)
	for index := first; index <= min(last, uint32(len(colors)-1)); index++ {
		flags := r.uint16()
		copy(colors[index][:], r.take(4))
		if flags&hasName != 0 {
			r.take(r.uint16())
		}
	}
}

// readOldPalette yields to a new palette, which has alpha. Widen brings a
// channel to eight bits.
func (s *sprite) readOldPalette(r *reader, widen func(byte) byte) {
	if s.pixelSize != indexedPixel || s.hasNewPalette {
		return
	}
	colors, index := s.editPalette(), 0
	for packets := r.uint16(); packets > 0 && !r.short; packets-- {
		index += r.uint8()
		count := r.uint8()
		if count == 0 {
			count = 256
		}
		for rgb := r.take(3 * count); len(rgb) > 0 && index < len(colors); rgb, index = rgb[3:], index+1 {
			colors[index] = [4]byte{widen(rgb[0]), widen(rgb[1]), widen(rgb[2]), 255}
		}
	}
}
