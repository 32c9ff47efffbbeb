package resource

import (
	"errors"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// A Session is a stack of mounts and a cache of what was loaded from them.
// Sessions share nothing that can change.
//
// [Load] is safe from any goroutine. Everything that changes loaded objects,
// such as Poll, Revert, Save and Mount, belongs to the one goroutine that uses
// those objects.
type Session struct {
	// Reloaded is emitted for each loaded file that was brought up to date.
	Reloaded cells.Signal[Reload]

	files   vfs.Stack
	tickets atomic.Uint64 // counts loads
	changes atomic.Uint64 // counts the times that changes were applied

	problems   problems
	background sync.WaitGroup
	unwatched  bool // something was loaded before Watch

	mu sync.Mutex
	cache
	closed    bool
	mountings int                     // counts mounts and unmounts
	written   map[string]*vfs.Version // what this session last saved at each path
	uids      map[string][]string     // paths by _uid, as of the last search
	uidsAt    searchTime
	watcher   *vfs.Watcher
	ready     map[*file]*revision // for Poll, in the order of queue
	queue     []*file
}

// Open returns a session that reads from a folder and saves there. Any other
// file systems lie beneath the folder, the first lowest, as a shipped game's
// assets lie beneath its player's files. Later mounts then lie beneath the
// folder too, so that no mod hides what the player saved.
//
// Open first undoes any change to many files that a crash left half made.
func Open(folder string, beneath ...fs.FS) (*Session, error) {
	project, err := vfs.OpenFolder(folder)
	if err != nil {
		return nil, err
	}
	mounts := builtInMounts()
	for _, fsys := range beneath {
		mounts = append(mounts, vfs.FromFS(fsys))
	}
	s := newSession(project, append(mounts, project))
	s.files.ProjectOnTop = len(beneath) > 0
	if err := s.files.Recover(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// OpenFS returns a session that reads from fsys and cannot save.
func OpenFS(fsys fs.FS) *Session {
	project := vfs.FromFS(fsys)
	return newSession(project, append(builtInMounts(), project))
}

func newSession(project *vfs.Mount, mounts []*vfs.Mount) *Session {
	s := &Session{cache: newCache(), written: map[string]*vfs.Version{}}
	s.files.Project = project
	for _, m := range mounts {
		s.files.Push(m)
	}
	return s
}

var builtIn struct {
	sync.Mutex
	mounts []*vfs.Mount
}

// DefineBuiltIn puts files at the bottom of every session opened from now on,
// where a project or a mod can replace them. A package that brings assets calls
// it from an init function. The files must never change.
func DefineBuiltIn(files fs.FS) {
	builtIn.Lock()
	defer builtIn.Unlock()
	builtIn.mounts = append(builtIn.mounts, vfs.BuiltIn(files))
}

func builtInMounts() []*vfs.Mount {
	builtIn.Lock()
	defer builtIn.Unlock()
	return slices.Clone(builtIn.mounts)
}

// Close stops watching and releases the mounts. Loaded objects stay usable.
func (s *Session) Close() (err error) {
	s.mu.Lock()
	watcher := s.watcher
	s.watcher, s.closed, s.cache = nil, true, newCache()
	s.mu.Unlock()
	if watcher != nil {
		err = watcher.Close()
	}
	s.background.Wait()
	return errors.Join(err, s.files.Close())
}
