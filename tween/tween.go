package tween

// Forever is the number of loops of a tween that never ends.
const Forever = -1

// A Tween is a handle on a list of steps. Once the tween has finished or was
// killed the handle is stale, and its methods do nothing; so is the zero Tween.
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

// Then adds a step that begins when all earlier steps have ended. Steps are
// added before the tween starts; later, Then panics.
func (t Tween) Then(step Step) Tween {
	if line := t.live(); line != nil {
		line.groupStart = line.length
		line.add(&step)
	}
	return t
}

// With adds a step that runs beside the step before it.
func (t Tween) With(step Step) Tween {
	if line := t.live(); line != nil {
		line.add(&step)
	}
	return t
}

// Loops sets how many times the steps run, or [Forever]. A tween that would
// loop forever in no time is refused: it is logged, and never runs.
func (t Tween) Loops(count int) Tween {
	if line := t.live(); line != nil {
		line.loops = count
	}
	return t
}

// Running reports whether the tween has steps left to run.
func (t Tween) Running() bool { return t.live() != nil }

// Kill ends the tween, and leaves its values where they are.
func (t Tween) Kill() {
	if line := t.live(); line != nil {
		line.runner.release(line)
	}
}
