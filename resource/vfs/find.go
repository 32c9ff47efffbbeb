package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/tendon-engine/tendon/internal/names"
)

// On these systems a file opens under a wrong spelling too, so only its
// folder's listing tells its name.
const systemIgnoresCase = runtime.GOOS == "windows" || runtime.GOOS == "darwin"

// A listing is a folder's names, as of one version of the folder.
type listing struct {
	stamp stamp
	names []string // sorted
	byKey map[string][]string
}

func (m *Mount) list(folder string) (*listing, error) {
	cached, ok := m.listings.Load(folder)
	if ok && m.fixed {
		return cached.(*listing), nil
	}
	info, err := m.stat(folder)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, fs.ErrNotExist
	}
	l := &listing{stamp: stampOf(info, time.Now()), byKey: map[string][]string{}}
	if ok && cached.(*listing).stamp.settled && cached.(*listing).stamp == l.stamp {
		return cached.(*listing), nil
	}
	entries, err := fs.ReadDir(m.files(), folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		key := Key(entry.Name())
		l.names, l.byKey[key] = append(l.names, entry.Name()), append(l.byKey[key], entry.Name())
	}
	m.listings.Store(folder, l)
	return l, nil
}

// A missingError is a path that no mount has. It suggests a name only when it
// is printed, because that is slow in a large folder.
type missingError struct {
	name   string
	folder string // the deepest that exists
	part   string // what it lacks
	known  []string
}

func (e *missingError) Is(target error) bool { return target == fs.ErrNotExist }

func (e *missingError) Error() string {
	return fmt.Sprintf("there is no file %q%s", e.name, names.Suggest(e.part, slices.Values(e.known)))
}

// spell returns a path as the mount spells it.
func (m *Mount) spell(name string) (string, error) {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		l, err := m.list(found)
		if absent(err) {
			return "", &missingError{name: name}
		} else if err != nil {
			return "", err
		}
		switch fitting := l.byKey[Key(part)]; {
		case slices.Contains(fitting, part):
		case len(fitting) == 0:
			return "", &missingError{name, found, part, l.names}
		case len(fitting) > 1:
			return "", fmt.Errorf("the path %q fits both %q and %q", name, fitting[0], fitting[1])
		default:
			part = fitting[0]
		}
		found = path.Join(found, part)
	}
	return found, nil
}

// A Location is a file that a mount has.
type Location struct {
	Path   string // as the mount spells it
	Mount  *Mount
	Folder bool // only from FindAny
	stamp  stamp
	within *os.Root // its folder, if a batch has that open
}

// Find looks for a file in this mount alone.
func (m *Mount) Find(name string) (Location, error) { return onlyFile(m.FindAny(name)) }

func onlyFile(l Location, err error) (Location, error) {
	if l.Folder {
		return Location{}, fmt.Errorf("%q is a folder, not a file", l.Path)
	}
	return l, err
}

// FindAny is Find for a file or a folder.
func (m *Mount) FindAny(name string) (Location, error) {
	now := time.Now()
	info, err := m.stat(name)
	if absent(err) || err == nil && systemIgnoresCase && m.isFolder() && name != "." {
		if name, err = m.spell(name); err == nil {
			info, err = m.stat(name)
		}
	}
	if err != nil {
		return Location{}, err
	}
	if !info.Mode().IsRegular() && !info.IsDir() {
		return Location{}, fmt.Errorf("%q is not an ordinary file", name)
	}
	return Location{Path: name, Mount: m, Folder: info.IsDir(), stamp: stampOf(info, now)}, nil
}

// Find returns where the highest mount that has a path has it.
func (s *Stack) Find(name string) (Location, error) { return onlyFile(s.FindAny(name)) }

// FindAny is Find for a file or a folder.
func (s *Stack) FindAny(name string) (Location, error) {
	missing := &missingError{name: name}
	for _, m := range slices.Backward(s.Mounts()) {
		location, err := m.FindAny(name)
		if !absent(err) {
			return location, err
		}
		if near, ok := errors.AsType[*missingError](err); ok && len(near.folder) >= len(missing.folder) {
			missing = near
		}
	}
	return Location{}, missing
}

// Empty reports whether the file has no bytes.
func (l Location) Empty() bool { return l.stamp.size == 0 }
