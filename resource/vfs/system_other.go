//go:build !linux && !darwin

package vfs

import "io/fs"

const nonblocking = 0

func changeTime(fs.FileInfo) int64 { return 0 }
