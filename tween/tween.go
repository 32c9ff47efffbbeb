package tween

import "github.com/tendon-engine/tendon/cells"

// Forever is the number of loops of a tween that never ends.
const Forever = 0

// A Tween is a handle on a list of steps. Once the tween has finished or was
// killed the handle is stale, and its methods do nothing; so is the zero Tween.
//
// Then, With, Loops and PingPong build a tween, and panic once it has started.
type Tween struct {
	timeline   *timeline
	generation uint64
}

func (t Tween) live() *timeline {
	if t.timeline == nil || t.timeline.generation != t.generation {
		return nil
	}
	return t.timeline
}

func (t Tween) unstarted() *timeline {
	line := t.live()
	if line != nil && (line.started || line.outer != nil) {
		panic("tween: the tween has started; build it in the tick that makes it, or make a new one")
	}
	return line
}

// Then adds a step that begins when all earlier steps have ended.
func (t Tween) Then(step Step) Tween {
	if line := t.unstarted(); line != nil {
		line.groupStart = line.length
		line.add(&step)
	}
	return t
}

// With adds a step that runs beside the step before it.
func (t Tween) With(step Step) Tween {
	if line := t.unstarted(); line != nil {
		line.add(&step)
	}
	return t
}

// Loops sets how many times the steps run, or [Forever]. A tween that would
// loop forever in no time is refused: it is logged, and never runs.
func (t Tween) Loops(count int) Tween {
	if line := t.unstarted(); line != nil {
		line.loops = max(count, Forever)
	}
	return t
}

// PingPong makes every second loop run backwards. There and back is two loops.
func (t Tween) PingPong() Tween {
	if line := t.unstarted(); line != nil {
		line.pingPong = true
	}
	return t
}

// change runs set, which may alter how the tween's time follows the runner's.
func (t Tween) change(set func(*timeline)) {
	if line := t.live(); line != nil && line.outer == nil {
		line.anchor()
		set(line)
		line.reschedule()
	}
}

// Speed multiplies how fast the tween's time passes. Below 0 it counts as 0.
func (t Tween) Speed(factor float64) Tween {
	t.change(func(line *timeline) { line.speed = min(nonNegative(factor), maxSpeed) })
	return t
}

// Pause holds the tween where it is, until Play.
func (t Tween) Pause() { t.change(func(line *timeline) { line.paused = true }) }

// Play carries on after Pause or Stop.
func (t Tween) Play() { t.change(func(line *timeline) { line.paused = false }) }

// Suspend holds the tween, or lets it go, apart from Pause and Play. A scene
// tree suspends the tweens of the nodes that it pauses.
func (t Tween) Suspend(suspended bool) { t.change(func(line *timeline) { line.suspended = suspended }) }

// Stop pauses the tween and leaves its values where they are. Play then starts
// it from the beginning.
func (t Tween) Stop() {
	t.change(func(line *timeline) {
		line.forget()
		line.paused = true
	})
}

// Seek sets every value as it is the given seconds into the tween, counted over
// all loops at speed 1. It calls no Call step and emits nothing on the way. At
// or past the end, the tween finishes with the next update in which it plays.
func (t Tween) Seek(seconds float64) {
	t.change(func(line *timeline) {
		if line.start() {
			line.base = min(nonNegative(seconds), line.total())
			line.travel(line.base, true)
		}
	})
}

// Elapsed returns the tween's own time, as Seek counts it.
func (t Tween) Elapsed() float64 {
	if line := t.live(); line != nil {
		return line.elapsed()
	}
	return 0
}

// Running reports whether the tween has steps left to run, paused or not.
func (t Tween) Running() bool { return t.live() != nil }

// Kill ends the tween without Finished, and leaves its values where they are.
func (t Tween) Kill() {
	if line := t.live(); line != nil {
		line.runner.release(line)
	}
}

// signals are kept apart, because few tweens have any.
type signals struct {
	step, loop cells.Signal[int]
	finished   cells.Event
}

func (t Tween) signals() *signals {
	line := t.live()
	if line == nil {
		return &signals{}
	}
	if line.signals == nil {
		line.signals = &signals{}
	}
	return line.signals
}

// StepFinished is emitted with a step's number, from 0, when it ends.
func (t Tween) StepFinished() *cells.Signal[int] { return &t.signals().step }

// LoopFinished is emitted with the number of loops done, after each but the last.
func (t Tween) LoopFinished() *cells.Signal[int] { return &t.signals().loop }

// Finished is emitted after the last loop, when the handle is already stale.
func (t Tween) Finished() *cells.Event { return &t.signals().finished }
