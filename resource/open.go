package resource

import (
	"slices"

	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// open returns the file for a path, from the cache or by reading it. The file
// is nil, without an error, if it has faults or the load must start again.
func (l *load) open(path string, via reference) (*file, error) {
	o := l.outcome(path, via)
	return o.file, o.err
}

func (l *load) outcome(path string, via reference) opened {
	o, seen := l.opened[path]
	if !seen && !l.full() {
		o = l.find(path, via)
		l.opened[path] = o
	}
	return o
}

func (l *load) find(path string, via reference) opened {
	s := l.session
	s.mu.Lock()
	f, closed := s.trusted(path), s.closed
	s.mu.Unlock()
	switch {
	case closed:
		return opened{err: ErrClosed}
	case f != nil:
		return opened{file: f}
	}
	location, err := s.files.Find(path)
	switch {
	case err != nil:
		return opened{err: err}
	case location.Path != path:
		return l.outcome(location.Path, via)
	}
	for stale := (*file)(nil); ; {
		cached, sources, claimed := l.claim(path, stale)
		switch {
		case claimed:
			return l.start(location, via)
		case cached == nil:
			return opened{}
		case sources == nil || location.Holds(sources[0].Version) && s.holdsAll(sources[1:]):
			return opened{file: cached}
		}
		stale = cached
		if location, err = s.files.Find(path); err != nil {
			return opened{err: err}
		}
	}
}

func (s *Session) holdsAll(sources []source) bool {
	return !slices.ContainsFunc(sources, func(source source) bool { return !s.files.Holds(source.Version) })
}

// claim reserves a path for this load, unless the cache has a file for it other
// than stale. With such a file it returns the sources that are due for a check.
func (l *load) claim(path string, stale *file) (cached *file, sources []source, claimed bool) {
	s := l.session
	s.mu.Lock()
	defer s.mu.Unlock()
	for other := s.claims[path]; other != nil; other = s.claims[path] {
		if other.done == nil {
			other.done = make(chan struct{})
		}
		if len(l.claimed) > 0 && other.ticket < l.ticket {
			l.yielded = other.done
			return nil, nil, false
		}
		s.mu.Unlock()
		<-other.done
		s.mu.Lock()
	}
	if f := s.trusted(path); f != nil && f != stale {
		return f, nil, false
	}
	e := s.entries[path]
	if f := s.use(e); f != nil && f != stale {
		e.checkedAt = s.tick
		return f, f.content.sources, false
	}
	if e != nil {
		e.checkedAt = 0
	}
	s.claims[path], l.claimed = l, append(l.claimed, path)
	return nil, nil, true
}

// read returns a file's bytes.
func (l *load) read(location vfs.Location) (source, error) {
	if known, ok := l.known[location.Path]; ok {
		return known, nil
	}
	return readSource(location)
}

func readSource(location vfs.Location) (source, error) {
	limit := int64(vfs.MaxFileSize)
	if isText(location.Path) {
		limit = form.MaxSize
	}
	data, version, err := location.Read(limit)
	return source{version, data}, err
}

// readPath is read for a file that is a part of another, and is not cached itself.
func (l *load) readPath(path string) (source, error) {
	if known, ok := l.known[path]; ok {
		return known, nil
	}
	location, err := l.session.files.Find(path)
	if err != nil {
		return source{}, err
	}
	return l.read(location)
}

// start reads a claimed file and makes its object.
func (l *load) start(location vfs.Location, via reference) opened {
	if err := checkExtension(location.Path); err != nil {
		return opened{err: err}
	}
	l.session.mu.Lock()
	own, handed := l.session.handedOver[location.Path]
	l.session.mu.Unlock()
	if !handed || !location.Holds(own.Version) {
		var err error
		if own, err = l.read(location); err != nil {
			return opened{err: err}
		}
	}
	return l.begin(own, nil, via)
}

// A reference is the place in one file that led to another.
type reference struct {
	layer *layer // nil for the file that was asked for
	at    form.Value
}

// chain returns the references that lead here. Of a long chain it keeps the end.
func (r reference) chain() (steps []Position) {
	const longest = 64
	for ; r.layer != nil && len(steps) < longest; r = r.layer.via {
		steps = append(steps, positionOf(r.layer.path, r.at))
	}
	slices.Reverse(steps)
	return steps
}
