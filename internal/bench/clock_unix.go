//go:build linux || darwin

package main

import (
	"time"

	"golang.org/x/sys/unix"
)

func threadTime() time.Duration {
	var now unix.Timespec
	check(unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now))
	return time.Duration(now.Nano())
}
