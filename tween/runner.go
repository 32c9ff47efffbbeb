package tween

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon-engine/tendon/cells"
)

// A Runner holds tweens and advances them. The zero Runner is ready to use,
// and must not be copied.
type Runner struct {
	now, before float64 // its clock, and that at the start of this update
	made        uint64

	timelines []*timeline
	wakes     []float64 // when each timeline is next due
	free      []*timeline
	due       []Tween

	tracks []track
	owners map[any]owner // by the identity of a number
}

type owner struct {
	step *running
	lane int
}

// A track is one number on the move. It fills one cache line, and an update
// reads nothing else of a tween that has no event due.
type track struct {
	value        *float64
	flag         *cells.Flag
	curve        *table
	step         *running
	from, change float64
	began, rate  float64 // rate is in pieces of a table per second
}

// New returns a tween with no steps, which starts at the next update.
func (r *Runner) New() Tween {
	if len(r.free) == 0 {
		line := &timeline{runner: r, index: len(r.timelines)}
		r.timelines, r.wakes, r.free = append(r.timelines, line), append(r.wakes, 0), append(r.free, line)
	}
	line := r.free[len(r.free)-1]
	r.free = r.free[:len(r.free)-1]
	r.made++
	line.generation, line.loops, line.speed, r.wakes[line.index] = r.made, 1, 1, math.Inf(-1)
	return Tween{line, r.made}
}

// Update advances every tween by the given seconds. A tween made during the
// update starts at the next one. A step must not call Update.
func (r *Runner) Update(seconds float64) {
	r.before, r.now = r.now, r.now+nonNegative(seconds)
	r.move()
	r.due = r.due[:0]
	for i, wake := range r.wakes {
		if wake <= r.now {
			r.due = append(r.due, Tween{r.timelines[i], r.timelines[i].generation})
		}
	}
	slices.SortFunc(r.due, func(a, b Tween) int { return cmp.Compare(a.generation, b.generation) })
	for _, tween := range r.due {
		if line := tween.live(); line != nil && line.outer == nil {
			line.advance()
		}
	}
}

func (r *Runner) move() {
	now, tracks := r.now, r.tracks
	for i := range tracks {
		t := &tracks[i]
		at := (now - t.began) * t.rate
		var eased float64
		if piece := int64(at); uint64(piece) < tablePieces && at > 0 && t.curve != nil {
			p := &t.curve[piece]
			eased = float64(p.start) + float64(p.rise)*(at-float64(piece))
		} else {
			eased = t.step.eased(at / tablePieces)
		}
		*t.value, *t.flag = t.from+t.change*eased, cells.Changed
	}
}

// claim gives a number to a step, unless a newer tween has it.
func (r *Runner) claim(s *running, lane int) bool {
	identity := s.identity(lane)
	if old := r.owners[identity]; old.step != nil {
		if old.step.line.rank() > s.line.rank() {
			return false
		}
		r.disown(old.step, old.lane)
	}
	if r.owners == nil {
		r.owners = map[any]owner{}
	}
	r.owners[identity] = owner{s, lane}
	return true
}

// disown takes a number from a step, if it has it.
func (r *Runner) disown(s *running, lane int) {
	if s.owns[lane] && s.method == nil {
		delete(r.owners, s.identity(lane))
	}
	s.owns[lane] = false
	r.untrack(s, lane)
}

func (r *Runner) untrack(s *running, lane int) {
	hole, last := s.tracks[lane], len(r.tracks)-1
	if hole == noTrack {
		return
	}
	moved := &r.tracks[last]
	moved.step.tracks[slices.Index(moved.step.places[:], moved.value)] = hole
	r.tracks[hole] = *moved
	*moved = track{}
	r.tracks, s.tracks[lane] = r.tracks[:last], noTrack
}

// release ends a tween and recycles its timeline.
func (r *Runner) release(line *timeline) {
	for len(line.active) > 0 {
		line.active[len(line.active)-1].deactivate()
	}
	for i := range line.steps {
		line.steps[i].nested.Kill()
	}
	clear(line.steps)
	*line = timeline{runner: r, index: line.index, steps: line.steps[:0], events: line.events[:0], active: line.active}
	r.wakes[line.index], r.free = math.Inf(1), append(r.free, line)
}
