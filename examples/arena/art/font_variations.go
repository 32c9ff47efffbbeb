package main

// The font's one axis.
const (
	weightTag     = "wght"
	thinWeight    = 100
	regularWeight = 400
	blackWeight   = 900
)

var namedWeights = []struct {
	name  string
	value int
}{
	{"Thin", thinWeight},
	{"Regular", regularWeight},
	{"Bold", 700},
	{"Black", blackWeight},
}

func fvarTable() record {
	const headerSize, axisSize, instanceSize = 16, 20, 8
	var r record
	r.fixed(1)           // version
	r.u16(headerSize, 2) // axesArrayOffset, reserved
	r.u16(1, axisSize, len(namedWeights), instanceSize)

	r.tag(weightTag)
	r.fixed(thinWeight, regularWeight, blackWeight)
	r.u16(0, axisNameID) // flags, name

	for i, w := range namedWeights {
		r.u16(weightNameID(i), 0) // name, flags
		r.fixed(w.value)
	}
	return r
}

func statTable() record {
	const headerSize, axisSize, valueSize, elidable = 20, 8, 12, 0x2
	var r record
	r.u16(1, 1, axisSize, 1) // version 1.1, designAxisSize, designAxisCount
	r.u32(headerSize)        // designAxesOffset
	r.u16(len(namedWeights))
	r.u32(headerSize + axisSize) // offsetToAxisValueOffsets
	r.u16(subfamilyNameID)       // elidedFallbackNameID

	r.tag(weightTag)
	r.u16(axisNameID, 0) // name, axisOrdering

	for i := range namedWeights {
		r.u16(2*len(namedWeights) + i*valueSize)
	}
	for i, w := range namedWeights {
		flags := 0
		if w.value == regularWeight {
			flags = elidable
		}
		r.u16(1, 0, flags, weightNameID(i)) // format, axisIndex, flags, name
		r.fixed(w.value)
	}
	return r
}

// gvarTable varies the dot and leaves every other glyph's entry empty.
func gvarTable(glyphCount int) record {
	const headerSize, longOffsets = 20, 1
	dataOffset := headerSize + 4*(glyphCount+1)
	data := dotVariations()

	var r record
	r.fixed(1)        // version
	r.u16(1, 0)       // axisCount, sharedTupleCount
	r.u32(dataOffset) // sharedTuplesOffset
	r.u16(glyphCount, longOffsets)
	r.u32(dataOffset)
	for id := range glyphCount + 1 {
		if id <= dotGlyphID {
			r.u32(0)
		} else {
			r.u32(len(data))
		}
	}
	r.bytes(data)
	return r
}

// dotVariations returns the dot's GlyphVariationData: one tuple for each end
// of the axis.
func dotVariations() record {
	const (
		headerSize         = 4 + 2*6
		sharedPointNumbers = 0x8000
		embeddedPeak       = 0x8000
		axisEnd            = 1 << 14 // 1.0 in 2.14 fixed point
		allPoints          = 0
	)
	thin, black := dotDeltas(thinRadius), dotDeltas(blackRadius)
	var r record
	r.u16(sharedPointNumbers|2, headerSize)
	r.u16(len(thin), embeddedPeak, -axisEnd)
	r.u16(len(black), embeddedPeak, axisEnd)
	r.u8(allPoints)
	r.bytes(thin, black)
	r.align()
	return r
}

// dotDeltas returns the packed moves that resize the regular dot to radius.
// The phantom points stay put, which keeps the metrics constant.
func dotDeltas(radius float64) record {
	const phantomPoints, runOfZeros = 4, 0x80
	regular := dotOutline(regularRadius)
	var xs, ys record
	for i, p := range dotOutline(radius) {
		xs.u8(p.X - regular[i].X)
		ys.u8(p.Y - regular[i].Y)
	}
	var r record
	for _, deltas := range []record{xs, ys} {
		r.u8(len(deltas) - 1) // a run of signed bytes
		r.bytes(deltas)
		r.u8(runOfZeros | (phantomPoints - 1))
	}
	return r
}
