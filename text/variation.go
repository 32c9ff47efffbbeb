package text

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/tendon-engine/tendon/resource"
)

// A FontVariation draws a variable font with values for its axes.
//
//	_class = "FontVariation"
//	base = { _file = "Inter.ttf" }
//	variations = { wght = 700 }
type FontVariation struct {
	resource.Base
	// Font is the font to vary; nil means [Default].
	Font *FontFile `prop:"name=base"`
	// Variations holds values by the axes' four-letter tags. A value past the
	// end of its axis counts as that end.
	Variations map[string]float64

	faces faces
}

func init() { resource.Define("FontVariation", func() *FontVariation { return &FontVariation{} }) }

// SetVariations refuses a tag that is not four letters, or a value that is not finite.
func (v *FontVariation) SetVariations(variations map[string]float64) error {
	for _, tag := range slices.Sorted(maps.Keys(variations)) {
		if len(tag) != 4 {
			return fmt.Errorf(`an axis has a four-letter tag such as "wght", not %q`, tag)
		}
		if value := variations[tag]; math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("%s must be a finite number", tag)
		}
	}
	v.Variations = variations
	return nil
}

// At implements [Font].
func (v *FontVariation) At(size float64) *Face {
	return v.faces.at(v.Font.typefaceOrDefault(), v.Variations, size)
}
