package resource

import (
	"fmt"
	"reflect"

	"github.com/tendon-engine/tendon/internal/class"
)

// Load returns the resource in a file, with everything it refers to. It returns
// the same object for one file, however the path is spelled, while anything
// holds that object. T may be the file's class, a class that it embeds, or an
// interface.
//
// If something else wrote the file, an unwatched session returns a new object,
// and a watched one updates the old object in [Session.Poll].
//
// A path without an extension finds a file by T, and its object follows a mod
// that has the file in another format. Wherever a path goes,
// "uid:" and a file's _uid may stand instead. For a file
// that comes from a stranger, pass a [Limit].
//
// A setter must not load a file that is part of the load that called it.
func Load[T Resource](s *Session, path string, limit ...Limit) (T, error) {
	s.mu.Lock()
	e := s.entries[path]
	if e == nil {
		e = s.spellings[stem{path, reflect.TypeFor[T]()}]
	}
	f := s.trusted(e)
	s.mu.Unlock()
	var zero T
	if f == nil || len(limit) > 0 {
		var err error
		if f, err = s.load(stem{path, reflect.TypeFor[T]()}, limit); err != nil {
			return zero, err
		}
	}
	if r, ok := f.value.(T); ok {
		return r, nil
	}
	if r, ok := as[T](f.object); ok {
		return r, nil
	}
	return zero, inFile(path, fmt.Errorf("the file holds %s, not %s", f.object.Class.Indefinite(), class.Indefinite(reflect.TypeFor[T]())))
}

func (s *Session) load(asked stem, limits []Limit) (f *file, err error) {
	s.mu.Lock()
	err, ticking, changes := s.failures[asked], s.tick > 0 && len(limits) == 0, s.changes.Load()
	s.mu.Unlock()
	if err != nil {
		return nil, err
	}
	f, err = s.loadSpelled(asked, limits)
	if err != nil && !ticking {
		return f, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case changes != s.changes.Load(): // the outcome may be out of date
	case err != nil:
		s.failures[asked] = err
	case f.path != asked.path:
		s.spellings[asked] = f.entry
	}
	return f, err
}

func (s *Session) loadSpelled(asked stem, limits []Limit) (*file, error) {
	var terms terms
	if len(limits) > 1 {
		panic("resource.Load takes one Limit at most")
	} else if len(limits) == 1 {
		terms.limit = new(limits[0])
	}
	path, err := s.join("", asked.path)
	if err != nil {
		return nil, inFile(asked.path, err)
	}
	if hasFormat(path) {
		return s.loadFile(path, terms)
	}
	found, err := s.resolve(stem{path, asked.wanted})
	if err != nil {
		return nil, inFile(asked.path, err)
	}
	f, err := s.loadFile(found.Path, terms)
	if err == nil {
		s.remember(f, stem{path, asked.wanted})
	}
	return f, err
}

func (s *Session) loadFile(path string, terms terms) (f *file, err error) {
	err = s.run(terms, func(l *load) {
		if !l.admits(path) {
			return
		}
		if f, err = l.open(path, reference{}); err != nil {
			l.fault(Position{Path: path}, "", reference{}, err)
		}
	})
	return f, err
}

// terms is what the caller of a load adds to it.
type terms struct {
	known    map[sourceKey]source // bytes to use without reading
	updating bool                 // it updates objects in place, so it takes cached files as they are
	decoded  *decoded             // for the file being reloaded, if its reader has run
	limit    *Limit
	outdated func(source, renaming) // hears of former names
}

// A load is one attempt to read a file and all that it reaches. It claims each
// file that it reads, and puts them in the cache together or not at all.
//
// When it needs a file that another load has claimed, the older of the two
// waits. The younger gives up its claims first and starts again, so files that
// refer to each other cannot deadlock.
type load struct {
	terms
	session *Session
	ticket  uint64
	changes uint64        // the session's count when it began
	done    chan struct{} // closed when its claims are released; made by the first to wait
	claimed []string
	yielded chan struct{} // set when it must start again, once that is closed

	opened  map[string]opened
	jobs    []*job
	queue   []*job // opened, but put off
	depth   int    // jobs being filled
	bodies  int    // of those, the ones whose class has a body
	checks  []func()
	commits []func()
	faults  Errors
}

// opened is the outcome for one path. job is nil for a file from the cache.
type opened struct {
	file *file
	job  *job
	err  error
}

// run repeats start, and all that it leads to, until no other load is in the way.
func (s *Session) run(terms terms, start func(*load)) error {
	ticket := s.tickets.Add(1)
	changes := s.changes.Load()
	for {
		l := &load{session: s, ticket: ticket, changes: changes, terms: terms, opened: map[string]opened{}}
		if l.attempt(start); l.yielded == nil {
			return l.result()
		}
		defer l.withdraw()
		<-l.yielded
	}
}

func (l *load) attempt(start func(*load)) {
	succeeded := false
	defer func() { l.release(succeeded) }() // also when a constructor or a setter panics
	start(l)
	for i := 0; i < len(l.queue) && !l.full(); i++ {
		l.queue[i].fill()
	}
	for i := 0; i < len(l.checks) && !l.full(); i++ {
		l.checks[i]()
	}
	if succeeded = l.faults == nil && l.yielded == nil; succeeded {
		for _, commit := range l.commits {
			commit()
		}
	}
}

func (l *load) release(succeeded bool) {
	s := l.session
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, j := range l.jobs {
		if own := j.content.sources[0]; succeeded {
			j.publish()
		} else if l.yielded != nil && own.data != nil && j.previous == nil {
			s.handedOver[own.Path] = own
		}
	}
	for _, path := range l.claimed {
		if s.claims[path] == l {
			delete(s.claims, path)
		}
	}
	if l.done != nil {
		close(l.done)
	}
}

// publish makes what a job read its file's content. It needs the lock.
func (j *job) publish() {
	s := j.load.session
	if j.file.content == j.content {
		return
	}
	for i := range j.content.sources {
		j.content.sources[i].parsed = nil
	}
	switch j.file.content = j.content; {
	case s.closed:
	case j.previous == nil:
		if s.put(j.file); j.content.warnings != nil {
			s.problems.warn(j.file.path, j.content.warnings)
		}
	default:
		if path := j.content.sources[0].Path; path != j.file.path {
			s.rename(j.file, path)
		}
		s.indexFile(j.file)
	}
	if s.watcher != nil && j.previous == nil && j.load.changes != s.changes.Load() { // its change may have been passed over
		s.watcher.Recheck(j.file.path)
	}
}

// withdraw takes back the bytes that a load which gave way left for others.
func (l *load) withdraw() {
	l.session.mu.Lock()
	defer l.session.mu.Unlock()
	for _, path := range l.claimed {
		delete(l.session.handedOver, path)
	}
}

// caches reports whether f is the file that loading its path gives. It needs the lock.
func (s *Session) caches(f *file) bool {
	e := s.entries[f.path]
	return e != nil && e.file.Value() == f
}

func (l *load) result() error { return l.faults.sorted() }

const maxFaults = 1000

// full reports whether there is no use in going on.
func (l *load) full() bool { return len(l.faults) > maxFaults || l.yielded != nil }

func (l *load) fault(at Position, property string, via reference, err error) {
	if l.full() {
		return
	}
	if len(l.faults) == maxFaults {
		err = fmt.Errorf("stopped after %d errors", maxFaults)
	}
	l.faults = append(l.faults, &Error{Position: at, Property: property, Chain: via.chain(), Err: err})
}
