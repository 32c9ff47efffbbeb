package codec

import "encoding/binary"

// An mp3Frame is a block of 576 or 1152 samples a channel, from its four bytes of header on.
type mp3Frame []byte

// The values of a header's version and layer.
const (
	mpeg25, mpegReserved, mpeg2, mpeg1 = 0, 1, 2, 3
	notLayered, layer3, layer2, layer1 = 0, 1, 2, 3
)

var (
	mpeg1Rates    = [3]int{44100, 48000, 32000}
	mpeg1Kilobits = [15]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	mpeg2Kilobits = [15]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
)

func hasSync(data []byte) bool { return len(data) >= 2 && data[0] == 0xff && data[1] >= 0xe0 }

func (f mp3Frame) version() int      { return int(f[1] >> 3 & 3) }
func (f mp3Frame) layer() int        { return int(f[1] >> 1 & 3) }
func (f mp3Frame) hasChecksum() bool { return f[1]&1 == 0 }
func (f mp3Frame) bitrateIndex() int { return int(f[2] >> 4) }
func (f mp3Frame) rateIndex() int    { return int(f[2] >> 2 & 3) }
func (f mp3Frame) padding() int      { return int(f[2] >> 1 & 1) }
func (f mp3Frame) mono() bool        { return f[3]>>6 == 3 }

// rareCoding names the coding of a header that the decoder cannot take, or returns "".
func (f mp3Frame) rareCoding() string {
	switch {
	case f.layer() == notLayered:
		return "AAC"
	case f.layer() == layer1:
		return "MPEG layer I"
	case f.layer() == layer2:
		return "MPEG layer II"
	case f.version() == mpeg25:
		return "MPEG 2.5 (MP3 below 16 kHz)"
	case f.bitrateIndex() == 0:
		return "free-format MP3"
	}
	return ""
}

// valid reports whether f starts with a header that the decoder takes. The
// methods below need one.
func (f mp3Frame) valid() bool {
	const reservedEmphasis = 2
	return len(f) >= 4 && hasSync(f) && f.rareCoding() == "" && f.version() != mpegReserved &&
		f.bitrateIndex() != 15 && f.rateIndex() != 3 && f[3]&3 != reservedEmphasis
}

func (f mp3Frame) byVersion(forMPEG1, forMPEG2 int) int {
	if f.version() == mpeg1 {
		return forMPEG1
	}
	return forMPEG2
}

func (f mp3Frame) rate() int    { return mpeg1Rates[f.rateIndex()] / f.byVersion(1, 2) }
func (f mp3Frame) samples() int { return f.byVersion(1152, 576) }

func (f mp3Frame) bitrate() int {
	return 1000 * f.byVersion(mpeg1Kilobits[f.bitrateIndex()], mpeg2Kilobits[f.bitrateIndex()])
}

func (f mp3Frame) size() int { return f.samples()/8*f.bitrate()/f.rate() + f.padding() }

// A frame holds its header, a checksum or none, side information and main data.
func (f mp3Frame) sideAt() int {
	if f.hasChecksum() {
		return 6
	}
	return 4
}

func (f mp3Frame) sideSize() int {
	if f.mono() {
		return f.byVersion(17, 9)
	}
	return f.byVersion(32, 17)
}

func (f mp3Frame) mainAt() int { return f.sideAt() + f.sideSize() }

// borrowed returns how many bytes of its sound lie in the main data of earlier frames.
func (f mp3Frame) borrowed() int {
	return int(binary.BigEndian.Uint16(f[f.sideAt():])) >> f.byVersion(7, 8)
}
