package vfs

import (
	"os"
	"path"
	"time"
)

// A Batch finds files that a listing named, for one goroutine. It keeps the last
// folder open, which halves the system calls. A location that it returns must be
// read before the next Find.
type Batch struct {
	stack  *Stack
	folder string
	root   *os.Root
	rules  *rules
}

// Batch starts a batch, which must be closed.
func (s *Stack) Batch() *Batch { return &Batch{stack: s} }

// Find is [Stack.Find].
func (b *Batch) Find(name string) (Location, error) {
	if mounts := b.stack.Mounts(); len(mounts) > 0 && mounts[len(mounts)-1].isFolder() {
		top := mounts[len(mounts)-1]
		if folder := path.Dir(name); folder != b.folder {
			b.Close()
			b.folder, b.rules = folder, top.rulesOf(folder)
			b.root, _ = top.root.Load().OpenRoot(folder) // the ordinary way reports why not
		}
		if now := time.Now(); b.root != nil && !b.rules.ignore(name, false) {
			if info, err := b.root.Lstat(path.Base(name)); err == nil && info.Mode().IsRegular() {
				return Location{Path: name, Mount: top, stamp: stampOf(info, now), within: b.root}, nil
			}
		}
	}
	return b.stack.Find(name)
}

// Close releases the folder.
func (b *Batch) Close() {
	if b.root != nil {
		_ = b.root.Close() // it was only read
	}
}

// OnlyProject returns a stack that has the project's mount and no other.
func (s *Stack) OnlyProject() *Stack {
	only := &Stack{Project: s.Project}
	only.Push(s.Project)
	return only
}
