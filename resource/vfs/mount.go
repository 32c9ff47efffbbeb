package vfs

import (
	"archive/zip"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

// A Mount is one source of files.
type Mount struct {
	name   string
	fsys   fs.FS
	root   *os.Root // set for a folder
	dir    string   // the folder's absolute path
	fixed  bool     // its files never change
	closer io.Closer

	listings sync.Map // folder to *listing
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
	return &Mount{name: name, fsys: archive, fixed: true, closer: archive}, nil
}

// OpenFolder opens a folder that exists.
func OpenFolder(name string) (*Mount, error) {
	dir, err := filepath.Abs(name)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Mount{name: name, fsys: root.FS(), root: root, dir: dir, closer: root}, nil
}

// FromFS makes a read-only mount. A change to one of its files is noticed only
// by the file's size and time.
func FromFS(fsys fs.FS) *Mount {
	_, fixed := fsys.(embed.FS)
	return &Mount{name: fmt.Sprintf("%T", fsys), fsys: fsys, fixed: fixed}
}

// String returns the name that the mount was opened with.
func (m *Mount) String() string { return m.name }

// Close releases the folder or the archive.
func (m *Mount) Close() error {
	if m.closer == nil {
		return nil
	}
	return m.closer.Close()
}

func (m *Mount) stat(name string) (fs.FileInfo, error) {
	if m.root != nil {
		return m.root.Stat(name)
	}
	return fs.Stat(m.fsys, name)
}

func (m *Mount) open(name string) (fs.File, error) {
	if m.root != nil {
		return m.root.OpenFile(name, os.O_RDONLY|nonblocking, 0)
	}
	return m.fsys.Open(name)
}

// absent reports whether an error means that nothing has the path.
func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
