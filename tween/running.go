package tween

import "github.com/tendon-engine/tendon/cells"

// running is a step with what it learns when it begins.
type running struct {
	Step
	line       *timeline
	at         float64 // when it begins, within a loop
	start, end [maxLanes]float64
	original   [maxLanes]float64 // what the value was when it first began
	tracks     [maxLanes]int32   // by lane
	owns       [maxLanes]bool
	begun      bool
	slot       int // in its timeline's active, while it is there
}

const noTrack = -1

// trackable reports whether writing to addresses is all that the step does in between.
func (s *running) trackable() bool { return s.access == nil && s.method == nil && s.nested == Tween{} }

// identity returns what two steps have in common if they move one number.
func (s *running) identity(lane int) any {
	if s.access != nil {
		return s.access.Identity(lane)
	}
	return s.places[lane]
}

func (s *running) enter(backwards, quietly bool) {
	line := s.line
	s.slot, line.active = len(line.active), append(line.active, s)
	if !backwards {
		s.begin()
	}
	for lane := range int(s.lanes) {
		s.owns[lane] = s.method != nil || line.runner.claim(s, lane)
	}
	if s.call != nil && !quietly {
		s.call()
	}
}

// begin reads the start value.
func (s *running) begin() {
	if s.access != nil {
		s.access.Load()
	}
	for lane := range s.lanes {
		if s.start[lane] = s.from[lane]; s.method == nil && !s.hasFrom {
			s.start[lane] = *s.places[lane]
		}
		if s.end[lane] = s.to[lane]; s.relative {
			s.end[lane] += s.start[lane]
		}
		if s.method == nil && !s.begun {
			s.original[lane] = *s.places[lane]
		}
	}
	if inner := s.nested.live(); inner != nil && inner.start() {
		inner.forget()
	}
	s.begun = true
}

func (s *running) leave(backwards, quietly bool) {
	values, owned, progress := s.end, s.owns, 1.0
	if backwards {
		values, progress = s.start, 0
	}
	s.deactivate()
	if inner := s.nested.live(); inner != nil {
		signals := inner.signals
		if inner.travel(progress*inner.total(), quietly) && signals != nil && !quietly && !backwards {
			signals.finished.Emit()
		}
		return
	}
	s.write(&values, owned)
}

// deactivate lets go of the step's numbers.
func (s *running) deactivate() {
	line := s.line
	for lane := range int(s.lanes) {
		line.runner.disown(s, lane)
	}
	last := line.active[len(line.active)-1]
	line.active[s.slot], last.slot = last, s.slot
	line.active = line.active[:len(line.active)-1]
}

// show sets the value that the step has part of the way through.
func (s *running) show(progress float64, quietly bool) {
	if inner := s.nested.live(); inner != nil {
		inner.travel(progress*inner.total(), quietly)
		return
	}
	eased, values := s.eased(progress), s.start
	for lane := range s.lanes {
		values[lane] += (s.end[lane] - s.start[lane]) * eased
	}
	s.write(&values, s.owns)
}

// restore puts back what the value was before the step first began.
func (s *running) restore() {
	if inner := s.nested.live(); inner != nil && s.begun {
		inner.rewind()
	} else if s.begun && s.method == nil {
		s.write(&s.original, [maxLanes]bool{true, true, true, true})
	}
}

// write may run the game's code, after which the step may be gone.
func (s *running) write(values *[maxLanes]float64, lanes [maxLanes]bool) {
	switch method := s.method.(type) {
	case func(float64):
		method(values[0])
	case func(cells.Vec2):
		method(cells.V(values[0], values[1]))
	case func(cells.Color):
		method(cells.Color{R: values[0], G: values[1], B: values[2], A: values[3]})
	default:
		if s.lanes == 0 || lanes == [maxLanes]bool{} {
			return
		}
		if s.access != nil {
			s.access.Load()
		}
		for lane, place := range s.places[:s.lanes] {
			if lanes[lane] {
				*place, *s.flag = values[lane], cells.Changed
			}
		}
		if s.access != nil {
			s.access.Store()
		}
	}
}

// track hands the step's numbers to the runner's dense list, given the
// timeline's position and how fast that changes. At a rate of 0 it takes them out.
func (s *running) track(position, rate float64) {
	r := s.line.runner
	for lane, place := range s.places[:s.lanes] {
		if !s.owns[lane] || rate == 0 || !s.trackable() {
			r.untrack(s, lane)
			continue
		}
		if s.tracks[lane] == noTrack {
			s.tracks[lane], r.tracks = int32(len(r.tracks)), append(r.tracks, track{})
		}
		t := &r.tracks[s.tracks[lane]]
		*t = track{
			value: place, flag: s.flag, step: s, from: s.start[lane], change: s.end[lane] - s.start[lane],
			began: r.now - (position-s.at)/rate, rate: tablePieces * rate / max(s.duration, slack),
		}
		if s.curve == nil {
			t.curve = s.transition.table(s.ease)
		}
	}
}
