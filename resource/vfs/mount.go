package vfs

import (
	"archive/zip"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
)

// A Mount is one source of files.
type Mount struct {
	// BuiltIn marks the engine's own files, which listings leave out.
	BuiltIn bool

	name   string
	fsys   fs.FS
	root   atomic.Pointer[os.Root] // instead of fsys, for a folder
	top    atomic.Pointer[os.File] // the folder, once it was synced
	dir    string                  // the folder's absolute path
	given  string                  // the same, with its links as they were given
	fixed  bool                    // its files never change
	closer io.Closer

	listings sync.Map    // folder to *listing
	rules    sync.Map    // folder to *rules
	watched  atomic.Bool // a watcher clears rules when they change
}

// OpenMount opens a folder or a zip archive.
func OpenMount(name string) (*Mount, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return OpenFolder(name)
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is neither a folder nor a zip archive", name)
	}
	archive, err := zip.OpenReader(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Mount{name: name, fsys: tidied(&archive.Reader), fixed: true, closer: archive}, nil
}

// OpenFolder opens a folder that exists.
func OpenFolder(name string) (*Mount, error) {
	root, err := os.OpenRoot(name)
	if err != nil {
		return nil, err
	}
	m := &Mount{name: name}
	m.root.Store(root)
	if m.given, err = filepath.Abs(name); err == nil {
		m.dir, err = filepath.EvalSymlinks(m.given)
	}
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return m, nil
}

func (m *Mount) isFolder() bool { return m.dir != "" }

// files is only for listing folders that are known to be inside the mount. A
// root's own listing looks up every entry, which takes several times as long.
func (m *Mount) files() fs.FS {
	if m.isFolder() {
		return os.DirFS(m.dir)
	}
	return m.fsys
}

// reopen follows the path to the folder that has replaced the mount's own.
func (m *Mount) reopen() {
	if root, err := os.OpenRoot(m.dir); err == nil {
		_ = m.root.Swap(root).Close() // nothing was written through it that is not closed
		_ = m.top.Swap(nil).Close()
	}
}

// Local turns a path of the operating system that leads into a folder mount
// into one from the mount's root. It refuses one that leads to another folder
// that exists, and leaves all else as it is.
func (m *Mount) Local(name string) (string, error) {
	if !m.isFolder() || !filepath.IsAbs(name) {
		return name, nil
	}
	for _, dir := range []string{m.given, m.dir} {
		if inside, err := filepath.Rel(dir, name); err == nil && filepath.IsLocal(inside) {
			return inside, nil
		}
	}
	parent := filepath.Dir(name)
	if own, err := Join("", parent); err == nil && strings.Contains(own, "/") && !m.has(own) {
		if _, err := os.Stat(parent); err == nil {
			return "", fmt.Errorf("%s is outside the project, which is %s", parent, m.given)
		}
	}
	return name, nil
}

// FromFS makes a read-only mount. A change to one of its files is noticed only
// by the file's size and time, and links in it are not followed.
func FromFS(fsys fs.FS) *Mount {
	m := &Mount{name: fmt.Sprintf("%T", fsys), fsys: fsys}
	switch fsys := fsys.(type) {
	case embed.FS:
		m.fixed = true
	case *zip.Reader:
		m.fsys, m.fixed = tidied(fsys), true
	case *zip.ReadCloser:
		m.fsys, m.fixed = tidied(&fsys.Reader), true
	}
	if named, ok := fsys.(fmt.Stringer); ok {
		m.name = named.String()
	}
	return m
}

// BuiltIn makes a mount of files of the engine's own, which never change.
func BuiltIn(fsys fs.FS) *Mount {
	return &Mount{BuiltIn: true, name: "built-in", fsys: fsys, fixed: true}
}

// String returns the name that the mount was opened with.
func (m *Mount) String() string { return m.name }

// Close releases the folder or the archive.
func (m *Mount) Close() error {
	if m.isFolder() {
		_ = m.top.Swap(nil).Close() // it may be nil, and nothing was written through it
		return m.root.Load().Close()
	}
	if m.closer == nil {
		return nil
	}
	return m.closer.Close()
}

func (m *Mount) stat(name string) (fs.FileInfo, error) {
	if m.isFolder() {
		return m.root.Load().Stat(name)
	}
	if !fs.ValidPath(name) {
		return nil, fs.ErrNotExist
	}
	if _, hasLinks := m.fsys.(fs.ReadLinkFS); hasLinks && !m.fixed {
		for part := name; part != "."; part = path.Dir(part) {
			if info, err := fs.Lstat(m.fsys, part); err == nil && info.Mode()&fs.ModeSymlink != 0 {
				return nil, fmt.Errorf("%q is a link, which only a folder mount follows", part)
			}
		}
	}
	return fs.Stat(m.fsys, name)
}

func (l Location) open() (fs.File, error) {
	switch m := l.Mount; {
	case l.within != nil:
		return l.within.OpenFile(path.Base(l.Path), os.O_RDONLY|nonblocking, 0)
	case m.isFolder():
		return m.root.Load().OpenFile(l.Path, os.O_RDONLY|nonblocking, 0)
	}
	return l.Mount.fsys.Open(l.Path)
}

// absent reports whether an error means that nothing has the path.
func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
