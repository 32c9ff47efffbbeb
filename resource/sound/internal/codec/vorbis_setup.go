package codec

import (
	"math"
	"math/bits"
)

// The limits on a file's codebooks, far above what encoders write.
const (
	maxDimensions  = 256
	maxBookEntries = 1 << 16
	maxAllEntries  = 1 << 18
	maxAllValues   = 1 << 21
)

// A setupReader walks a Vorbis setup header. The decoder believes whatever that
// says: a few wrong bits make it allocate gigabytes, or never return.
type setupReader struct {
	data            []byte
	bit             int
	entries, values int
	classless       []int // the bits at which a floor lists no classes
	err             error // the first fault, after which every field reads as zero
}

// prepareVorbisSetup returns the header to give the decoder, and each mode's block
// flag. It refuses one that is unsafe to decode with, but not one that only panics.
func prepareVorbisSetup(header []byte, channels int) (prepared []byte, modes []int, err error) {
	r := &setupReader{data: header}
	r.skip(8 * len("\x05vorbis"))
	r.each(8, r.codebook)
	r.each(6, func() { r.read(16) })
	r.each(6, r.floor)
	r.each(6, r.residue)
	r.each(6, func() { r.mapping(channels) })
	r.each(6, func() {
		modes = append(modes, r.read(1))
		r.skip(16 + 16 + 8)
	})
	r.require(r.read(1) == 1, "has no end mark")
	return r.withBlankClasses(), modes, r.err
}

// withBlankClasses returns what was read, with a class in each floor that has none,
// as for the subwoofer of 5.1 sound. The decoder reads one class there all the same.
func (r *setupReader) withBlankClasses() []byte {
	const classBits = 3 + 2 + 8
	out := make([]byte, (r.bit+classBits*len(r.classless))/8+1)
	added := 0
	for from := range r.bit {
		if added < len(r.classless) && r.classless[added] == from {
			added++
		}
		to := from + added*classBits
		out[to/8] |= r.data[from/8] >> (from % 8) & 1 << (to % 8)
	}
	return out
}

func (r *setupReader) require(holds bool, fault string) {
	if !holds && r.err == nil {
		r.err = damaged("its Vorbis setup %s", fault)
	}
}

func (r *setupReader) skip(count int) {
	if r.require(count <= 8*len(r.data)-r.bit, "ends early"); r.err == nil {
		r.bit += count
	}
}

func (r *setupReader) read(count int) (value int) {
	start := r.bit
	r.skip(count)
	for at := start; at < r.bit; at++ {
		value |= int(r.data[at/8]>>(at%8)&1) << (at - start)
	}
	return value
}

// each reads a count less one from a field of some width, and then that many items.
func (r *setupReader) each(width int, item func()) {
	for left := r.read(width) + 1; left > 0 && r.err == nil; left-- {
		item()
	}
}

func (r *setupReader) codebook() {
	r.require(r.read(24) == 0x564342, "has a codebook without its mark")
	dimensions, entries := r.read(16), r.read(24)
	r.entries += entries
	r.require(dimensions > 0 && entries > 0, "has an empty codebook")
	r.require(dimensions <= maxDimensions && entries <= maxBookEntries && r.entries <= maxAllEntries, "has too large a codebook")
	if r.err != nil {
		return
	}
	if ordered := r.read(1) == 1; ordered {
		left := entries
		for length := r.read(5) + 1; left > 0 && r.err == nil; length++ {
			left -= r.read(bits.Len(uint(left)))
			r.require(left >= 0 && length <= 32, "has too many codes")
		}
	} else {
		sparse, used := r.read(1) == 1, false
		for range entries {
			if !sparse || r.read(1) == 1 {
				r.skip(5)
				used = true
			}
		}
		r.require(used, "has an empty codebook")
	}
	lookup := r.read(4)
	if lookup == 0 {
		return
	}
	stored := entries * dimensions
	r.values += stored
	r.require(r.values <= maxAllValues, "has too large a codebook")
	if lookup == 1 { // rounded as the decoder rounds it, so that both read the same bits next
		stored = int(math.Floor(math.Pow(float64(entries), 1/float64(dimensions))))
	}
	r.skip(32 + 32)
	width := r.read(4) + 1
	r.skip(1 + stored*width)
}

func (r *setupReader) floor() {
	if kind := r.read(16); kind == 0 && r.err == nil {
		r.err = unsupported("Vorbis with floor type 0")
	}
	partitions, highest := make([]int, r.read(5)), -1
	if len(partitions) == 0 {
		r.classless = append(r.classless, r.bit)
	}
	for i := range partitions {
		partitions[i] = r.read(4)
		highest = max(highest, partitions[i])
	}
	dimensions := make([]int, highest+1)
	for class := range dimensions {
		dimensions[class] = r.read(3) + 1
		subclassBits := r.read(2)
		if subclassBits > 0 {
			r.skip(8)
		}
		r.skip(8 << subclassBits)
	}
	r.skip(2)
	width := r.read(4)
	for _, class := range partitions {
		r.skip(dimensions[class] * width)
	}
}

func (r *setupReader) residue() {
	r.skip(16)
	begin, end := r.read(24), r.read(24)
	r.require(begin <= end, "has a residue that ends before it begins")
	r.skip(24)
	classes, books := r.read(6)+1, 0
	r.skip(8)
	for range classes {
		if books += bits.OnesCount(uint(r.read(3))); r.read(1) == 1 {
			books += bits.OnesCount(uint(r.read(5)))
		}
	}
	r.skip(8 * books)
}

func (r *setupReader) mapping(channels int) {
	r.skip(16)
	submaps := 1
	if r.read(1) == 1 {
		submaps += r.read(4)
	}
	if coupled := r.read(1) == 1; coupled {
		r.each(8, func() { r.skip(2 * bits.Len(uint(max(channels-1, 0)))) })
	}
	if r.skip(2); submaps > 1 {
		r.skip(4 * channels)
	}
	r.skip(24 * submaps)
}
