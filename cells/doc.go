// Package cells holds the small values that the rest of Tendon is made of.
//
// # Cells and places
//
// A [Cell] is a value that remembers whether it changed. A [Place] is the
// address of such a value and of its flag, so that a tween can write it with
// no lookup.
//
// # Signals
//
// A [Signal] calls its listeners with a value, and an [Event] without one.
//
// # Geometry
//
// [Vec2], [Rect] and [Transform] are in pixels, with y pointing down. Angles
// are in radians, and grow clockwise on screen.
//
// Nothing here is safe for concurrent use.
package cells
