//go:build !linux && !darwin

package main

import "time"

var started = time.Now()

// threadTime is the wall clock where a thread's own is too coarse.
func threadTime() time.Duration { return time.Since(started) }
