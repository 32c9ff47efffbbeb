package tween_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/tween"
)

// trace returns a value after each of some updates.
func trace(r *tween.Runner, x *number, updates int, seconds float64) string {
	var values []float64
	for range updates {
		r.Update(seconds)
		values = append(values, math.Round(x.Get()*1000)/1000)
	}
	return fmt.Sprint(values)
}

func TestPingPongRunsEverySecondLoopBackwards(t *testing.T) {
	var r tween.Runner
	var x number
	r.New().Then(tween.To(&x, 4, 1).Ease(tween.Quad, tween.In)).Then(tween.To(&x, 6, 1)).Loops(3).PingPong()
	Equal(t, trace(&r, &x, 13, 0.5), "[1 4 5 6 5 4 1 0 1 4 5 6 6]")
}

func TestSpeedPauseAndStop(t *testing.T) {
	var r tween.Runner
	var x number
	handle := r.New().Then(tween.To(&x, 100, 100).Relative()).Speed(2)
	Equal(t, trace(&r, &x, 2, 1), "[2 4]")
	handle.Pause()
	x.Set(-1)
	Equal(t, trace(&r, &x, 2, 1), "[-1 -1]")
	handle.Speed(0.5).Play()
	Equal(t, trace(&r, &x, 2, 1), "[4.5 5]")
	Equal(t, handle.Elapsed(), 5)
	handle.Stop()
	Equal(t, trace(&r, &x, 1, 1), "[5]")
	handle.Speed(1).Play()
	Equal(t, trace(&r, &x, 2, 1), "[6 7]")
}

func TestSeekGoesBothWaysWithoutCallbacks(t *testing.T) {
	var r tween.Runner
	var x number
	calls := 0
	handle := r.New().Then(tween.To(&x, 10, 1).Relative()).Then(tween.Call(func() { calls++ })).Loops(3)
	for _, seconds := range []float64{2.5, 0.5, 3, 0, 1.5} {
		handle.Seek(seconds)
		Equal(t, x.Get(), 10*seconds)
	}
	Equal(t, calls, 0)
	Equal(t, trace(&r, &x, 2, 1), "[25 30]")
	Equal(t, calls, 2)
}

func TestSignalsTellOfStepsLoopsAndTheEnd(t *testing.T) {
	var r tween.Runner
	heard := ""
	handle := r.New().Then(tween.Wait(1)).With(tween.Wait(0.5)).Loops(2)
	handle.StepFinished().Connect(func(step int) { heard += fmt.Sprint("step", step, " ") })
	handle.LoopFinished().Connect(func(loops int) { heard += fmt.Sprint("loop", loops, " ") })
	handle.Finished().Connect(func() { heard += fmt.Sprint("end ", handle.Running()) })
	r.Update(5)
	r.New().Then(tween.Wait(1))
	r.Update(5)
	Equal(t, heard, "step1 step0 loop1 step1 step0 end false")
}

func TestAMethodStepIsCalledWithEachValue(t *testing.T) {
	var r tween.Runner
	var got []cells.Vec2
	r.New().Then(tween.Method(func(v cells.Vec2) { got = append(got, v) }, cells.V(0, 8), cells.V(4, 0), 1).Delay(1))
	for range 5 {
		r.Update(0.5)
	}
	Equal(t, fmt.Sprint(got), "[{0 8} {2 4} {4 0}]")
}

func TestANestedTweenIsOneStep(t *testing.T) {
	var r tween.Runner
	var x number
	ends := 0
	inner := r.New().Then(tween.To(&x, 2, 2).Relative()).Loops(2).Speed(2)
	inner.Finished().Connect(func() { ends++ })
	outer := r.New().Then(tween.Wait(1)).Then(tween.Nested(inner)).Then(tween.To(&x, 10, 1)).Loops(2).PingPong()
	Equal(t, trace(&r, &x, 16, 0.5), "[0 0 1 2 3 4 7 10 7 4 3 2 1 0 0 0]")
	Equal(t, fmt.Sprint(ends, inner.Running(), outer.Running()), "1 false false")
	Panics(t, "with an end", func() { r.New().Then(tween.Nested(r.New().Loops(tween.Forever))) })
}

func TestAnEndlessTweenCannotHoldUpAnUpdate(t *testing.T) {
	var r tween.Runner
	handle := r.New().Then(tween.Wait(0.001)).Loops(tween.Forever).Speed(math.Inf(1))
	r.Update(1e9)
	Equal(t, handle.Running(), true)
}

// Whatever steps do to tweens, nothing may panic, and nothing is left moving.
func TestStepsMayDoAnythingToAnyTween(t *testing.T) {
	for seed := range uint64(300) {
		var r tween.Runner
		values, random := make([]cells.Cell[cells.Vec2], 3), rand.New(rand.NewPCG(seed, 0))
		var all []tween.Tween
		budget := 200
		var add func(depth int) tween.Tween
		meddle := func() {
			if budget--; budget > 0 {
				victim := all[random.IntN(len(all))]
				[]func(){victim.Kill, victim.Stop, victim.Pause, victim.Play, func() { victim.Seek(random.Float64() * 3) }, func() { add(0) }}[random.IntN(6)]()
			}
		}
		add = func(depth int) tween.Tween {
			handle := r.New().Loops(1 + random.IntN(3))
			for range 1 + random.IntN(4) {
				step := []tween.Step{
					tween.To(&values[random.IntN(3)], cells.V(1, 2), random.Float64()), tween.Call(meddle),
					tween.Method(func(float64) { meddle() }, 0, 1, random.Float64()),
				}[random.IntN(3)]
				if depth < 2 && random.IntN(4) == 0 {
					step = tween.Nested(add(depth + 1))
				}
				[]func(tween.Step) tween.Tween{handle.Then, handle.With}[random.IntN(2)](step)
			}
			if handle.StepFinished().Connect(func(int) { meddle() }); random.IntN(2) == 0 {
				handle.PingPong()
			}
			all = append(all, handle)
			return handle
		}
		for range 20 {
			add(0)
			r.Update(0.4)
		}
		budget = 0
		for _, handle := range all {
			handle.Play()
		}
		r.Update(1000)
		for _, handle := range all {
			Equal(t, handle.Running(), false)
		}
		values[0].TakeChange()
		r.Update(1)
		Equal(t, values[0].TakeChange(), false)
	}
}

