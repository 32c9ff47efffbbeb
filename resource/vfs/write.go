package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
)

// ErrReadOnly is the error of a write to a file that is not in the project's folder.
var ErrReadOnly = errors.New("it is in a read-only mount")

const temporaryPrefix = ".tendon-"

func (s *Stack) writable() (*Mount, error) {
	if s.Project == nil || !s.Project.isFolder() {
		return nil, ErrReadOnly
	}
	return s.Project, nil
}

// Destination returns the path that a write to name changes, and the file that
// is there now, if any. Unlike a read, a write never settles for a similar name.
func (s *Stack) Destination(name string) (string, *Location, error) {
	m, err := s.writable()
	if err != nil {
		return "", nil, err
	}
	if m.Ignores(name, false) {
		return "", nil, &missingError{name: name, ignored: true}
	}
	if _, err := m.stat(name); absent(err) {
		if folder := path.Dir(name); systemIgnoresCase && folder != "." {
			if _, err := m.stat(folder); err == nil {
				folder, err = m.spell(folder)
				return path.Join(folder, path.Base(name)), nil, err
			}
		}
		return name, nil, nil
	}
	location, err := m.Find(name)
	return location.Path, &location, err
}

// Write replaces a file of the project's folder, atomically and durably. It
// makes missing folders, keeps the file's permissions and follows links.
func (s *Stack) Write(name string, data []byte) (*Version, error) {
	m, err := s.writable()
	if err != nil {
		return nil, err
	}
	target, old, err := m.followLinks(name)
	if err != nil {
		return nil, err
	}
	folder := path.Dir(target)
	if old == nil {
		if err := m.makeFolder(folder); err != nil {
			return nil, err
		}
	}
	temporary := path.Join(folder, temporaryPrefix+strconv.FormatUint(rand.Uint64(), 36))
	if err = m.create(temporary, data, old); err == nil {
		err = m.rename(temporary, target)
	}
	if err != nil {
		_ = m.root.Load().Remove(temporary) // it may never have been made
		return nil, err
	}
	return newVersion(Location{Path: name, Mount: m}, data), m.syncFolder(folder)
}

// followLinks returns the file that a path ends at, and its facts if it exists.
func (m *Mount) followLinks(name string) (string, fs.FileInfo, error) {
	info, err := m.root.Load().Lstat(name)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if info, err = m.root.Load().Stat(name); err != nil {
			return "", nil, err
		}
		if name, err = filepath.EvalSymlinks(filepath.Join(m.dir, name)); err == nil {
			name, err = filepath.Rel(m.dir, name)
		}
	}
	switch {
	case absent(err):
		return name, nil, nil
	case err == nil && info.Mode().Perm()&0o222 == 0:
		err = fmt.Errorf("the file is write-protected: %w", fs.ErrPermission)
	}
	return filepath.ToSlash(name), info, err
}

func (m *Mount) makeFolder(folder string) error {
	if _, err := m.root.Load().Stat(folder); !errors.Is(err, fs.ErrNotExist) || folder == "." {
		return err
	}
	if err := m.makeFolder(path.Dir(folder)); err != nil {
		return err
	}
	if err := step(func() error { return m.root.Load().Mkdir(folder, 0o777) }); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return m.syncFolder(path.Dir(folder))
}

// create writes a new file through to the disk, with the permissions of like.
func (m *Mount) create(name string, data []byte, like fs.FileInfo) error {
	mode := fs.FileMode(0o666)
	if like != nil {
		mode = like.Mode().Perm()
	}
	var file *os.File
	err := step(func() (err error) {
		file, err = m.root.Load().OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL|nonblocking, mode)
		return err
	})
	if err != nil {
		return err
	}
	if like != nil {
		_ = file.Chmod(mode) // undoes the umask; some file systems have no permissions
	}
	if err = step(func() error { _, err := file.Write(data); return err }); err == nil {
		err = step(file.Sync)
	}
	return errors.Join(err, file.Close())
}

func (m *Mount) rename(from, to string) error {
	return step(func() error { return m.root.Load().Rename(from, to) })
}

// beforeStep lets this package's tests end the process, or fail, at each
// change to the disk.
var beforeStep = func() error { return nil }

func step(change func() error) error {
	if err := beforeStep(); err != nil {
		return err
	}
	return change()
}

// syncFolder makes the names in a folder durable, where the system can.
func (m *Mount) syncFolder(folder string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	file, err := m.root.Load().OpenFile(folder, os.O_RDONLY|nonblocking, 0)
	if err != nil {
		return err
	}
	if err = step(file.Sync); errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		err = nil
	}
	return errors.Join(err, file.Close())
}
