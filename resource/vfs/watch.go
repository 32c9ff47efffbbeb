package vfs

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quietSpell is how long a path must rest before its change is reported. An
// editor's save is several events, with the file empty or gone in between.
const quietSpell = 20 * time.Millisecond

// A Change is a path that something wrote, made, moved or removed.
type Change struct {
	Path   string
	Folder bool // anything under the path may have changed
}

// A Watcher collects the changes in folder mounts.
type Watcher struct {
	events  *fsnotify.Watcher
	stopped chan struct{}
	waiting atomic.Bool // there is a change or a fault to take

	mu      sync.Mutex
	changes map[Change]time.Time
	fault   error

	treeMu  sync.Mutex
	mounts  []*Mount
	folders map[string]bool // watched, by absolute path
}

// NewWatcher starts a watcher that has no mounts yet.
func NewWatcher() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{events: events, stopped: make(chan struct{}), changes: map[Change]time.Time{}, folders: map[string]bool{}}
	go w.run()
	return w, nil
}

// Add watches a mount, if it is a folder.
func (w *Watcher) Add(m *Mount) error {
	if !m.isFolder() {
		return nil
	}
	w.treeMu.Lock()
	defer w.treeMu.Unlock()
	w.mounts = append(w.mounts, m)
	_ = w.events.Add(filepath.Dir(m.dir)) // to see the folder replaced; it may not be readable
	return w.addTree(m.dir)
}

// Remove stops watching a mount.
func (w *Watcher) Remove(m *Mount) {
	w.treeMu.Lock()
	defer w.treeMu.Unlock()
	w.mounts = slices.DeleteFunc(w.mounts, func(other *Mount) bool { return other == m })
	w.drop(func(folder string) bool {
		return !slices.ContainsFunc(w.mounts, func(other *Mount) bool { return under(folder, other.dir) })
	})
}

// Close stops the watcher and waits for its goroutine.
func (w *Watcher) Close() error {
	err := w.events.Close()
	<-w.stopped
	return err
}

// Take returns the changes that have come to rest, and any failure to watch.
// With nothing to report it takes no lock and allocates nothing.
func (w *Watcher) Take() (changes []Change, err error) {
	if !w.waiting.Load() {
		return nil, nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	now := time.Now()
	for change, last := range w.changes {
		if now.Sub(last) >= quietSpell {
			changes = append(changes, change)
			delete(w.changes, change)
		}
	}
	err, w.fault = w.fault, nil
	w.waiting.Store(len(w.changes) > 0)
	return changes, err
}

// Busy reports whether a file has changed and not yet come to rest.
func (w *Watcher) Busy(name string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, busy := w.changes[Change{Path: name}]
	return busy
}

func (w *Watcher) note(change Change, fault error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.changes[change], w.fault = time.Now(), errors.Join(w.fault, fault)
	w.waiting.Store(true)
}

func (w *Watcher) run() {
	defer close(w.stopped)
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			w.handle(event)
		case err, open := <-w.events.Errors:
			if !open {
				return
			}
			w.rescan(err)
		}
	}
}

func (w *Watcher) handle(event fsnotify.Event) {
	if strings.HasPrefix(filepath.Base(event.Name), temporaryPrefix) {
		return
	}
	w.treeMu.Lock()
	defer w.treeMu.Unlock()
	if !slices.ContainsFunc(w.mounts, func(m *Mount) bool { return under(event.Name, m.dir) }) {
		return
	}
	for _, m := range w.mounts {
		if event.Name == m.dir && event.Has(fsnotify.Create) {
			m.reopen()
		}
	}
	var err error
	folder := w.folders[event.Name]
	switch {
	case folder && event.Has(fsnotify.Remove|fsnotify.Rename):
		w.drop(func(watched string) bool { return under(watched, event.Name) })
		fallthrough // another folder may have the name by now
	case event.Has(fsnotify.Create):
		err = w.addTree(event.Name)
		folder = folder || w.folders[event.Name]
	case folder:
		return
	}
	for _, m := range w.mounts {
		if name, relErr := filepath.Rel(m.dir, event.Name); relErr == nil && under(event.Name, m.dir) {
			w.note(Change{filepath.ToSlash(name), folder}, err)
		}
	}
}

// rescan starts afresh after events were lost.
func (w *Watcher) rescan(cause error) {
	if errors.Is(cause, fsnotify.ErrEventOverflow) {
		cause = nil
	}
	w.treeMu.Lock()
	defer w.treeMu.Unlock()
	for _, m := range w.mounts {
		cause = errors.Join(cause, w.addTree(m.dir))
	}
	w.note(Change{".", true}, cause)
}

// addTree watches each folder before it lists it, so that no file slips by.
func (w *Watcher) addTree(top string) error {
	return filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err == nil && !entry.IsDir():
			return nil
		case err == nil && isPrivate(entry.Name()):
			return filepath.SkipDir
		case err == nil:
			if err = w.events.Add(name); err == nil {
				w.folders[name] = true
			}
		}
		if absent(err) || errors.Is(err, fs.ErrPermission) {
			return nil
		}
		return err
	})
}

func (w *Watcher) drop(unwanted func(folder string) bool) {
	for folder := range w.folders {
		if unwanted(folder) {
			_ = w.events.Remove(folder) // the system drops the watch of a removed folder itself
			delete(w.folders, folder)
		}
	}
}

func under(name, folder string) bool { return Within(filepath.ToSlash(name), filepath.ToSlash(folder)) }
