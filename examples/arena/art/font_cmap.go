package main

import (
	"maps"
	"slices"
	"unicode"
)

// Platform and encoding IDs shared by cmap and name.
const (
	platformUnicode    = 0
	platformWindows    = 3
	encodingUnicodeBMP = 3
	encodingWindowsBMP = 1
)

// glyphIDs maps each character to its glyph. Lower case shares the capitals.
func glyphIDs() map[rune]int {
	ids := map[rune]int{}
	for i, p := range patterns {
		ids[p.char] = firstPatternGlyph + i
		ids[unicode.ToLower(p.char)] = firstPatternGlyph + i
	}
	return ids
}

// coveredChars returns the font's characters in ascending order.
func coveredChars() []rune { return slices.Sorted(maps.Keys(glyphIDs())) }

// A segment is a run of characters whose glyph ID is the character plus delta.
type segment struct{ first, last, delta int }

// cmapSegments returns ascending segments, ending with the required sentinel.
func cmapSegments() []segment {
	ids := glyphIDs()
	var segments []segment
	for _, char := range coveredChars() {
		code, delta := int(char), ids[char]-int(char)
		if n := len(segments) - 1; n >= 0 && segments[n].last == code-1 && segments[n].delta == delta {
			segments[n].last = code
		} else {
			segments = append(segments, segment{code, code, delta})
		}
	}
	return append(segments, segment{0xFFFF, 0xFFFF, 1})
}

// cmapTable offers one format 4 subtable to both platforms.
func cmapTable() record {
	const subtableOffset = 20
	segments := cmapSegments()
	var lasts, firsts, deltas record
	for _, s := range segments {
		lasts.u16(s.last)
		firsts.u16(s.first)
		deltas.u16(s.delta)
	}

	var r record
	r.u16(0, 2) // version, numTables
	r.u16(platformUnicode, encodingUnicodeBMP)
	r.u32(subtableOffset)
	r.u16(platformWindows, encodingWindowsBMP)
	r.u32(subtableOffset)

	r.u16(4, 16+8*len(segments), 0, 2*len(segments)) // format, length, language, segCountX2
	r.searchHints(len(segments), 2)
	r.bytes(lasts)
	r.u16(0) // reservedPad
	r.bytes(firsts, deltas)
	r.zeros(2 * len(segments)) // idRangeOffsets
	return r
}
