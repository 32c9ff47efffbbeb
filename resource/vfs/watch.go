package vfs

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/fsnotify/fsnotify"
)

// A Watcher collects the changes in folder mounts, ignored files aside.
type Watcher struct {
	pending

	mu      sync.Mutex
	events  *fsnotify.Watcher // made for the first folder
	stopped sync.WaitGroup
	mounts  []*Mount
	folders map[string]bool // watched, by absolute path
}

// NewWatcher returns a watcher that has no mounts yet.
func NewWatcher() *Watcher { return &Watcher{pending: newPending(), folders: map[string]bool{}} }

// Add watches a mount, if it is a folder.
func (w *Watcher) Add(m *Mount) (err error) {
	if !m.isFolder() {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.events == nil {
		if w.events, err = fsnotify.NewWatcher(); err != nil {
			return err
		}
		w.stopped.Go(w.run)
	}
	w.mounts = append(w.mounts, m)
	_ = w.events.Add(filepath.Dir(m.dir)) // to see the folder replaced; it may not be readable
	m.rules.Clear()
	m.watched.Store(true)
	return w.addTree(m, ".")
}

// Remove stops watching a mount.
func (w *Watcher) Remove(m *Mount) {
	w.mu.Lock()
	defer w.mu.Unlock()
	m.watched.Store(false)
	w.mounts = slices.DeleteFunc(w.mounts, func(other *Mount) bool { return other == m })
	w.drop(func(folder string) bool {
		return !slices.ContainsFunc(w.mounts, func(other *Mount) bool {
			return under(folder, other.dir) || folder == filepath.Dir(other.dir)
		})
	})
}

// Close stops the watcher, and makes Next return.
func (w *Watcher) Close() (err error) {
	if w.events != nil {
		err = w.events.Close()
	}
	w.stopped.Wait()
	for _, m := range w.mounts {
		m.watched.Store(false)
	}
	close(w.closed)
	return err
}

func (w *Watcher) run() {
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
	w.mu.Lock()
	defer w.mu.Unlock()
	wasFolder := w.folders[event.Name]
	if wasFolder && event.Has(fsnotify.Remove|fsnotify.Rename) {
		w.drop(func(watched string) bool { return under(watched, event.Name) })
	} else if wasFolder && !event.Has(fsnotify.Create) {
		return
	}
	for _, m := range w.mounts {
		if name, err := filepath.Rel(m.dir, event.Name); err == nil && under(event.Name, m.dir) {
			w.handleIn(m, filepath.ToSlash(name), wasFolder, event.Has(fsnotify.Create))
		}
	}
}

func (w *Watcher) handleIn(m *Mount, name string, wasFolder, created bool) {
	if name == "." && created {
		m.reopen()
	}
	if path.Base(name) == ignoreFile {
		name, wasFolder = path.Dir(name), true
	}
	isFolder := false
	if wasFolder || created { // another folder may have the name by now
		info, err := m.root.Load().Lstat(name)
		isFolder = err == nil && info.IsDir()
	}
	if wasFolder || isFolder {
		m.rules.Clear()
	}
	if m.Ignores(name, wasFolder || isFolder) {
		return
	}
	var err error
	if isFolder {
		err = w.addTree(m, name)
	}
	w.note(Change{name, wasFolder || isFolder}, quietSpell, err)
}

// rescan starts afresh after events were lost.
func (w *Watcher) rescan(cause error) {
	if errors.Is(cause, fsnotify.ErrEventOverflow) {
		cause = nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, m := range w.mounts {
		m.rules.Clear()
		cause = errors.Join(cause, w.addTree(m, "."))
	}
	w.note(Change{".", true}, quietSpell, cause)
}

// addTree watches each folder before it is listed, so that no file slips by.
func (w *Watcher) addTree(m *Mount, top string) error {
	add := func(name string) error {
		folder := filepath.Join(m.dir, name)
		err := w.events.Add(folder)
		if err == nil {
			w.folders[folder] = true
		}
		return err
	}
	unwatchable := func(err error) bool { return absent(err) || errors.Is(err, fs.ErrPermission) }
	if err := add(top); err != nil && !unwatchable(err) {
		return err
	}
	err := m.walk(top, func(name string, entry fs.DirEntry) error {
		if !entry.IsDir() {
			return nil
		}
		if err := add(name); !unwatchable(err) {
			return err
		}
		return fs.SkipDir
	})
	if unwatchable(err) {
		return nil
	}
	return err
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
