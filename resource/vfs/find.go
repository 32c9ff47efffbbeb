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
	name    string
	folder  string // the deepest that exists
	part    string // what it lacks
	known   []string
	ignored bool
}

func (e *missingError) Is(target error) bool { return target == fs.ErrNotExist }

func (e *missingError) Error() string {
	if e.ignored {
		return fmt.Sprintf("the file %q is ignored; see %s", e.name, ignoreFile)
	}
	return fmt.Sprintf("there is no file %q%s", e.name, names.Suggest(e.part, slices.Values(e.known)))
}

// spell returns a path as the mount spells it.
func (m *Mount) spell(name string) (string, error) {
	found := "."
	if name == found {
		return name, nil
	}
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
			return "", &missingError{name: name, folder: found, part: part, known: l.names}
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
	if absent(err) || err == nil && systemIgnoresCase && m.isFolder() {
		if name, err = m.spell(name); err == nil {
			info, err = m.stat(name)
		}
	}
	if err != nil {
		return Location{}, err
	}
	if m.Ignores(name, info.IsDir()) {
		return Location{}, &missingError{name: name, ignored: true}
	}
	if !info.Mode().IsRegular() && !info.IsDir() {
		return Location{}, fmt.Errorf("%q is not an ordinary file", name)
	}
	return Location{Path: name, Mount: m, Folder: info.IsDir(), stamp: stampOf(info, now)}, nil
}

// Find returns where the highest mount that has a path has it.
func (s *Stack) Find(name string) (Location, error) { return onlyFile(s.FindAny(name)) }

// FindAny is Find for a file or a folder.
func (s *Stack) FindAny(name string) (Location, error) { return findIn(s.Mounts(), name) }

// FindBelow is Find among the mounts beneath one. With nil it is Find.
func (s *Stack) FindBelow(above *Mount, name string) (Location, error) {
	mounts := s.Mounts()
	if above != nil {
		mounts = mounts[:max(slices.Index(mounts, above), 0)]
	}
	return onlyFile(findIn(mounts, name))
}

func findIn(mounts []*Mount, name string) (Location, error) {
	missing := &missingError{name: name}
	for _, m := range slices.Backward(mounts) {
		location, err := m.FindAny(name)
		if !absent(err) {
			return location, err
		}
		near, ok := errors.AsType[*missingError](err)
		if ok && !missing.ignored && (near.ignored || len(near.folder) >= len(missing.folder) && !m.BuiltIn) {
			missing = near
		}
	}
	return Location{}, missing
}

// FindStem returns the file that a path without its extension names: in the
// highest mount that has any of the extensions, the first of them.
func (s *Stack) FindStem(stem string, extensions []string) (Location, error) {
	folder, key := path.Dir(stem), Key(path.Base(stem))
	for _, m := range slices.Backward(s.Mounts()) {
		spelled, err := m.spell(folder)
		var l *listing
		if err == nil {
			l, err = m.list(spelled)
		}
		for i := 0; err == nil && i < len(extensions); i++ {
			if l.byKey[key+extensions[i]] == nil {
				continue
			}
			if location, err := m.FindAny(stem + extensions[i]); !absent(err) && !location.Folder {
				return location, err
			}
		}
		if err != nil && !absent(err) {
			return Location{}, err
		}
	}
	return Location{}, fmt.Errorf("there is no file %q with any of the extensions %s: %w", stem, strings.Join(extensions, " "), fs.ErrNotExist)
}

// Empty reports whether the file has no bytes.
func (l Location) Empty() bool { return l.stamp.size == 0 }
