package main

import (
	"maps"
	"slices"
	"unicode/utf16"
)

// IDs of the names that other tables refer to.
const (
	subfamilyNameID   = 2
	axisNameID        = 256
	firstWeightNameID = 257
)

// weightNameID returns the ID of the name of namedWeights[i].
func weightNameID(i int) int {
	if namedWeights[i].value == regularWeight {
		return subfamilyNameID
	}
	return firstWeightNameID + i
}

func nameTable() record {
	const headerSize, entrySize, englishUS = 6, 12, 0x0409
	names := map[int]string{
		1:               "Arena Dots",
		subfamilyNameID: "Regular",
		3:               "1.000;ArenaDots-Regular",
		4:               "Arena Dots Regular",
		5:               "Version 1.000",
		6:               "ArenaDots-Regular",
		axisNameID:      "Weight",
	}
	for i, w := range namedWeights {
		names[weightNameID(i)] = w.name
	}

	var r, storage record
	r.u16(0, len(names), headerSize+entrySize*len(names)) // version, count, storageOffset
	for _, id := range slices.Sorted(maps.Keys(names)) {
		start := len(storage)
		for _, unit := range utf16.Encode([]rune(names[id])) {
			storage.u16(int(unit))
		}
		r.u16(platformWindows, encodingWindowsBMP, englishUS, id, len(storage)-start, start)
	}
	r.bytes(storage)
	return r
}
