package vfs

import (
	"errors"
	"sync"
	"time"
)

// quietSpell is how long a path must rest before its change is reported. An
// editor's save is several events, with the file empty or gone in between.
const quietSpell = 20 * time.Millisecond

// A Change is a path that something wrote, made, moved or removed.
type Change struct {
	Path   string
	Folder bool // anything under the path may have changed
}

// pending holds changes until they have come to rest.
type pending struct {
	mu     sync.Mutex
	due    map[Change]time.Time
	fault  error
	noted  chan struct{}
	closed chan struct{}
}

func newPending() pending {
	return pending{due: map[Change]time.Time{}, noted: make(chan struct{}, 1), closed: make(chan struct{})}
}

func (p *pending) note(change Change, wait time.Duration, fault error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if due := time.Now().Add(wait); due.After(p.due[change]) {
		p.due[change] = due
	}
	p.fault = errors.Join(p.fault, fault)
	select {
	case p.noted <- struct{}{}:
	default:
	}
}

// Recheck makes Next report a file again.
func (p *pending) Recheck(name string) { p.note(Change{Path: name}, 0, nil) }

// Busy reports whether a file has changed and not yet come to rest.
func (p *pending) Busy(name string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, busy := p.due[Change{Path: name}]
	return busy
}

// Next waits for changes that have come to rest, and returns them with any
// failure to watch. It returns none once the watcher is closed.
func (p *pending) Next() ([]Change, error) {
	for {
		changes, wait, err := p.take()
		if len(changes) > 0 {
			return changes, err
		}
		noted, rested := p.noted, (<-chan time.Time)(nil)
		if wait > 0 { // a flood of events need not wake it
			noted, rested = nil, time.After(wait)
		}
		select {
		case <-noted:
		case <-rested:
		case <-p.closed:
			return nil, nil
		}
	}
}

// take also returns how long until the next change is due, or 0 if there is none.
func (p *pending) take() (changes []Change, wait time.Duration, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	for change, due := range p.due {
		if left := due.Sub(now); left <= 0 {
			changes = append(changes, change)
			delete(p.due, change)
		} else if wait == 0 || left < wait {
			wait = left
		}
	}
	if len(changes) > 0 {
		err, p.fault = p.fault, nil
	}
	return changes, wait, err
}