func TestABezierIsTheCurveOfCSS(t *testing.T) {
	ease := tween.Bezier(0.25, 0.1, 0.25, 1)
	for x, want := range map[float32]float64{0: 0, 0.25: 0.40851, 0.5: 0.80240, 1: 1} {
		if got := float64(ease(x, 0, 1, 1)); math.Abs(got-want) > 1e-4 {
			t.Fatalf("at %v: got %v, want %v", x, got, want)
		}
	}
}

// reference gives the published equations, each piece on its own.
func reference(transition tween.Transition, ease tween.Ease, t float64) float64 {
	wave := func(t, period float64) float64 { return math.Sin((t - period/4) * 2 * math.Pi / period) }
	bounce := func(t float64) float64 {
		for _, arc := range [][3]float64{{1, 0, 0}, {2, 1.5, 0.75}, {2.5, 2.25, 0.9375}} {
			if t < arc[0]/2.75 {
				return 7.5625*(t-arc[1]/2.75)*(t-arc[1]/2.75) + arc[2]
			}
		}
		return 7.5625*(t-2.625/2.75)*(t-2.625/2.75) + 0.984375
	}
	spring := func(t float64) float64 {
		return (math.Sin(t*math.Pi*(0.2+2.5*t*t*t))*math.Pow(1-t, 2.2) + t) * (1 + 1.2*(1-t))
	}
	const s, wide = 1.70158, 1.70158 * 1.525
	u, v := 2*t, 2*t-1
	power := func(n float64) [4]float64 {
		return [4]float64{math.Pow(t, n), 1 - math.Pow(1-t, n), math.Pow(u, n) / 2, 1 - math.Pow(2-u, n)/2}
	}
	pieces := map[tween.Transition][4]float64{ // in, out, and the halves of in-out
		tween.Linear: power(1), tween.Quad: power(2), tween.Cubic: power(3), tween.Quart: power(4), tween.Quint: power(5),
		tween.Sine:    {1 - math.Cos(t*math.Pi/2), math.Sin(t * math.Pi / 2), (1 - math.Cos(math.Pi*t)) / 2, (1 - math.Cos(math.Pi*t)) / 2},
		tween.Expo:    {math.Pow(2, 10*(t-1)) - 0.001, 1.001 * (1 - math.Pow(2, -10*t)), math.Pow(2, 10*v)/2 - 0.0005, 1.0005 * (2 - math.Pow(2, -10*v)) / 2},
		tween.Circ:    {1 - math.Sqrt(1-t*t), math.Sqrt(1 - (t-1)*(t-1)), (1 - math.Sqrt(1-u*u)) / 2, (math.Sqrt(1-(u-2)*(u-2)) + 1) / 2},
		tween.Elastic: {-math.Pow(2, 10*(t-1)) * wave(t-1, 0.3), math.Pow(2, -10*t)*wave(t, 0.3) + 1, -math.Pow(2, 10*v) * wave(v, 0.45) / 2, math.Pow(2, -10*v)*wave(v, 0.45)/2 + 1},
		tween.Back:    {t * t * ((s+1)*t - s), (t-1)*(t-1)*((s+1)*(t-1)+s) + 1, u * u * ((wide+1)*u - wide) / 2, ((u-2)*(u-2)*((wide+1)*(u-2)+wide) + 2) / 2},
		tween.Bounce:  {1 - bounce(1-t), bounce(t), (1 - bounce(1-u)) / 2, 0.5 + bounce(v)/2},
		tween.Spring:  {1 - spring(1-t), spring(t), (1 - spring(1-u)) / 2, 0.5 + spring(v)/2},
	}[transition]
	switch {
	case ease == tween.OutIn && t < 0.5:
		return reference(transition, tween.Out, u) / 2
	case ease == tween.OutIn:
		return 0.5 + reference(transition, tween.In, v)/2
	case ease == tween.InOut && t >= 0.5:
		return pieces[3]
	}
	return pieces[ease]
}

func TestEveryCurveMatchesItsPublishedEquationAndEnds(t *testing.T) {
	for transition := range tween.Spring + 1 {
		for ease := range tween.OutIn + 1 {
			Equal(t, [2]float64{transition.At(ease, 0), transition.At(ease, 1)}, [2]float64{0, 1})
			for x := 0.0013; x < 1; x += 0.0031 {
				if got, want := transition.At(ease, x), reference(transition, ease, x); !(math.Abs(got-want) < 1e-9) { // NaN must fail
					t.Fatalf("transition %d, ease %d, at %v: got %v, want %v", transition, ease, x, got, want)
				}
			}
		}
	}
}

func TestAStepEndsBeforeOneThatWasListedEarlierBeginsAtThatTime(t *testing.T) {
	var runner tween.Runner
	value := cells.Of(20.0)
	runner.New().Then(tween.To(&value, -10, 1).Relative().Delay(1)).With(tween.To(&value, 30, 1).Relative())
	if runner.Update(9); value.Get() != 40 {
		t.Fatal(value.Get())
	}
}
