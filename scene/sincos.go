package scene

import "math"

const turnSteps = 256

var stepTurns = func() (all [turnSteps]struct{ sin, cos float64 }) {
	for i := range all {
		all[i].sin, all[i].cos = math.Sincos(2 * math.Pi * float64(i) / turnSteps)
	}
	return all
}()

// sincos returns an angle's sine and cosine, to within 1e-11. It
// turns the nearest of 256 steps by the rest, and unlike math.Sincos has no
// branch that depends on the quadrant.
func sincos(angle float64) (sin, cos float64) {
	const (
		step    = 2 * math.Pi / turnSteps
		largest = 1e4
		offset  = 1 << 20 // makes the conversion below round to nearest for negative angles too
	)
	if angle < -largest || angle > largest {
		return math.Sincos(angle)
	}
	nearest := int64(angle*(1/step)+(offset+0.5)) - offset
	rest, from := angle-float64(nearest)*step, &stepTurns[uint8(nearest)]
	square := rest * rest
	restSin, restCos := rest-rest*square*(1.0/6), 1-square*(0.5-square*(1.0/24))
	return from.sin*restCos + from.cos*restSin, from.cos*restCos - from.sin*restSin
}
