package tween_test

import (
	"math"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/tween"
)

type number = cells.Cell[float64]

func TestLeftOverTimeFlowsIntoTheNextStep(t *testing.T) {
	var r tween.Runner
	var x number
	r.New().Then(tween.To(&x, 10, 1)).Then(tween.To(&x, 20, 1))
	r.Update(1.5)
	Equal(t, x.Get(), 15)
	Equal(t, x.TakeChange(), true)
}

func TestParallelStepsRunTogetherAndTheNextWaitsForAll(t *testing.T) {
	var r tween.Runner
	var position cells.Cell[cells.Vec2]
	var color cells.Cell[cells.Color]
	done := false
	handle := r.New().
		Then(tween.To(&position, cells.V(4, 8), 1)).
		With(tween.FromTo(&color, cells.White, cells.Black, 2)).
		Then(tween.Call(func() { done = true }))
	r.Update(0.5)
	Equal(t, position.Get(), cells.V(2, 4))
	Equal(t, color.Get(), cells.RGB(0.75, 0.75, 0.75))
	r.Update(1)
	Equal(t, position.Get(), cells.V(4, 8))
	Equal(t, done, false)
	r.Update(0.5)
	Equal(t, color.Get(), cells.Black)
	Equal(t, done, true)
	Equal(t, handle.Running(), false)
}

func TestSixtyTicksEndAStepOfOneSecond(t *testing.T) {
	var r tween.Runner
	var x number
	handle := r.New().Then(tween.To(&x, 0.3, 1).Ease(tween.Elastic, tween.Out))
	for range 60 {
		Equal(t, handle.Running(), true)
		r.Update(1.0 / 60)
	}
	Equal(t, handle.Running(), false)
	Equal(t, x.Get(), 0.3)
}

func TestRelativeStepsAddUp(t *testing.T) {
	var r tween.Runner
	var x, y number
	r.New().Then(tween.To(&x, 10, 1).Relative()).Loops(3)
	r.New().Then(tween.FromTo(&y, 20, 30, 1).Relative()).Then(tween.To(&y, -10, 1).Relative().Delay(0.5))
	r.Update(10)
	Equal(t, x.Get(), 30)
	Equal(t, y.Get(), 40)
}

func TestAStepReadsItsStartAfterItsDelay(t *testing.T) {
	var r tween.Runner
	var x number
	r.New().Then(tween.To(&x, 0, 1).Delay(1))
	r.Update(0.5)
	x.Set(8)
	r.Update(1)
	Equal(t, x.Get(), 4)
}

func TestTheNewestTweenWinsASharedNumber(t *testing.T) {
	var r tween.Runner
	var position cells.Cell[cells.Vec2]
	r.New().Then(tween.To(&position, cells.V(100, 100), 4))
	r.Update(1)
	r.New().Then(tween.FromTo(cells.X(&position), 0, -8, 1))
	r.Update(0.5)
	Equal(t, position.Get(), cells.V(-4, 37.5))
	r.Update(10)
	Equal(t, position.Get(), cells.V(-8, 100))
}

func TestAStaleHandleCannotTouchItsSuccessor(t *testing.T) {
	var r tween.Runner
	var x number
	stale := r.New().Then(tween.Wait(1))
	stale.Kill()
	fresh := r.New().Then(tween.To(&x, 10, 1))
	stale.Then(tween.Wait(5)).Loops(0).Kill()
	r.Update(1)
	Equal(t, x.Get(), 10)
	Equal(t, fresh.Running(), false)
}

func TestACallbackMayKillItsTweenAndMakeAnother(t *testing.T) {
	var r tween.Runner
	var x number
	var first tween.Tween
	first = r.New().Then(tween.Call(func() {
		first.Kill()
		r.New().Then(tween.To(&x, 10, 1))
	})).Then(tween.To(&x, -1, 0))
	r.Update(0.5)
	Equal(t, x.Get(), 0)
	r.Update(0.5)
	Equal(t, x.Get(), 5)
}

func TestAnEndlessLoopThatTakesNoTimeIsRefused(t *testing.T) {
	var r tween.Runner
	calls := 0
	handle := r.New().Then(tween.Call(func() { calls++ })).Then(tween.Wait(math.NaN())).Loops(tween.Forever)
	r.Update(1)
	Equal(t, calls, 0)
	Equal(t, handle.Running(), false)
}

func TestRunningCurvesFollowTheirFormulas(t *testing.T) {
	for transition := range tween.Spring + 1 {
		for ease := range tween.OutIn + 1 {
			var r tween.Runner
			var x number
			r.New().Then(tween.To(&x, 1, 1).Ease(transition, ease))
			const updates = 4999
			for i := 1.0; i <= updates; i++ {
				r.Update(1.0 / updates)
				if want := transition.At(ease, i/updates); math.Abs(x.Get()-want) > 5e-5 {
					t.Fatalf("transition %d, ease %d, at %v: got %v, want %v", transition, ease, i/updates, x.Get(), want)
				}
			}
			Equal(t, x.Get(), 1)
		}
	}
}

func TestAnyCurveOfTheUsualFormWorks(t *testing.T) {
	var r tween.Runner
	var x number
	r.New().Then(tween.To(&x, 8, 2).Curve(func(t, b, c, d float32) float32 { return b + c*t*t/(d*d) }))
	r.Update(1)
	Equal(t, x.Get(), 2)
}

func TestAWarmRunnerAllocatesNothing(t *testing.T) {
	var r tween.Runner
	all := make([]cells.Cell[cells.Vec2], 500)
	calls := 0
	count := func() { calls++ }
	round := func() {
		for i := range all {
			r.New().Then(tween.To(&all[i], cells.V(1, 2), 0.05).Ease(tween.Sine, tween.In)).Then(tween.Call(count))
		}
		for range 4 {
			r.Update(1.0 / 60)
		}
	}
	round()
	Equal(t, testing.AllocsPerRun(50, round), 0)
	Equal(t, calls, 52*len(all))
}
