package vfs

import (
	"io/fs"
	"syscall"
)

// nonblocking keeps a pipe from hanging a read, and spares the runtime's own calls.
const nonblocking = syscall.O_NONBLOCK

func changeTime(info fs.FileInfo) int64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return stat.Ctimespec.Nano()
	}
	return 0
}
