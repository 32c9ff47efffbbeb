// Package input turns keys, mouse buttons and gamepads into named actions.
package input

import (
	"fmt"
	"log/slog"
	"maps"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/names"
)

// Actions gives each action its bindings. In game.resource it is the table
// [actions], with lines such as jump = ["space", "pad_a"].
type Actions map[string][]Binding

// A State is the input of one tick. An action that nothing binds is never
// pressed, and is warned about once. Names match whatever their case or separators. The zero State is
// ready to use.
type State struct {
	actions map[string]*action // by every spelling met so far
	all     []*action
	pads    []ebiten.GamepadID
	cursor  cells.Vec2
}

type action struct {
	strength, before float64
	simulated        float64
	name             string
	known            bool // bound or simulated at some time, or already warned about
}

func (s *State) action(name string) *action {
	if a := s.actions[name]; a != nil {
		return a
	}
	if s.actions == nil {
		s.actions = map[string]*action{}
	}
	folded := names.Fold(name)
	if s.actions[folded] == nil {
		s.actions[folded] = &action{name: name}
		s.all = append(s.all, s.actions[folded])
	}
	s.actions[name] = s.actions[folded]
	return s.actions[name]
}

// Update reads the devices for a new tick. The engine calls it.
func (s *State) Update(actions Actions) {
	for _, a := range s.all {
		a.before, a.strength = a.strength, a.simulated
	}
	s.pads = ebiten.AppendGamepadIDs(s.pads[:0])
	for name, bindings := range actions {
		a := s.action(name)
		a.known = true
		for _, binding := range bindings {
			a.strength = max(a.strength, binding.strength(s.pads))
		}
	}
	for _, a := range s.all {
		if !a.known {
			a.known = true
			slog.Warn(fmt.Sprintf("the game asks for the action %q, which has no bindings%s", a.name, names.Suggest(a.name, maps.Keys(actions))))
		}
	}
	x, y := ebiten.CursorPosition()
	s.cursor = cells.V(float64(x), float64(y))
}

// Simulate holds an action at a strength from the next tick on, as a bot, a
// replay or a test does. A strength of 0 lets go.
func (s *State) Simulate(action string, strength float64) {
	a := s.action(action)
	a.simulated, a.known = min(max(strength, 0), 1), true
}

// Strength returns how hard an action is pressed, from 0 to 1.
func (s *State) Strength(action string) float64 { return s.action(action).strength }

// Pressed reports whether an action is held.
func (s *State) Pressed(action string) bool { return s.Strength(action) > 0 }

// JustPressed reports whether an action went down in this tick.
func (s *State) JustPressed(action string) bool {
	a := s.action(action)
	return a.strength > 0 && a.before == 0
}

// JustReleased reports whether an action came up in this tick.
func (s *State) JustReleased(action string) bool {
	a := s.action(action)
	return a.strength == 0 && a.before > 0
}

// Vector returns the direction that four actions make, at most 1 long.
func (s *State) Vector(left, right, up, down string) cells.Vec2 {
	return cells.V(s.Strength(right)-s.Strength(left), s.Strength(down)-s.Strength(up)).Limited(1)
}

// Cursor returns where the mouse is, in the game's pixels.
func (s *State) Cursor() cells.Vec2 { return s.cursor }
