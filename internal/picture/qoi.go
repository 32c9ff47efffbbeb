package picture

import (
	"encoding/binary"
	"image"
)

const (
	qoiHeaderSize = 14
	qoiEnd        = "\x00\x00\x00\x00\x00\x00\x00\x01"
	qoiLongestRun = 62
)

// The first byte of each kind of operation. Those below qoiDiff are indexes.
const (
	qoiDiff = 0x40
	qoiLuma = 0x80
	qoiRun  = 0xc0
	qoiRGB  = 0xfe
	qoiRGBA = 0xff
)

func decodeQOI(data []byte) (*Picture, error) {
	if len(data) < qoiHeaderSize {
		return nil, errCutOff
	}
	width, height := int64(binary.BigEndian.Uint32(data[4:])), int64(binary.BigEndian.Uint32(data[8:]))
	if channels, space := data[12], data[13]; channels != 3 && channels != 4 || space > 1 {
		return nil, damaged("its QOI header gives %d channels and the colour space %d", channels, space)
	}
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	stream := data[qoiHeaderSize:]
	if width*height > int64(len(stream))*qoiLongestRun {
		return nil, errCutOff
	}
	pixels := image.NewNRGBA(image.Rect(0, 0, int(width), int(height)))
	switch rest := unpackQOI(pixels.Pix, stream); {
	case len(rest) < len(qoiEnd):
		return nil, errCutOff
	case !hasAt(rest, 0, qoiEnd):
		return nil, damaged("the QOI end marker does not follow the last pixel")
	}
	return still(pixels), nil
}

// unpackQOI fills out and returns what is left of the stream. It stops early
// once that is too short to hold the end marker.
func unpackQOI(out, stream []byte) []byte {
	var seen [64]uint32
	r, g, b, a := byte(0), byte(0), byte(0), byte(255)
	for len(out) >= 4 && len(stream) >= len(qoiEnd) {
		size, count := 1, 1
		switch op := stream[0]; {
		case op < qoiDiff:
			pixel := seen[op]
			r, g, b, a = byte(pixel), byte(pixel>>8), byte(pixel>>16), byte(pixel>>24)
		case op < qoiLuma:
			r, g, b = r+op>>4&3-2, g+op>>2&3-2, b+op&3-2
		case op < qoiRun:
			green := op - qoiLuma - 32
			r, g, b, size = r+green+stream[1]>>4-8, g+green, b+green+stream[1]&15-8, 2
		case op == qoiRGB:
			r, g, b, size = stream[1], stream[2], stream[3], 4
		case op == qoiRGBA:
			r, g, b, a, size = stream[1], stream[2], stream[3], stream[4], 5
		default:
			count = int(op-qoiRun) + 1
		}
		stream = stream[size:]
		pixel := uint32(r) | uint32(g)<<8 | uint32(b)<<16 | uint32(a)<<24
		seen[(r*3+g*5+b*7+a*11)%64] = pixel
		for ; count > 0 && len(out) >= 4; count-- {
			binary.LittleEndian.PutUint32(out, pixel)
			out = out[4:]
		}
	}
	return stream
}
