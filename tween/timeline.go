package tween

import (
	"cmp"
	"log/slog"
	"math"
	"slices"
)

const (
	// slack absorbs rounding, so that sixty sixtieths of a second end a step of one.
	slack = 1e-9

	// These bound the work that one update can be made to do.
	shortestEndlessLoop = 1e-5
	maxLoopsAtOnce      = 100_000
	maxSpeed            = 1e6
)

// A timeline is the state behind a [Tween]. Its runner recycles it.
type timeline struct {
	runner     *Runner
	index      int    // in the runner's wakes
	generation uint64 // grows with every tween that the runner makes; 0 when free
	outer      *timeline
	signals    *signals

	steps              []running
	events             []event // by time
	groupStart, length float64
	loops              int
	pingPong           bool
	sampled            bool // a step needs more than a track, so every update visits it

	// Its own time is base, plus what has passed since the runner's time was since.
	base, since, speed         float64
	started, paused, suspended bool

	reached float64 // the own time that the fields below stand for
	loop    int
	passed  int        // events before the present position
	active  []*running // begun and not ended
	jumps   int        // counts Stop and Seek, which end a travel under way
}

// An event is the beginning or the end of a step.
type event struct {
	time float64
	step int32
	ends bool
}

func (t *timeline) add(step *Step) {
	if step.nested != (Tween{}) {
		step.duration = t.nest(step.nested)
	}
	at, index := t.groupStart+step.delay, int32(len(t.steps))
	t.steps = append(t.steps, running{Step: *step, line: t, at: at, tracks: [maxLanes]int32{noTrack, noTrack, noTrack, noTrack}})
	t.events = append(t.events, event{at, index, false}, event{at + step.duration, index, true})
	t.length, t.sampled = max(t.length, at+step.duration), t.sampled || !t.steps[index].trackable()
}

// nest takes over another tween, and returns how long it lasts.
func (t *timeline) nest(tween Tween) float64 {
	inner := tween.unstarted()
	if inner == nil {
		return 0
	}
	if inner == t || inner.loops == Forever || inner.speed == 0 || inner.runner != t.runner {
		panic("tween: a nested tween must be another of the same runner, with an end and a speed above 0")
	}
	inner.outer, t.runner.wakes[inner.index] = t, math.Inf(1)
	return inner.total() / inner.speed
}

func (t *timeline) total() float64 {
	if t.loops == Forever {
		return math.MaxFloat64
	}
	return t.length * float64(t.loops)
}

// rank says which of two tweens is the newer.
func (t *timeline) rank() uint64 {
	for t.outer != nil {
		t = t.outer
	}
	return t.generation
}

func (t *timeline) rate() float64 {
	if t.paused || t.suspended {
		return 0
	}
	return t.speed
}

func (t *timeline) elapsed() float64 {
	if !t.started {
		return 0
	}
	return t.base + (t.runner.now-t.since)*t.rate()
}

// anchor makes the present the point from which the rate counts.
func (t *timeline) anchor() { t.base, t.since = t.elapsed(), t.runner.now }

// start reports false, and ends the tween, if there is nothing that it can run.
func (t *timeline) start() bool {
	if t.started {
		return true
	}
	if t.loops == Forever && t.length < shortestEndlessLoop {
		slog.Error("a tween that loops forever must take time; it was not run")
		t.runner.release(t)
		return false
	}
	t.started = true
	slices.SortStableFunc(t.events, func(a, b event) int { return cmp.Or(cmp.Compare(a.time, b.time), t.turn(a)-t.turn(b)) })
	return true
}

// turn orders events of one time: steps under way end before others begin.
func (t *timeline) turn(e event) int {
	if e.ends && t.steps[e.step].duration > 0 {
		return 0
	}
	return 1
}

// advance brings the tween up to the runner's time.
func (t *timeline) advance() {
	r, generation := t.runner, t.generation
	if !t.started {
		t.since = r.before
	}
	if t.rate() == 0 || !t.start() {
		return
	}
	if ended := t.travel(t.elapsed(), false); ended && t.generation == generation {
		signals := t.signals
		if r.release(t); signals != nil {
			signals.finished.Emit()
		}
	} else if t.generation == generation {
		t.reschedule()
	}
}

