package vfs

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
)

// A Stack is a list of mounts. The zero Stack is empty and read-only.
type Stack struct {
	// Project is the mount that takes writes, if it is a folder. It must not
	// change once the stack is in use.
	Project *Mount
	// ProjectOnTop keeps later mounts beneath the project's, and must not change either.
	ProjectOnTop bool

	mounts atomic.Pointer[[]*Mount]
	mu     sync.Mutex // for those who replace mounts
}

// Mounts returns the mounts, lowest first. The caller must not change the list.
func (s *Stack) Mounts() []*Mount {
	if mounts := s.mounts.Load(); mounts != nil {
		return *mounts
	}
	return nil
}

// Push lays a mount over the others, as far as ProjectOnTop allows.
func (s *Stack) Push(m *Mount) {
	s.mu.Lock()
	defer s.mu.Unlock()
	mounts := slices.Clone(s.Mounts())
	place := len(mounts)
	if s.ProjectOnTop {
		place = max(0, slices.Index(mounts, s.Project))
	}
	mounts = slices.Insert(mounts, place, m)
	s.mounts.Store(&mounts)
}

// Remove takes a mount out and reports whether it was in. It does not close it.
func (s *Stack) Remove(m *Mount) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	old := s.Mounts()
	mounts := slices.DeleteFunc(slices.Clone(old), func(other *Mount) bool { return other == m })
	s.mounts.Store(&mounts)
	return len(mounts) < len(old)
}

// Close removes and closes every mount.
func (s *Stack) Close() (err error) {
	for _, m := range s.Mounts() {
		if s.Remove(m) {
			err = errors.Join(err, m.Close())
		}
	}
	return err
}

// IsAbove reports whether a mount lies over the project's.
func (s *Stack) IsAbove(m *Mount) bool {
	mounts := s.Mounts()
	return slices.Index(mounts, m) > slices.Index(mounts, s.Project) || !slices.Contains(mounts, m)
}
