package mixer

import (
	"math"
	"sync"
)

// The resampling filter is a sinc in a Kaiser window. To play a clip at more
// than the mix's rate it is stretched, which removes what would alias.
const (
	reach      = 8 // frames on each side
	maxStretch = 4
	maxReach   = reach * maxStretch
	phases     = 256 // entries of the tables from one frame to the next
	kaiserBeta = 7.5
)

type filterTables struct {
	rows  [phases + 1][2 * reach]float32 // the weights for each fraction of a frame
	curve [(reach + 2) * phases]float32  // the weight at each distance
}

var tables = sync.OnceValue(func() *filterTables {
	t := &filterTables{}
	t.curve[0] = 1
	for i := 1; i < reach*phases; i++ {
		x := float64(i) / phases
		window := bessel(kaiserBeta*math.Sqrt(1-x*x/(reach*reach))) / bessel(kaiserBeta)
		if i%phases != 0 { // exact zeros let a clip at the mix's rate pass unchanged
			t.curve[i] = float32(window * math.Sin(math.Pi*x) / (math.Pi * x))
		}
	}
	for phase := range t.rows {
		for k := range t.rows[phase] {
			distance := (k-reach+1)*phases - phase
			t.rows[phase][k] = t.curve[max(distance, -distance)]
		}
	}
	return t
})

// bessel is the modified Bessel function of the first kind and order zero.
func bessel(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; k < 30; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}

// at returns the weights of the frames from first on, for the sample at a
// position. step is how far that is from the next one.
func (t *filterTables) at(position, step float64, scratch *[2 * maxReach]float32) (first int, weights []float32) {
	if step <= 1 {
		whole := int(position)
		phase := (position - float64(whole)) * phases
		below, above, blend := &t.rows[int(phase)], &t.rows[int(phase)+1], float32(phase-float64(int(phase)))
		for k, weight := range below {
			scratch[k] = weight + blend*(above[k]-weight)
		}
		return whole - reach + 1, scratch[:2*reach]
	}
	stretch := min(step, maxStretch)
	side := int(math.Ceil(reach * stretch))
	first, weights = int(position)-side+1, scratch[:2*side]
	offset, stride, scale := (float64(first)-position)*phases/stretch, phases/stretch, float32(1/stretch)
	for k := range weights {
		distance := math.Abs(offset + float64(k)*stride)
		i := int(distance)
		weights[k] = scale * (t.curve[i] + float32(distance-float64(i))*(t.curve[i+1]-t.curve[i]))
	}
	return first, weights
}