func (t *timeline) backwards() bool { return t.pingPong && t.loop%2 == 1 }

// position returns where in the steps the tween is at an own time of this loop.
func (t *timeline) position(own float64) float64 {
	if own -= float64(t.loop) * t.length; t.backwards() {
		return t.length - own
	}
	return own
}

// next returns the event that comes next in this loop, and the own time of it.
func (t *timeline) next() (e event, own float64, ok bool) {
	switch loopStart := float64(t.loop) * t.length; {
	case t.backwards() && t.passed > 0:
		e = t.events[t.passed-1]
		return e, loopStart + t.length - e.time, true
	case !t.backwards() && t.passed < len(t.events):
		e = t.events[t.passed]
		return e, loopStart + e.time, true
	default:
		return e, loopStart + t.length, false
	}
}

// travel runs the events up to an own time, sets the values, and reports whether
// the tween is over. Any step may kill the tween, or stop or seek it.
func (t *timeline) travel(to float64, quietly bool) (ended bool) {
	if quietly {
		t.jumps++
	}
	if to < t.reached-slack {
		t.rewind()
		quietly = true
	}
	generation, jumps, lastLoop := t.generation, t.jumps, t.loop+maxLoopsAtOnce
	for t.reached = to; t.generation == generation && t.jumps == jumps; {
		e, due, ok := t.next()
		switch {
		case !ok && t.loop+1 == t.loops && due <= to+slack:
			return true
		case due > to+slack || t.rate() == 0 && t.outer == nil && !quietly:
			t.sample(quietly)
			return false
		case ok:
			t.pass(e, quietly)
		case t.loop == lastLoop: // it drops the time that it cannot catch up with
			t.base, t.since, t.reached = due, t.runner.now, due
			return false
		default:
			t.nextLoop(quietly)
		}
	}
	return false
}

func (t *timeline) pass(e event, quietly bool) {
	step, backwards, signals := &t.steps[e.step], t.backwards(), t.signals
	if backwards {
		t.passed--
	} else {
		t.passed++
	}
	if e.ends == backwards {
		step.enter(backwards, quietly)
		return
	}
	if step.leave(backwards, quietly); signals != nil && !quietly {
		signals.step.Emit(int(e.step))
	}
}

func (t *timeline) nextLoop(quietly bool) {
	if t.loop++; !t.backwards() {
		t.passed = 0
	}
	if t.signals != nil && !quietly {
		t.signals.loop.Emit(t.loop)
	}
}

// sample sets the values of the steps under way.
func (t *timeline) sample(quietly bool) {
	generation, jumps, position := t.generation, t.jumps, t.position(t.reached)
	for i := 0; t.generation == generation && t.jumps == jumps && i < len(t.active); i++ {
		step := t.active[i]
		step.show((position-step.at)/max(step.duration, slack), quietly)
	}
}

// rewind gives every value back what it had before the tween, and starts over.
func (t *timeline) rewind() {
	for _, e := range slices.Backward(t.events) {
		if !e.ends {
			t.steps[e.step].restore()
		}
	}
	base, since := t.base, t.since
	t.forget()
	t.base, t.since = base, since
}

// forget starts over, and leaves the values as they are.
func (t *timeline) forget() {
	for len(t.active) > 0 {
		t.active[len(t.active)-1].deactivate()
	}
	for i := range t.steps {
		if t.steps[i].begun = false; t.steps[i].nested.live() != nil {
			t.steps[i].nested.timeline.forget()
		}
	}
	t.base, t.since, t.reached, t.loop, t.passed = 0, t.runner.now, 0, 0, 0
	t.jumps++
}

// reschedule gives the steps under way their tracks, and sets when the tween
// next needs a visit.
func (t *timeline) reschedule() {
	if t.generation == 0 {
		return
	}
	r, rate := t.runner, t.rate()
	switch _, due, _ := t.next(); {
	case rate == 0:
		r.wakes[t.index] = math.Inf(1)
	case !t.started || t.sampled && len(t.active) > 0:
		r.wakes[t.index] = math.Inf(-1)
	default:
		r.wakes[t.index] = t.since + (due-slack-t.base)/rate
	}
	position := t.position(t.elapsed())
	if t.backwards() {
		rate = -rate
	}
	for _, step := range t.active {
		step.track(position, rate)
	}
}
