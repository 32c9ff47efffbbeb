package resource

import (
	"errors"
	"io/fs"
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

	mu sync.Mutex
	cache
	watcher *vfs.Watcher
	recheck []vfs.Change // what the watcher may have missed
	closed  bool
	uids    map[string][]string // paths by _uid, as of the last search
	uidsAt  searchTime
	written map[string]*vfs.Version // what this session last saved at each path

	broken     map[string]error // by path, for loaded files that no longer load
	unreported []string         // the paths in broken that Poll has yet to return
	problems   []error
}

// Open returns a session whose root is a folder, which is also where it saves.
// It first undoes any change to many files that a crash left half made.
func Open(folder string) (*Session, error) {
	project, err := vfs.OpenFolder(folder)
	if err != nil {
		return nil, err
	}
	s := newSession(project)
	if err := s.files.Recover(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// OpenFS returns a session that reads from fsys and cannot save.
func OpenFS(fsys fs.FS) *Session { return newSession(vfs.FromFS(fsys)) }

func newSession(project *vfs.Mount) *Session {
	s := &Session{cache: newCache(), written: map[string]*vfs.Version{}, broken: map[string]error{}}
	s.files.Project = project
	s.files.Push(project)
	return s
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
	return errors.Join(err, s.files.Close())
}

// A Mount is a source of files laid over a session's earlier ones.
type Mount struct {
	session *Session
	mount   *vfs.Mount
}

// Mount lays a folder or a zip archive over the session's files, and reloads
// the loaded objects whose files it has. A file of it that does not load is
// reported as in [Session.Poll].
func (s *Session) Mount(folderOrZip string) (*Mount, error) {
	m, err := vfs.OpenMount(folderOrZip)
	if err != nil {
		return nil, err
	}
	return s.mount(m)
}

// MountFS is [Session.Mount] for any file system. It is never watched.
func (s *Session) MountFS(fsys fs.FS) (*Mount, error) { return s.mount(vfs.FromFS(fsys)) }

func (s *Session) mount(m *vfs.Mount) (*Mount, error) {
	if s.closed {
		return nil, errors.Join(ErrClosed, m.Close())
	}
	if s.watcher != nil {
		if err := s.watcher.Add(m); err != nil {
			s.watcher.Remove(m)
			return nil, errors.Join(err, m.Close())
		}
	}
	s.files.Push(m)
	s.refresh(everything)
	return &Mount{s, m}, nil
}

// Unmount removes the mount, and reloads the objects whose files it supplied.
// A second call does nothing.
func (m *Mount) Unmount() error {
	s := m.session
	if !s.files.Remove(m.mount) {
		return nil
	}
	if s.watcher != nil {
		s.watcher.Remove(m.mount)
	}
	s.refresh(everything)
	return m.mount.Close()
}
