package main

import (
	"image"
	"math"
)

// buildFont returns Arena Dots as a variable TrueType file.
func buildFont() []byte {
	glyphs := buildGlyphs()
	glyf, loca := outlineTables(glyphs)
	return assembleFont(map[string]record{
		"OS/2": os2Table(glyphs),
		"STAT": statTable(),
		"cmap": cmapTable(),
		"fvar": fvarTable(),
		"glyf": glyf,
		"gvar": gvarTable(len(glyphs)),
		"head": headTable(glyphs),
		"hhea": hheaTable(glyphs),
		"hmtx": hmtxTable(glyphs),
		"loca": loca,
		"maxp": maxpTable(glyphs),
		"name": nameTable(),
		"post": postTable(),
	})
}

func fontBounds(glyphs []glyph) image.Rectangle {
	var bounds image.Rectangle
	for _, g := range glyphs {
		bounds = bounds.Union(g.bounds)
	}
	return bounds
}

func headTable(glyphs []glyph) record {
	// A constant date, 2026-01-01 in seconds since 1904, keeps the file reproducible.
	timestamp := []byte{0, 0, 0, 0, 0xE5, 0x7B, 0x69, 0x80}
	var r record
	r.fixed(1, 1)        // version, fontRevision
	r.u32(0, 0x5F0F3CF5) // checksumAdjustment, magicNumber
	r.u16(0b11)          // flags: baseline at y=0, left side bearing point at x=0
	r.u16(unitsPerEm)
	r.bytes(timestamp, timestamp) // created, modified
	r.box(fontBounds(glyphs))
	r.u16(0, 8, 2) // macStyle, lowestRecPPEM, fontDirectionHint
	r.u16(1, 0)    // indexToLocFormat: 32-bit, glyphDataFormat
	return r
}

func hheaTable(glyphs []glyph) record {
	maxAdvance, minRightBearing := 0, math.MaxInt16
	for _, g := range glyphs {
		maxAdvance = max(maxAdvance, g.advance)
		if !g.bounds.Empty() {
			minRightBearing = min(minRightBearing, g.advance-g.bounds.Max.X)
		}
	}
	bounds := fontBounds(glyphs)
	var r record
	r.fixed(1)                 // version
	r.u16(ascent, -descent, 0) // ascender, descender, lineGap
	r.u16(maxAdvance, bounds.Min.X, minRightBearing, bounds.Max.X)
	r.u16(1, 0, 0)        // caretSlopeRise, caretSlopeRun, caretOffset
	r.zeros(8)            // reserved
	r.u16(0, len(glyphs)) // metricDataFormat, numberOfHMetrics
	return r
}

func hmtxTable(glyphs []glyph) record {
	var r record
	for _, g := range glyphs {
		r.u16(g.advance, g.bounds.Min.X)
	}
	return r
}

func maxpTable(glyphs []glyph) record {
	maxDots := 0
	for _, g := range glyphs {
		maxDots = max(maxDots, g.dots)
	}
	var r record
	r.fixed(1) // version
	r.u16(len(glyphs))
	r.u16(pointsPerDot, 1)               // maxPoints, maxContours
	r.u16(maxDots*pointsPerDot, maxDots) // maxCompositePoints, maxCompositeContours
	r.u16(1)                             // maxZones
	r.zeros(12)                          // limits for hinting programs, of which there are none
	r.u16(maxDots, 1)                    // maxComponentElements, maxComponentDepth
	return r
}

func os2Table(glyphs []glyph) record {
	const regular, useTypoMetrics = 0x40, 0x80
	totalAdvance := 0
	for _, g := range glyphs {
		totalAdvance += g.advance
	}
	chars := coveredChars()
	var r record
	r.u16(4)                                            // version
	r.u16((totalAdvance + len(glyphs)/2) / len(glyphs)) // xAvgCharWidth
	r.u16(regularWeight, 5, 0)                          // usWeightClass, usWidthClass: normal, fsType: installable
	r.u16(600, 600, 0, 100)                             // subscript size and offset
	r.u16(600, 600, 0, 350)                             // superscript size and offset
	r.u16(2*regularRadius, capHeight/2+regularRadius)   // strikeout size and position
	r.zeros(12)                                         // sFamilyClass, panose: unclassified
	r.u32(1, 0, 0, 0)                                   // ulUnicodeRange: Basic Latin
	r.tag("NONE")                                       // achVendID
	r.u16(regular | useTypoMetrics)                     // fsSelection
	r.u16(int(chars[0]), int(chars[len(chars)-1]))
	r.u16(ascent, -descent, 0)  // sTypoAscender, sTypoDescender, sTypoLineGap
	r.u16(ascent, descent)      // usWinAscent, usWinDescent
	r.u32(1, 0)                 // ulCodePageRange: Latin 1
	r.u16(capHeight, capHeight) // sxHeight, sCapHeight
	r.u16(0, ' ', 0)            // usDefaultChar, usBreakChar, usMaxContext
	return r
}

func postTable() record {
	var r record
	r.fixed(3, 0)                          // version: no glyph names, italicAngle
	r.u16(-regularRadius, 2*regularRadius) // underlinePosition, underlineThickness
	r.zeros(20)                            // isFixedPitch, memory hints
	return r
}
