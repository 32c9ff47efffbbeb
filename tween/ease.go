package tween

import (
	"math"
	"sync/atomic"
)

// A Transition is the shape of a curve. The names and formulas are Godot's.
type Transition uint8

// The transitions.
const (
	Linear Transition = iota
	Sine
	Quad
	Cubic
	Quart
	Quint
	Expo
	Circ
	Elastic
	Back
	Bounce
	Spring
)

// EnumOptions makes a Transition a property that files spell by name.
func (Transition) EnumOptions() []string {
	return []string{"linear", "sine", "quad", "cubic", "quart", "quint", "expo", "circ", "elastic", "back", "bounce", "spring"}
}

// An Ease says at which end of a step a transition acts.
type Ease uint8

// The eases.
const (
	In Ease = iota
	Out
	InOut
	OutIn
)

// EnumOptions makes an Ease a property that files spell by name.
func (Ease) EnumOptions() []string { return []string{"in", "out", "in_out", "out_in"} }

// At returns how far a step has gone when the given fraction of its time has
// passed. It is exactly 0 at 0 and 1 at 1.
func (t Transition) At(ease Ease, progress float64) float64 {
	switch {
	case progress <= 0:
		return 0
	case progress >= 1:
		return 1
	}
	return t.formula(ease, progress, progress < 0.5)
}

// formula takes the half as given, because some curves jump in the middle.
func (t Transition) formula(ease Ease, x float64, firstHalf bool) float64 {
	switch {
	case ease == In:
		return t.in(x, false)
	case ease == Out:
		return t.out(x, false)
	case ease == InOut && firstHalf:
		return t.in(2*x, true) / 2
	case ease == InOut:
		return 0.5 + t.out(2*x-1, true)/2
	case firstHalf:
		return t.out(2*x, false) / 2
	}
	return 0.5 + t.in(2*x-1, false)/2
}

// in is the curve that starts slowly. Some have other constants as a half of InOut.
func (t Transition) in(x float64, halved bool) float64 {
	switch t {
	case Sine:
		return 1 - math.Cos(x*math.Pi/2)
	case Quad, Cubic, Quart, Quint:
		return math.Pow(x, float64(2+t-Quad))
	case Expo:
		return math.Exp2(10*(x-1)) - 0.001
	case Circ:
		return 1 - math.Sqrt(1-x*x)
	case Elastic:
		period := 0.3
		if halved {
			period = 0.45
		}
		return math.Exp2(10*(x-1)) * math.Cos((x-1)*2*math.Pi/period)
	case Back:
		overshoot := 1.70158
		if halved {
			overshoot *= 1.525
		}
		return x * x * ((overshoot+1)*x - overshoot)
	case Bounce, Spring:
		return 1 - t.out(1-x, halved)
	}
	return x
}

func (t Transition) out(x float64, halved bool) float64 {
	switch {
	case t == Expo && halved:
		return 1.0005*(2-math.Exp2(-10*x)) - 1
	case t == Expo:
		return 1.001 * (1 - math.Exp2(-10*x))
	case t == Bounce:
		return bounce(x)
	case t == Spring:
		rest := 1 - x
		return (math.Sin(x*math.Pi*(0.2+2.5*x*x*x))*math.Pow(rest, 2.2) + x) * (1 + 1.2*rest)
	}
	return 1 - t.in(1-x, halved)
}

// bounce is four parabolas, each a quarter as high as the last.
func bounce(x float64) float64 {
	x *= 2.75
	top, height := 2.625, 1.0/64
	switch {
	case x < 1:
		top, height = 0, 1
	case x < 2:
		top, height = 1.5, 1.0/4
	case x < 2.5:
		top, height = 2.25, 1.0/16
	}
	return 1 - height + (x-top)*(x-top)
}

// A table holds a smooth curve as straight pieces, to within 5e-5. Reading it
// costs the same whatever the curve.
type table [tablePieces]struct{ start, rise float32 }

const tablePieces = 2048

var tables [Spring + 1][OutIn + 1]atomic.Pointer[table]

// table returns nil for the curves with corners or upright ends.
func (t Transition) table(ease Ease) *table {
	if t == Circ || t == Bounce || t > Spring || ease > OutIn {
		return nil
	}
	if made := tables[t][ease].Load(); made != nil {
		return made
	}
	pieces := new(table)
	for i := range pieces {
		firstHalf := i < tablePieces/2
		start := t.formula(ease, float64(i)/tablePieces, firstHalf)
		pieces[i].start = float32(start)
		pieces[i].rise = float32(t.formula(ease, float64(i+1)/tablePieces, firstHalf) - start)
	}
	tables[t][ease].Store(pieces)
	return pieces
}

// Bezier returns for [Step.Curve] the cubic Bézier from (0, 0) to (1, 1) with
// two control points, as in CSS. Their x is kept within 0 to 1.
func Bezier(x1, y1, x2, y2 float64) func(t, b, c, d float32) float32 {
	x1, x2 = min(max(x1, 0), 1), min(max(x2, 0), 1)
	along := func(first, second, u float64) float64 { return 3*(1-u)*u*((1-u)*first+u*second) + u*u*u }
	return func(t, b, c, d float32) float32 {
		if t <= 0 || t >= d {
			return b + c*min(max(t/d, 0), 1)
		}
		u := 0.5
		for step := 0.25; step > 1e-8; step /= 2 {
			u += math.Copysign(step, float64(t/d)-along(x1, x2, u))
		}
		return b + c*float32(along(y1, y2, u))
	}
}
