package resource

import (
	"errors"
	"slices"
	"time"
	"weak"

	"github.com/tendon-engine/tendon/resource/vfs"
)

// pollBudget is how long Poll goes on starting reloads.
const pollBudget = 3 * time.Millisecond

// Watch starts to follow changes in the session's folders. Files that change
// are read and decoded on a goroutine of the session's, and [Session.Poll]
// applies them. A second call does nothing.
func (s *Session) Watch() error {
	if s.closed {
		return ErrClosed
	}
	if s.watcher != nil {
		return nil
	}
	watcher := vfs.NewWatcher()
	for _, m := range s.files.Mounts() {
		if err := watcher.Add(m); err != nil {
			return errors.Join(err, watcher.Close())
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watcher, s.unwatched, s.ready = watcher, len(s.entries) > 0, map[*file]*revision{}
	s.changes.Add(1)
	s.background.Go(func() { s.prepareChanges(watcher) })
	return nil
}

func (s *Session) prepareChanges(watcher *vfs.Watcher) {
	for changes, err := watcher.Next(); changes != nil; changes, err = watcher.Next() {
		s.problems.failedToWatch(err)
		for _, f := range s.affected(changes) {
			r := s.prepare(f)
			s.mu.Lock()
			if s.ready[f] == nil {
				s.queue = append(s.queue, f)
			}
			s.ready[f] = r
			closed := s.closed
			s.mu.Unlock()
			if closed {
				return
			}
		}
	}
}

// Poll applies the changes to watched files. Only what differs between a file's
// old and new text is set, through the setters, so whatever else the game did
// to an object stays. Call it every tick: after a few milliseconds it leaves
// the rest for the next call.
//
// A file that does not load changes nothing. Poll returns its error once, and
// [Session.Problems] has it until the file is mended. A file that is empty or
// gone keeps its last values. With nothing to do, Poll allocates nothing.
func (s *Session) Poll() error {
	if s.unwatched { // files may have changed between their load and Watch
		s.unwatched = false
		s.refreshAll()
	}
	var start time.Time
	for r := s.nextReady(); r != nil; r = s.nextReady() {
		if start.IsZero() {
			start = time.Now()
		}
		if r.base != r.file.content || r.mountings != s.mountings {
			s.watcher.Recheck(r.file.path)
		} else {
			s.apply(r)
		}
		if time.Since(start) > pollBudget {
			break
		}
	}
	return s.problems.takeNew()
}

func (s *Session) nextReady() *revision {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) == 0 || s.closed {
		s.queue = nil
		return nil
	}
	r := s.ready[s.queue[0]]
	delete(s.ready, r.file)
	s.queue[0], s.queue = nil, s.queue[1:]
	return r
}

// refreshAll brings every loaded file up to date now.
func (s *Session) refreshAll() {
	for _, f := range s.affected([]vfs.Change{{Path: ".", Folder: true}}) {
		s.apply(s.prepareNow(f))
	}
}

// affected returns the loaded files that changes may touch, and the broken
// ones, which any change may mend.
func (s *Session) affected(changes []vfs.Change) (files []*file) {
	var keys, folders []string
	for _, change := range changes {
		keys = append(keys, vfs.Key(change.Path), stemKey(vfs.Stem(change.Path)))
		if change.Folder {
			folders = append(folders, vfs.Key(change.Path))
		}
	}
	seen := map[*file]bool{nil: true}
	for _, e := range s.entriesUsing(keys, folders) {
		if f := e.Value(); !seen[f] {
			seen[f], files = true, append(files, f)
		}
	}
	return files
}

func (s *Session) entriesUsing(keys, folders []string) (found []weak.Pointer[file]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forgetLookups()
	s.changes.Add(1)
	add := func(users ...*entry) {
		for _, e := range users {
			found = append(found, e.file)
		}
	}
	for _, key := range keys {
		add(s.users[key]...)
	}
	if folders != nil {
		for key, users := range s.users {
			if slices.ContainsFunc(folders, func(folder string) bool { return vfs.Within(key, folder) }) {
				add(users...)
			}
		}
	}
	for _, path := range s.problems.paths() {
		if e := s.entries[path]; e != nil && e.file.Value() != nil {
			add(e)
		} else {
			s.problems.set(path, nil)
		}
	}
	return found
}
