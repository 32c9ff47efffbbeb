package codec

import (
	"fmt"
	"math"
)

// The format tags of WAV.
const (
	tagPCM        = 1
	tagFloat      = 3
	tagALaw       = 6
	tagMuLaw      = 7
	tagExtensible = 0xfffe
)

var rareTags = map[int]string{
	0x02: "Microsoft ADPCM", 0x11: "IMA ADPCM", 0x31: "GSM", 0x50: "MPEG audio", 0x55: "MP3",
	0x161: "WMA", 0x2000: "AC-3", 0xf1ac: "FLAC",
}

// A sampleCoding is a format tag and the bytes that one sample takes.
type sampleCoding struct{ tag, width int }

// A PCM sample that is narrower than its bytes fills their high bits.
var sampleReaders = map[sampleCoding]func([]byte) float32{
	{tagPCM, 1}:   func(b []byte) float32 { return (float32(b[0]) - 128) / 128 },
	{tagPCM, 2}:   func(b []byte) float32 { return float32(int16(le.Uint16(b))) / (1 << 15) },
	{tagPCM, 3}:   func(b []byte) float32 { return float32(int32(int8(b[2]))<<16|int32(le.Uint16(b))) / (1 << 23) },
	{tagPCM, 4}:   func(b []byte) float32 { return float32(int32(le.Uint32(b))) / (1 << 31) },
	{tagFloat, 4}: func(b []byte) float32 { return tame(math.Float32frombits(le.Uint32(b))) },
	{tagFloat, 8}: func(b []byte) float32 { return tame(float32(math.Float64frombits(le.Uint64(b)))) },
	{tagALaw, 1}:  aLaw,
	{tagMuLaw, 1}: muLaw,
}

type wavFormat struct {
	sampleCoding
	rate     int64
	channels int
	mask     uint32
	sample   func([]byte) float32
}

func parseWAVFormat(chunk []byte) (f wavFormat, err error) {
	if len(chunk) < 16 || le.Uint16(chunk) == tagExtensible && len(chunk) < 40 {
		return f, damaged(`its "fmt " chunk has only %d bytes`, len(chunk))
	}
	f.tag, f.channels, f.rate = int(le.Uint16(chunk)), int(le.Uint16(chunk[2:])), int64(le.Uint32(chunk[4:]))
	frameSize, bits := int(le.Uint16(chunk[12:])), int(le.Uint16(chunk[14:]))
	if f.tag == tagExtensible {
		f.mask, f.tag = le.Uint32(chunk[20:]), int(le.Uint16(chunk[24:]))
	}
	if name, ok := rareTags[f.tag]; ok {
		return f, unsupported(name + " in WAV")
	}
	if f.channels == 0 {
		return f, damaged("it has no channels")
	}
	f.width = max((bits+7)/8, frameSize/f.channels)
	if f.sample = sampleReaders[f.sampleCoding]; f.sample == nil {
		return f, unsupported(fmt.Sprintf("WAV coding %#04x with %d-bit samples", f.tag, 8*f.width))
	}
	return f, nil
}

func aLaw(b []byte) float32 {
	code := b[0] ^ 0x55
	size := int(code&15)<<4 + 8
	if segment := code >> 4 & 7; segment > 0 {
		size = (size + 256) << (segment - 1)
	}
	if code < 128 {
		size = -size
	}
	return float32(size) / (1 << 15)
}

func muLaw(b []byte) float32 {
	const bias = 132
	code := ^b[0]
	size := (int(code&15)<<3+bias)<<(code>>4&7) - bias
	if code >= 128 {
		size = -size
	}
	return float32(size) / (1 << 15)
}
