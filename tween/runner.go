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
	owners map[*float64]*running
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
	line.generation, line.loops, r.wakes[line.index] = r.made, 1, math.Inf(-1)
	return Tween{line, r.made}
}

// Update advances every tween by the given seconds. A tween made during the
// update starts at the next one. A step must not call Update.
func (r *Runner) Update(seconds float64) {
	r.before, r.now = r.now, r.now+nonNegative(seconds)
	r.move(r.tracks)
	r.due = r.due[:0]
	for i, wake := range r.wakes {
		if wake <= r.now {
			r.due = append(r.due, Tween{r.timelines[i], r.timelines[i].generation})
		}
	}
	slices.SortFunc(r.due, func(a, b Tween) int { return cmp.Compare(a.generation, b.generation) })
	for _, tween := range r.due {
		if line := tween.live(); line != nil {
			line.advance()
			r.catchUp(tween)
		}
	}
}

// catchUp moves the numbers of the steps that just began.
func (r *Runner) catchUp(tween Tween) {
	line := tween.live()
	if line == nil {
		return
	}
	for _, e := range slices.Backward(line.events[:line.next]) {
		if line.origin+e.time < r.before-slack {
			return
		}
		for _, i := range line.steps[e.step].tracks {
			if i != noTrack {
				r.move(r.tracks[i : i+1])
			}
		}
	}
}

func (r *Runner) move(tracks []track) {
	now := r.now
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
	place := s.places[lane]
	if owner := r.owners[place]; owner != nil {
		if owner.line.generation > s.line.generation {
			return false
		}
		r.drop(owner, owner.lane(place))
	}
	if r.owners == nil {
		r.owners = map[*float64]*running{}
	}
	r.owners[place] = s
	return true
}

func (s *running) lane(place *float64) int { return slices.Index(s.places[:], place) }

// drop takes a number from the step that has it.
func (r *Runner) drop(s *running, lane int) {
	hole, last := s.tracks[lane], len(r.tracks)-1
	moved := r.tracks[last]
	moved.step.tracks[moved.step.lane(moved.value)] = hole
	r.tracks[hole] = moved
	r.tracks[last] = track{}
	r.tracks, s.tracks[lane] = r.tracks[:last], noTrack
	delete(r.owners, s.places[lane])
}

// release ends a tween and recycles its timeline.
func (r *Runner) release(line *timeline) {
	for i := range line.steps {
		step := &line.steps[i]
		for lane, track := range step.tracks {
			if track != noTrack {
				r.drop(step, lane)
			}
		}
	}
	clear(line.steps)
	*line = timeline{runner: r, index: line.index, steps: line.steps[:0], events: line.events[:0]}
	r.wakes[line.index], r.free = math.Inf(1), append(r.free, line)
}
