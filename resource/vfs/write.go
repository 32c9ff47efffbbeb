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
	"time"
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

// A Destination is where a write goes.
type Destination struct {
	// Location holds the path, as the mount spells it, and the file that is there if it Exists.
	Location
	target string      // the path at the end of its links
	old    fs.FileInfo // of the target, or nil
}

// Exists reports whether a write replaces a file.
func (d *Destination) Exists() bool { return d.old != nil }

// Destination looks at what a write to the project's folder would change.
// Unlike a read, a write never settles for a similar name.
func (s *Stack) Destination(name string) (d Destination, err error) {
	m, err := s.writable()
	if err != nil {
		return d, err
	}
	if m.Ignores(name, false) {
		return d, &missingError{name: name, ignored: true}
	}
	now := time.Now()
	if d, err = m.destination(name); err != nil {
		return d, err
	}
	if d.Exists() {
		d.stamp = stampOf(d.old, now)
	}
	if folder := path.Dir(name); systemIgnoresCase && d.Exists() {
		d.Path, err = m.spell(name)
	} else if systemIgnoresCase && folder != "." && m.has(folder) {
		folder, err = m.spell(folder)
		d.Path = path.Join(folder, path.Base(name))
	}
	if d.target == name {
		d.target = d.Path
	}
	return d, err
}

func (m *Mount) destination(name string) (d Destination, err error) {
	d = Destination{Location: Location{Path: name, Mount: m}, target: name}
	info, err := m.root.Load().Lstat(name)
	if absent(err) {
		return d, nil
	}
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if info, err = m.root.Load().Stat(name); err != nil {
			return d, err
		}
		if d.target, err = filepath.EvalSymlinks(filepath.Join(m.dir, name)); err == nil {
			d.target, err = filepath.Rel(m.dir, d.target)
		}
	}
	if err == nil && info.IsDir() {
		err = fmt.Errorf("%q is a folder, not a file", name)
	} else if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%q is not an ordinary file", name)
	}
	d.target, d.old = filepath.ToSlash(d.target), info
	return d, err
}

// Write replaces the file, atomically and durably. It makes missing folders,
// keeps the file's permissions and follows links.
func (d *Destination) Write(data []byte) (_ *Version, err error) {
	m, folder := d.Mount, path.Dir(d.target)
	if !d.Exists() {
		if err := m.makeFolder(folder); err != nil {
			return nil, err
		}
	}
	temporary := path.Join(folder, temporaryPrefix+strconv.FormatUint(rand.Uint64(), 36))
	if err = m.create(temporary, data, d.old); err == nil {
		err = m.rename(temporary, d.target)
	}
	if err != nil {
		_ = m.root.Load().Remove(temporary) // it may never have been made
		return nil, err
	}
	return newVersion(Location{Path: d.Path, Mount: m}, data), m.syncFolder(folder)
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
		if mode = like.Mode().Perm(); mode&0o222 == 0 {
			return fmt.Errorf("the file is write-protected: %w", fs.ErrPermission)
		}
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
	flush := func(file *os.File) error {
		if err := step(file.Sync); !errors.Is(err, syscall.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
		return nil
	}
	if top := m.top.Load(); folder == "." && top != nil {
		return flush(top)
	}
	file, err := m.root.Load().OpenFile(folder, os.O_RDONLY|nonblocking, 0)
	if err != nil {
		return err
	}
	if err = flush(file); folder == "." && m.top.CompareAndSwap(nil, file) {
		return err
	}
	return errors.Join(err, file.Close())
}
