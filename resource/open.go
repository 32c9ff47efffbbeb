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
	f, closed := s.trusted(s.entries[path]), s.closed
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
	return !slices.ContainsFunc(sources, func(source source) bool { return !s.files.Holds(source.above, source.Version) })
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
	if f := s.trusted(s.entries[path]); f != nil && f != stale {
		return f, nil, false
	}
	e := s.entries[path]
	if f := s.use(e); f != nil && l.updating {
		return f, nil, false
	} else if f != nil && f != stale {
		e.checkedAt = s.tick
		return f, f.content.sources, false
	}
	if e != nil {
		e.checkedAt = 0
	}
	s.claims[path], l.claimed = l, append(l.claimed, path)
	return nil, nil, true
}

func readSource(location vfs.Location) (source, error) {
	limit := int64(vfs.MaxFileSize)
	if isText(location.Path) {
		limit = form.MaxSize
	}
	data, version, err := location.Read(limit)
	return source{Version: version, data: data}, err
}

// readKey returns a file's bytes, from the load's terms if they have them.
func (l *load) readKey(key sourceKey) (source, error) {
	if known, ok := l.known[key]; ok {
		return known, nil
	}
	return l.session.readKey(key)
}

func (s *Session) readKey(key sourceKey) (source, error) {
	location, err := s.files.FindBelow(key.above, key.path)
	if err != nil {
		return source{}, err
	}
	found, err := readSource(location)
	found.above = key.above
	return found, err
}

// start reads a claimed file and makes its object.
func (l *load) start(location vfs.Location, via reference) opened {
	if err := checkExtension(location.Path); err != nil {
		return opened{err: err}
	}
	if !isText(location.Path) {
		return l.adoptDecoded(l.session.decodeAt(location, l.limit), location.Path, nil, via)
	}
	own, known := l.known[sourceKey{path: location.Path}]
	if !known {
		l.session.mu.Lock()
		own, known = l.session.handedOver[location.Path]
		l.session.mu.Unlock()
		known = known && location.Holds(own.Version)
	}
	if !known {
		var err error
		if own, err = readSource(location); err != nil {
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
