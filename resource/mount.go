package resource

import (
	"errors"
	"io/fs"
	"reflect"

	"github.com/tendon-engine/tendon/resource/vfs"
)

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
	m.Unwrap(&s.files)
	s.files.Push(m)
	s.mountsChanged()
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
	s.mountsChanged()
	return m.mount.Close()
}

// String returns the path that the mount was made from, or the type of its file system.
func (m *Mount) String() string { return m.mount.String() }

func (s *Session) mountsChanged() {
	s.mu.Lock()
	s.mountings++
	s.mu.Unlock()
	s.refreshAll()
}

// Supplier names the mount that a file comes from: the path that it was opened
// or mounted with, the type of its file system, or "built-in".
func (s *Session) Supplier(path string) (string, error) {
	name, err := s.join("", path)
	var found vfs.Location
	if err == nil && hasFormat(name) {
		found, err = s.files.Find(name)
	} else if err == nil {
		found, err = s.resolve(stem{name, reflect.TypeFor[Resource]()})
	}
	if err != nil {
		return "", inFile(path, err)
	}
	return found.Mount.String(), nil
}
