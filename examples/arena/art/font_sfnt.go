package main

import (
	"encoding/binary"
	"image"
	"maps"
	"math/bits"
	"slices"
)

// A record is big-endian font data under construction. Negative numbers are
// written in two's complement.
type record []byte

func (r *record) u8(values ...int) {
	for _, v := range values {
		*r = append(*r, byte(v))
	}
}

func (r *record) u16(values ...int) {
	for _, v := range values {
		*r = binary.BigEndian.AppendUint16(*r, uint16(v))
	}
}

func (r *record) u32(values ...int) {
	for _, v := range values {
		*r = binary.BigEndian.AppendUint32(*r, uint32(v))
	}
}

// fixed writes whole numbers in 16.16 fixed point.
func (r *record) fixed(values ...int) {
	for _, v := range values {
		r.u16(v, 0)
	}
}

func (r *record) box(b image.Rectangle) { r.u16(b.Min.X, b.Min.Y, b.Max.X, b.Max.Y) }
func (r *record) tag(name string)       { *r = append(*r, name...) }
func (r *record) bytes(parts ...[]byte) { *r = append(*r, slices.Concat(parts...)...) }
func (r *record) zeros(count int)       { r.bytes(make([]byte, count)) }

// align pads to a multiple of four bytes.
func (r *record) align() { r.zeros(-len(*r) & 3) }

// searchHints writes searchRange, entrySelector and rangeShift for a sorted
// array of count entries.
func (r *record) searchHints(count, entrySize int) {
	selector := bits.Len(uint(count)) - 1
	searchRange := entrySize << selector
	r.u16(searchRange, selector, count*entrySize-searchRange)
}

// checksum sums aligned data as 32-bit words.
func checksum(data []byte) uint32 {
	var sum uint32
	for word := range slices.Chunk(data, 4) {
		sum += binary.BigEndian.Uint32(word)
	}
	return sum
}

// assembleFont packs tables, keyed by tag, into a TrueType file and fills in
// the checksumAdjustment of head, which must arrive as zero.
func assembleFont(tables map[string]record) []byte {
	const (
		headerSize       = 12
		entrySize        = 16
		adjustmentOffset = 8
		fileChecksum     = 0xB1B0AFBA
	)
	var file, body record
	file.fixed(1) // sfntVersion
	file.u16(len(tables))
	file.searchHints(len(tables), entrySize)

	var headOffset int
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		start := len(body)
		body.bytes(tables[tag])
		body.align()
		offset := headerSize + entrySize*len(tables) + start
		file.tag(tag)
		file.u32(int(checksum(body[start:])), offset, len(tables[tag]))
		if tag == "head" {
			headOffset = offset
		}
	}
	file.bytes(body)
	binary.BigEndian.PutUint32(file[headOffset+adjustmentOffset:], fileChecksum-checksum(file))
	return file
}
