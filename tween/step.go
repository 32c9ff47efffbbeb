package tween

import "github.com/tendon-engine/tendon/cells"

// A Value is what a step can move.
type Value interface {
	float64 | cells.Vec2 | cells.Color
}

// A Target is a pointer to a cell, or a place.
type Target[T Value] interface {
	Place() cells.Place[T]
}

// A lane is one number of a value.
const maxLanes = 4

// A Step is one part of a tween. Its methods return changed copies.
type Step struct {
	places     [maxLanes]*float64
	flag       *cells.Flag
	from, to   [maxLanes]float64
	lanes      uint8
	hasFrom    bool
	relative   bool
	transition Transition
	ease       Ease
	curve      func(t, b, c, d float32) float32
	call       func()
	access     cells.Access
	method     any // a func(T) for a T that is a Value
	nested     Tween

	duration, delay float64
}

// To moves a value from what it is when the step begins.
func To[T Value, P Target[T]](target P, to T, seconds float64) Step {
	place := target.Place()
	if place.Value == nil {
		panic("tween: the place leads nowhere; check the error that came with it")
	}
	s := Step{flag: place.Flag, access: place.Access, to: numbersOf(to), duration: nonNegative(seconds)}
	s.places, s.lanes = lanesOf(place.Value)
	return s
}

// FromTo is [To] with a start value of its own.
func FromTo[T Value, P Target[T]](target P, from, to T, seconds float64) Step {
	s := To(target, to, seconds)
	s.from, s.hasFrom = numbersOf(from), true
	return s
}

// Method calls a function with each value on the way from one to another.
func Method[T Value](function func(T), from, to T, seconds float64) Step {
	s := Step{method: function, from: numbersOf(from), to: numbersOf(to), hasFrom: true, duration: nonNegative(seconds)}
	_, s.lanes = lanesOf(&from)
	return s
}

// Nested runs a whole tween as one step, with its own loops and speed. That
// tween must be complete, have an end, and not have started. It then belongs to
// the step: it runs, pauses and ends with it.
func Nested(inner Tween) Step { return Step{nested: inner} }

// Wait lets time pass.
func Wait(seconds float64) Step { return Step{duration: nonNegative(seconds)} }

// Call runs a function, and takes no time.
func Call(function func()) Step { return Step{call: function} }

// Ease gives the step one of the standard curves. The default is [Linear].
func (s Step) Ease(transition Transition, ease Ease) Step {
	s.transition, s.ease, s.curve = transition, ease, nil
	return s
}

// Curve gives the step a curve of the usual form: the value at time t of d,
// for a start b and a change c.
func (s Step) Curve(curve func(t, b, c, d float32) float32) Step {
	s.curve = curve
	return s
}

// Delay makes the step wait before it begins.
func (s Step) Delay(seconds float64) Step {
	s.delay = nonNegative(seconds)
	return s
}

// Relative makes the step's end value an amount to add to its start value.
func (s Step) Relative() Step {
	s.relative = true
	return s
}

// nonNegative also turns NaN into 0.
func nonNegative(seconds float64) float64 {
	if seconds > 0 {
		return seconds
	}
	return 0
}

func lanesOf[T Value](value *T) (lanes [maxLanes]*float64, count uint8) {
	switch v := any(value).(type) {
	case *cells.Vec2:
		return [maxLanes]*float64{&v.X, &v.Y}, 2
	case *cells.Color:
		return [maxLanes]*float64{&v.R, &v.G, &v.B, &v.A}, 4
	}
	return [maxLanes]*float64{any(value).(*float64)}, 1
}

func numbersOf[T Value](value T) (numbers [maxLanes]float64) {
	lanes, count := lanesOf(&value)
	for i := range count {
		numbers[i] = *lanes[i]
	}
	return numbers
}

func (s *Step) eased(progress float64) float64 {
	if s.curve != nil && progress > 0 && progress < 1 {
		return float64(s.curve(float32(progress), 0, 1, 1))
	}
	return s.transition.At(s.ease, progress)
}
