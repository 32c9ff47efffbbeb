package vfs

import (
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"sync/atomic"
)

// MaxFileSize is the size of the largest file that is read whole.
const MaxFileSize = 512 << 20

var seed = maphash.MakeSeed()

// A Version identifies what a file held when it was read or written.
type Version struct {
	Path  string
	Mount *Mount
	sum   uint64
	stamp atomic.Pointer[stamp] // nil while only reading again can tell a change
}

// SameContent reports whether two versions have the same bytes.
func (v *Version) SameContent(other *Version) bool { return v.sum == other.sum }

// At returns the same content as a version of the file at another path.
func (v *Version) At(path string) *Version { return &Version{Path: path, Mount: v.Mount, sum: v.sum} }

func newVersion(l Location, data []byte) *Version {
	v := &Version{Path: l.Path, Mount: l.Mount, sum: maphash.Bytes(seed, data)}
	if !l.Mount.isFolder() || l.stamp.settled && l.stamp.changed != 0 {
		v.stamp.Store(new(l.stamp))
	}
	return v
}

// Read returns the file's bytes, if there are at most limit of them.
func (l Location) Read(limit int64) (data []byte, version *Version, err error) {
	tooLarge := func() error { return fmt.Errorf("%q is larger than the limit of %d MiB", l.Path, limit>>20) }
	if l.stamp.size > limit || l.stamp.size < 0 {
		return nil, nil, tooLarge()
	}
	file, err := l.open()
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	data = make([]byte, l.stamp.size+1)
	enough := len(data)
	if l.Mount.isFolder() { // there a short read is the end; an archive checks its sum only past it
		enough = max(enough-1, 1)
	}
	size, err := io.ReadAtLeast(file, data, enough)
	switch data = data[:size]; {
	case err == nil && int64(size) == l.stamp.size:
	case err == nil: // it grew since it was found
		rest, err := io.ReadAll(io.LimitReader(file, limit))
		if data = append(data, rest...); err != nil {
			return nil, nil, err
		} else if int64(len(data)) > limit {
			return nil, nil, tooLarge()
		}
	case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) || l.Mount.fixed && int64(size) < l.stamp.size:
		return nil, nil, fmt.Errorf("%s: %w", l.Path, err)
	}
	return data, newVersion(l, data), nil
}

// Holds reports whether the file is still that version. A rewrite with the
// same size and time counts as a change, and one with the same bytes does not.
func (l Location) Holds(v *Version) bool {
	if l.Mount != v.Mount || l.Path != v.Path {
		return false
	}
	if known := v.stamp.Load(); known != nil && *known == l.stamp {
		return true
	}
	_, now, err := l.Read(MaxFileSize)
	if err != nil || !now.SameContent(v) {
		return false
	}
	v.stamp.Store(now.stamp.Load())
	return true
}

// Holds reports whether the mounts beneath one, or all with nil, still give
// that version for its path.
func (s *Stack) Holds(above *Mount, v *Version) bool {
	if mounts := s.Mounts(); above == nil && v.Mount.fixed && len(mounts) > 0 && mounts[len(mounts)-1] == v.Mount {
		return true
	}
	location, err := s.FindBelow(above, v.Path)
	return err == nil && location.Holds(v)
}
