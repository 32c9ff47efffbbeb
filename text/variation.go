package text

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/resource"
)

// A FontVariation is another font with changes. Over a variation, its axes and
// features replace those of the same tag, its spacing adds, and its fallbacks
// come first.
//
//	_class = "FontVariation"
//	base = { _file = "Inter.ttf" }
//	variations = { wght = 700 }
type FontVariation struct {
	resource.Base
	// Font is the font to vary; nil means [Default].
	Font Font `prop:"name=base"`
	// FaceIndex picks a font of a collection; 0 leaves the choice to the base.
	FaceIndex int `prop:"min=0"`
	// Variations holds values by the axes' four-letter tags. A value past the
	// end of its axis counts as that end.
	Variations map[string]float64
	// Features sets OpenType features by tag: 0 is off, 1 is on, and more picks
	// an alternate. One that the font lacks does nothing.
	Features map[string]int
	// SpacingGlyph is added after every character and SpacingSpace after every
	// space, in pixels at any size.
	SpacingGlyph, SpacingSpace float64 `prop:"min=-1024,max=1024"`
	// SpacingTop and SpacingBottom are pixels added above and below every line.
	SpacingTop, SpacingBottom float64 `prop:"min=-1024,max=1024"`
	// Fallbacks are tried in order for a character that the font lacks. Each
	// keeps its own axes and features.
	Fallbacks []Font

	faces   faces
	scratch recipe
}

func init() { resource.Define("FontVariation", func() *FontVariation { return &FontVariation{} }) }

// SetFont refuses a base that leads back to v, or through too many variations.
func (v *FontVariation) SetFont(base Font) error {
	if l := lineageOf(base); l.count == longestLineage || slices.Contains(l.variations(), v) {
		return fmt.Errorf("variations cannot be based on each other in a circle, or more than %d deep", longestLineage)
	}
	v.Font = base
	return nil
}

// SetFaceIndex refuses an index past the end of the base's collection.
func (v *FontVariation) SetFaceIndex(index int) error {
	if count := len(lineageOf(v).file.collection()); index < 0 || index >= count {
		return fmt.Errorf("the file has no font %d; its last is %d", index, count-1)
	}
	v.FaceIndex = index
	return nil
}

// SetVariations refuses an axis that the font lacks, or a value that is not finite.
func (v *FontVariation) SetVariations(variations map[string]float64) error {
	var axes, described []string
	l := lineageOf(v)
	for _, axis := range l.typeface().source.AppendVariationAxes(nil) {
		axes = append(axes, axis.Tag.String())
		described = append(described, fmt.Sprintf("%q (%v to %v)", axis.Tag, axis.Min, axis.Max))
	}
	if axes == nil {
		described = []string{"none"}
	}
	for _, tag := range slices.Sorted(maps.Keys(variations)) {
		if len(tag) != tagLength {
			return fmt.Errorf(`an axis has a four-letter tag such as "wght", not %q; the font has %s`, tag, strings.Join(described, ", "))
		}
		if !slices.Contains(axes, tag) {
			return fmt.Errorf("the font has no axis %q; it has %s", tag, strings.Join(described, ", "))
		}
		if !finite(variations[tag]) {
			return fmt.Errorf("%s must be a finite number", tag)
		}
	}
	v.Variations = variations
	return nil
}

// SetFeatures refuses a tag that is not four letters, or a value outside 0 to 255.
func (v *FontVariation) SetFeatures(features map[string]int) error {
	for _, tag := range slices.Sorted(maps.Keys(features)) {
		if len(tag) != tagLength {
			return fmt.Errorf(`a feature has a four-letter tag such as "liga", not %q`, tag)
		}
		if value := features[tag]; value < 0 || value > math.MaxUint8 {
			return fmt.Errorf("%s must be from 0 to %d", tag, math.MaxUint8)
		}
	}
	v.Features = features
	return nil
}

// At implements [Font].
func (v *FontVariation) At(size float64) *Face {
	if v.scratch.read(v); v.faces.recipe == nil || !v.scratch.equal(v.faces.recipe) {
		v.faces.restart(v.scratch)
		v.scratch = recipe{}
	}
	return v.faces.at(size)
}

func (v *FontVariation) either() (*FontFile, *FontVariation) { return nil, v }

func finite(number float64) bool { return math.Abs(number) <= math.MaxFloat64 }
