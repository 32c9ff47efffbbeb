// Package engine runs a game: the window, the loop, input and hot reload.
//
// A game is a folder of assets with a game.resource (see [Game]), node classes
// in Go, and a call to [Run].
//
// Every tick, 60 times a second, the engine applies the files that changed,
// reads the input and updates the scene tree. Reloads and errors are logged
// through [log/slog]. A file that stops loading keeps its last good values, and
// its error shows over the game until it is mended.
package engine
