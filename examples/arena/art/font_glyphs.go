package main

import (
	"image"
	"math"
	"strings"
)

// Design measurements in font units, y up.
const (
	unitsPerEm = 1000
	ascent     = 850
	descent    = 150
	dotPitch   = 104

	thinRadius    = 17
	regularRadius = 38
	blackRadius   = 50

	baselineRow = 6
	capHeight   = baselineRow*dotPitch + 2*regularRadius
)

// Glyph 0 is the missing-character box and glyph 1 the only outline in the
// font, a dot. The rest place copies of that dot, so it alone has to vary.
const (
	dotGlyphID        = 1
	firstPatternGlyph = 2
	pointsPerDot      = 16
)

// A glyph is one entry of the glyf table with its metrics at the default weight.
type glyph struct {
	data    []byte
	bounds  image.Rectangle
	advance int
	dots    int
}

// buildGlyphs returns the glyphs in ID order.
func buildGlyphs() []glyph {
	glyphs := []glyph{patternGlyph(missingPattern), dotGlyph()}
	for _, p := range patterns {
		glyphs = append(glyphs, patternGlyph(p))
	}
	return glyphs
}

// dotOutline returns a clockwise circle about the origin as eight quadratic
// arcs: even points lie on the curve and odd points are controls.
func dotOutline(radius float64) []image.Point {
	const step = 2 * math.Pi / pointsPerDot
	points := make([]image.Point, pointsPerDot)
	for i := range points {
		reach := radius
		if i%2 == 1 {
			reach /= math.Cos(step)
		}
		sin, cos := math.Sincos(-step * float64(i))
		points[i] = image.Pt(int(math.Round(reach*cos)), int(math.Round(reach*sin)))
	}
	return points
}

func dotBounds() image.Rectangle {
	return image.Rect(-regularRadius, -regularRadius, regularRadius, regularRadius)
}

func dotGlyph() glyph {
	const onCurve = 0x01
	var flags, xs, ys record
	var previous image.Point
	for i, p := range dotOutline(regularRadius) {
		if i%2 == 0 {
			flags.u8(onCurve)
		} else {
			flags.u8(0)
		}
		xs.u16(p.X - previous.X)
		ys.u16(p.Y - previous.Y)
		previous = p
	}

	var r record
	r.u16(1) // numberOfContours
	r.box(dotBounds())
	r.u16(pointsPerDot-1, 0) // endPtsOfContours, instructionLength
	r.bytes(flags, xs, ys)
	return glyph{data: r, bounds: dotBounds(), advance: dotPitch}
}

// layOut returns the centre of each dot and the character's advance.
func (p pattern) layOut() (centres []image.Point, advance int) {
	rows := strings.Fields(p.rows)
	for y, row := range rows {
		for x, cell := range row {
			if cell == '#' {
				centres = append(centres, image.Pt((x+1)*dotPitch, (baselineRow-y)*dotPitch+regularRadius))
			}
		}
	}
	return centres, (len(rows[0]) + 1) * dotPitch
}

// patternGlyph returns a composite of dots, or an empty glyph if p has none.
func patternGlyph(p pattern) glyph {
	const (
		argsAreWords   = 0x01
		argsAreOffsets = 0x02
		moreComponents = 0x20
	)
	centres, advance := p.layOut()
	if len(centres) == 0 {
		return glyph{advance: advance}
	}

	var components record
	var bounds image.Rectangle
	for i, centre := range centres {
		flags := argsAreWords | argsAreOffsets
		if i < len(centres)-1 {
			flags |= moreComponents
		}
		components.u16(flags, dotGlyphID, centre.X, centre.Y)
		bounds = bounds.Union(dotBounds().Add(centre))
	}

	var r record
	r.u16(-1) // numberOfContours: composite
	r.box(bounds)
	r.bytes(components)
	return glyph{data: r, bounds: bounds, advance: advance, dots: len(centres)}
}

// outlineTables returns glyf and its index, loca, in the 32-bit format.
func outlineTables(glyphs []glyph) (glyf, loca record) {
	for _, g := range glyphs {
		loca.u32(len(glyf))
		glyf.bytes(g.data)
		glyf.align()
	}
	loca.u32(len(glyf))
	return glyf, loca
}
