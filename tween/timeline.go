package tween

import (
	"cmp"
	"log/slog"
	"math"
	"slices"

	"github.com/tendon-engine/tendon/cells"
)

// slack absorbs rounding, so that sixty sixtieths of a second end a step of one.
const slack = 1e-9

// shortestEndlessLoop bounds the work that one update can be made to do.
const shortestEndlessLoop = 1e-5

// A timeline is the state behind a [Tween]. Its runner recycles it.
type timeline struct {
	runner     *Runner
	index      int    // in the runner's wakes
	generation uint64 // grows with every tween that the runner makes; 0 when free
	steps      []running
	events     []event // by time
	next       int     // in events

	groupStart, length float64
	origin             float64 // the runner's time when this loop began
	loops, loop        int
	started            bool
}

// running is a step with what it learns when it begins.
type running struct {
	Step
	line       *timeline
	at         float64 // when it begins, within a loop
	start, end [maxLanes]float64
	tracks     [maxLanes]int32 // by lane; noTrack where it does not own the number
}

const noTrack = -1

// An event is the beginning or the end of a step.
type event struct {
	time float64
	step int32
	ends bool
}

func (t *timeline) add(step *Step) {
	if t.started {
		panic("tween: the tween has started; add its steps in the tick that makes it, or make a new one")
	}
	at, index := t.groupStart+step.delay, int32(len(t.steps))
	t.steps = append(t.steps, running{Step: *step, line: t, at: at, tracks: [maxLanes]int32{noTrack, noTrack, noTrack, noTrack}})
	t.events = append(t.events, event{at, index, false}, event{at + step.duration, index, true})
	t.length = max(t.length, at+step.duration)
}

// advance runs the events that are due, and sets the time of the next. A
// callback may kill the tween, or reuse the timeline for another.
func (t *timeline) advance() {
	r, generation := t.runner, t.generation
	if !t.started && !t.start() {
		r.release(t)
		return
	}
	for t.generation == generation {
		if t.next == len(t.events) {
			if t.loop++; t.loops >= 0 && t.loop >= t.loops {
				r.release(t)
				return
			}
			t.next, t.origin = 0, t.origin+t.length
		}
		e := t.events[t.next]
		if due := t.origin + e.time - slack; due > r.now {
			r.wakes[t.index] = due
			return
		}
		t.next++
		if step := &t.steps[e.step]; e.ends {
			step.finish()
		} else {
			step.begin()
		}
	}
}

func (t *timeline) start() bool {
	if t.loops < 0 && t.length < shortestEndlessLoop {
		slog.Error("a tween that loops forever must take time; it was not run")
		return false
	}
	t.started, t.origin = true, t.runner.before
	slices.SortStableFunc(t.events, func(a, b event) int { return cmp.Compare(a.time, b.time) })
	return len(t.events) > 0 && t.loops != 0
}

func (s *running) begin() {
	if s.call != nil {
		s.call()
		return
	}
	r := s.line.runner
	for lane, place := range s.places[:s.lanes] {
		if s.start[lane] = *place; s.hasFrom {
			s.start[lane] = s.from[lane]
		}
		if s.end[lane] = s.to[lane]; s.relative {
			s.end[lane] += s.start[lane]
		}
		if !r.claim(s, lane) {
			continue
		}
		*place, *s.flag = s.start[lane], cells.Changed
		s.tracks[lane] = int32(len(r.tracks))
		r.tracks = append(r.tracks, track{
			value: place, flag: s.flag, curve: s.table(), step: s,
			from: s.start[lane], change: s.end[lane] - s.start[lane],
			began: s.line.origin + s.at, rate: tablePieces / math.Max(s.duration, slack),
		})
	}
}

func (s *running) table() *table {
	if s.curve != nil {
		return nil
	}
	return s.transition.table(s.ease)
}

func (s *running) finish() {
	for lane, place := range s.places[:s.lanes] {
		if s.tracks[lane] != noTrack {
			*place, *s.flag = s.end[lane], cells.Changed
			s.line.runner.drop(s, lane)
		}
	}
}
