package picture

import "encoding/binary"

// A reader takes little-endian values from the front of rest. Reading past the
// end sets short and gives zeros, so one check can follow many reads.
type reader struct {
	rest  []byte
	short bool
}

// take returns the next count bytes without copying them, or nil.
func (r *reader) take(count int) []byte {
	if count < 0 || count > len(r.rest) {
		r.rest, r.short = nil, true
		return nil
	}
	taken := r.rest[:count:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) uint8() int {
	if b := r.take(1); b != nil {
		return int(b[0])
	}
	return 0
}

func (r *reader) uint16() int {
	if b := r.take(2); b != nil {
		return int(binary.LittleEndian.Uint16(b))
	}
	return 0
}

func (r *reader) uint32() uint32 {
	if b := r.take(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

func (r *reader) int16() int { return int(int16(r.uint16())) }

func (r *reader) int32() int { return int(int32(r.uint32())) }

// text reads a string that follows its 16-bit length.
func (r *reader) text() string { return string(r.take(r.uint16())) }
