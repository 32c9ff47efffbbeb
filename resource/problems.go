package resource

import (
	"errors"
	"maps"
	"slices"
	"sync"
)

// problems holds the errors of the loaded files that no longer load.
type problems struct {
	mu         sync.Mutex
	byPath     map[string]error
	sorted     []error
	unreported []string
	watching   error // a failure to watch, not yet reported
}

// Problems returns the errors of the loaded files that no longer load, in the
// order of their paths. Those files' objects have their last good values. A
// scene that overrides a node which is gone does load, but is listed too. It
// returns the same slice, which the caller must not change, until they change.
func (s *Session) Problems() []error {
	p := &s.problems
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.sorted == nil && len(p.byPath) > 0 {
		for _, path := range slices.Sorted(maps.Keys(p.byPath)) {
			p.sorted = append(p.sorted, p.byPath[path])
		}
	}
	return p.sorted
}

// A warning is a problem of a file that did load.
type warning struct{ Errors }

func (p *problems) warn(path string, faults Errors) {
	if faults == nil {
		p.set(path, nil)
	} else {
		p.set(path, warning{faults})
	}
}

// of returns why a file does not load, or nil.
func (p *problems) of(path string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, loads := errors.AsType[warning](p.byPath[path]); loads {
		return nil
	}
	return p.byPath[path]
}

func (p *problems) paths() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Collect(maps.Keys(p.byPath))
}

// set records why a file does not load, or with nil that it does.
func (p *problems) set(path string, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch old := p.byPath[path]; {
	case err == nil && old != nil:
		delete(p.byPath, path)
	case err != nil && (old == nil || old.Error() != err.Error()):
		if p.byPath == nil {
			p.byPath = map[string]error{}
		}
		p.byPath[path], p.unreported = err, append(p.unreported, path)
	default:
		return
	}
	p.sorted = nil
}

func (p *problems) failedToWatch(err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.watching = errors.Join(p.watching, err)
}

// takeNew returns the errors that it has not returned before.
func (p *problems) takeNew() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.watching == nil && p.unreported == nil {
		return nil
	}
	all := []error{p.watching}
	slices.Sort(p.unreported)
	for _, path := range slices.Compact(p.unreported) {
		all = append(all, p.byPath[path])
	}
	p.watching, p.unreported = nil, nil
	return errors.Join(all...)
}
