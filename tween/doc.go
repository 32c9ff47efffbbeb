// Package tween moves numbers, vectors and colours over time.
//
// A [Runner] holds tweens and advances them; a scene tree has one, which
// nodes reach through their Tween method. A [Tween] is a list of steps:
//
//	runner.New().
//		Then(tween.To(&scale, cells.V(2, 2), 0.1).Ease(tween.Back, tween.Out)).
//		With(tween.To(&color, red, 0.1)).
//		Then(tween.Wait(0.5)).
//		Then(tween.Call(done))
//
// # Time
//
// Times are in seconds. A tween starts at the next update after it is made. A
// step reads its start value when it begins, after its delay, and time left
// over from one step flows into the next.
//
// # Sharing a value
//
// When two tweens want one number, the newer has it, and the older one's step
// lets go of it for good. Each component of a vector or colour is its own number.
//
// # Changes during an update
//
// A step's function or a signal's listener may make, pause, seek or kill any
// tween, its own too.
//
// Once a runner is warm, making and running tweens allocates nothing. A runner
// is not safe for concurrent use.
package tween
