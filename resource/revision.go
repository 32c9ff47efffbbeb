package resource

import (
	"cmp"
	"errors"
	"io/fs"
)

// A revision is a reload that is ready to apply: whatever changed has been read
// and parsed, or decoded by its reader. Making one touches no object in use.
type revision struct {
	file      *file
	base      *content // what it was compared with
	mountings int
	path      string // differs from the file's if its stem now finds another
	cause     string // the first source that changed, or ""
	busy      bool   // a source is still being written
	terms
	held []*file // newly named files, loaded ahead
}

// prepare keeps the last bytes of a source that is empty, gone or still being written.
func (s *Session) prepare(f *file) *revision {
	s.mu.Lock()
	watcher := s.watcher
	s.mu.Unlock()
	return s.prepareUnless(f, func(path string) bool { return watcher != nil && watcher.Busy(path) })
}

// prepareNow is prepare for a change that is known to be complete.
func (s *Session) prepareNow(f *file) *revision {
	return s.prepareUnless(f, func(string) bool { return false })
}

func (s *Session) prepareUnless(f *file, busy func(path string) bool) *revision {
	s.mu.Lock()
	r := &revision{file: f, base: f.content, mountings: s.mountings, path: f.path}
	stem := f.stem
	s.mu.Unlock()
	r.known, r.limit = r.base.texts(), f.limit
	sources := r.base.sources
	if stem != nil {
		if found, err := s.resolve(*stem); err == nil && found.Path != r.path && !found.Empty() {
			r.path, r.cause, sources = found.Path, found.Path, nil
		}
	}
	for _, old := range sources {
		location, err := s.files.FindBelow(old.above, old.Path)
		switch {
		case busy(old.Path):
			r.busy = true
		case errors.Is(err, fs.ErrNotExist) || err == nil && (location.Empty() || location.Holds(old.Version)):
		default:
			r.cause = cmp.Or(r.cause, old.Path)
			if delete(r.known, old.key()); err == nil && isText(r.path) {
				s.readAhead(r, old.key())
			}
		}
	}
	if !isText(r.path) && r.limit == nil && !r.busy && (r.cause != "" || s.problems.of(r.path) != nil) {
		r.decoded = s.decode(r.path, r.limit)
	}
	return r
}

// readAhead parses a text, and loads the files of other formats that it names.
func (s *Session) readAhead(r *revision, key sourceKey) {
	source, err := s.readKey(key)
	if err != nil || len(source.data) == 0 {
		return
	}
	t := source.parse()
	source.parsed = t.form
	r.known[key] = source
	for _, v := range pathsIn(t.root()) {
		for _, target := range s.candidates(t.path, v) {
			if r.limit == nil && readerFor(target) != nil {
				if f, err := s.loadFile(target, terms{}); err == nil { // the reload will report an error
					r.held = append(r.held, f)
				}
			}
		}
	}
}

// texts returns the sources whose bytes were kept.
func (c *content) texts() map[sourceKey]source {
	texts := map[sourceKey]source{}
	for _, source := range c.sources {
		if source.data != nil {
			texts[source.key()] = source
		}
	}
	return texts
}

// unchanged returns a revision that reloads a file from the bytes it has.
func unchanged(f *file, cause string) *revision {
	return &revision{file: f, path: f.path, cause: cause, terms: terms{known: f.content.texts(), limit: f.limit}}
}
