package vfs

import (
	"io/fs"
	"time"
)

// A stamp tells versions of a file apart without reading it.
type stamp struct {
	size              int64
	modified, changed int64 // changed is the time that no program can set, or 0
	// settled means that the system's clock had moved on when the stamp was
	// taken, so that any later write gets another one.
	settled bool
}

func stampOf(info fs.FileInfo, now time.Time) stamp {
	s := stamp{size: info.Size(), modified: info.ModTime().UnixNano(), changed: changeTime(info)}
	last, tick := max(s.modified, s.changed), 50*time.Millisecond
	if s.changed != 0 {
		last = s.changed
	}
	if last%int64(time.Millisecond) == 0 { // a file system with coarse times
		tick = 3 * time.Second
	}
	s.settled = now.UnixNano()-last > int64(tick)
	return s
}
