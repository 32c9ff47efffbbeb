package text

import (
	"reflect"
	"slices"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// directionOf reports whether a paragraph's first letter outside any isolate
// goes from right to left, and whether anything in it may.
func directionOf(runes []rune) (rightToLeft, mixed bool) {
	decided, isolates := false, 0
	for _, r := range runes {
		properties, _ := classes.LookupRune(r)
		switch class := properties.Class(); class {
		case classes.L, classes.R, classes.AL:
			if !decided && isolates == 0 {
				decided, rightToLeft = true, class != classes.L
			}
			mixed = mixed || class != classes.L
		case classes.LRI, classes.RLI, classes.FSI:
			isolates, mixed = isolates+1, true
		case classes.PDI:
			isolates = max(isolates-1, 0)
		case classes.AN, classes.RLE, classes.RLO:
			mixed = true
		}
	}
	return rightToLeft, mixed
}

// resolveLevels gives each rune its level by Unicode's bidirectional algorithm.
func resolveLevels(levels []uint8, runes []rune, rightToLeft bool) {
	direction := bidi.LeftToRight
	if rightToLeft {
		direction = bidi.RightToLeft
	}
	// The exported runs merge neighbours of one direction whatever their levels,
	// which misplaces Latin that follows a number that follows Hebrew.
	resolved := reflect.ValueOf(new(bidi.Paragraph).Segment(runes, direction)).FieldByName("levels")
	for i := range min(resolved.Len(), len(levels)) {
		levels[i] = uint8(resolved.Index(i).Int())
	}
}

// reorder puts the clusters of a line in the order they stand from left to right.
func reorder(line []cluster) {
	var highest uint8
	for i := range line {
		highest = max(highest, line[i].level)
	}
	for level := highest; level > 0; level-- {
		start := 0
		for end := range len(line) + 1 {
			if end == len(line) || line[end].level < level {
				slices.Reverse(line[start:end])
				start = end + 1
			}
		}
	}
}
