package scene

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
)

// A Timer emits Timeout after a wait, at most once a tick. A repeating timer
// carries left-over time into its next wait, so it does not drift.
type Timer struct {
	Node

	// WaitTime is in seconds, 1 by default.
	WaitTime cells.Cell[float64] `prop:"min=0"`
	// OneShot stops the timer at its first timeout.
	OneShot bool
	// Autostart starts the timer when it is ready.
	Autostart bool

	Timeout cells.Event

	left    float64
	running bool
}

func init() { resource.Define("Timer", func() *Timer { return &Timer{WaitTime: cells.Of(1.0)} }) }

// Start begins a whole wait, whether or not the timer is running.
func (t *Timer) Start() { t.left, t.running = t.WaitTime.Get(), true }

// Stop ends the wait without a timeout.
func (t *Timer) Stop() { t.left, t.running = 0, false }

// Running reports whether the timer is waiting.
func (t *Timer) Running() bool { return t.running }

// TimeLeft returns the seconds until the next timeout, or 0 if it is stopped.
func (t *Timer) TimeLeft() float64 { return t.left }

// Ready starts the timer if Autostart is set.
func (t *Timer) Ready() {
	if t.Autostart {
		t.Start()
	}
}

// Update counts down.
func (t *Timer) Update(dt float64) {
	if !t.running {
		return
	}
	const slack = 1e-9 // sixty sixtieths of a second must end a wait of one
	if t.left -= dt; t.left > slack {
		return
	}
	if t.left = max(t.left+t.WaitTime.Get(), 0); t.OneShot {
		t.Stop()
	}
	t.Timeout.Emit()
}
