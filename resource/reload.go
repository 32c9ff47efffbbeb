package resource

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// A Reload tells that a loaded file was brought up to date.
type Reload struct {
	Path string
	// Cause is the file that changed: Path itself, or one it is built from.
	Cause string
}

var everything = []vfs.Change{{Path: ".", Folder: true}}

// Watch starts to follow changes in the session's folders, which
// [Session.Poll] then applies. A second call does nothing.
func (s *Session) Watch() error {
	if s.closed {
		return ErrClosed
	}
	if s.watcher != nil {
		return nil
	}
	watcher, err := vfs.NewWatcher()
	if err != nil {
		return err
	}
	for _, m := range s.files.Mounts() {
		if err := watcher.Add(m); err != nil {
			return errors.Join(err, watcher.Close())
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watcher, s.recheck = watcher, slices.Clone(everything)
	s.changes.Add(1)
	return nil
}

// Poll applies the changes to watched files that have come to rest. Only what
// differs between a file's old and new text is set, through the setters, so
// whatever else the game did to an object stays.
//
// A file that does not load changes nothing. Poll returns its error once, and
// [Session.Problems] has it until the file is mended. A file that is empty or
// gone keeps its last values. With nothing to do, Poll allocates nothing.
func (s *Session) Poll() (err error) {
	if s.watcher != nil {
		var changes []vfs.Change
		changes, err = s.watcher.Take()
		s.mu.Lock()
		changes, s.recheck = append(changes, s.recheck...), nil
		s.mu.Unlock()
		if len(changes) > 0 {
			s.refresh(changes)
		}
	}
	if len(s.unreported) == 0 {
		return err
	}
	slices.Sort(s.unreported)
	for _, path := range slices.Compact(s.unreported) {
		err = errors.Join(err, s.broken[path])
	}
	s.unreported = nil
	return err
}

// Problems returns the errors of the loaded files that no longer load, in the
// order of their paths. Those files' objects have their last good values. It
// returns the same slice, which the caller must not change, until they change.
func (s *Session) Problems() []error {
	if s.problems == nil && len(s.broken) > 0 {
		for _, path := range slices.Sorted(maps.Keys(s.broken)) {
			s.problems = append(s.problems, s.broken[path])
		}
	}
	return s.problems
}

// setProblem records why a file does not load, or with nil that it does.
func (s *Session) setProblem(path string, err error) {
	switch old := s.broken[path]; {
	case err == nil && old != nil:
		delete(s.broken, path)
	case err != nil && (old == nil || old.Error() != err.Error()):
		s.broken[path], s.unreported = err, append(s.unreported, path)
	default:
		return
	}
	s.problems = nil
}

// affected returns the loaded files that changes may touch, and the broken
// ones, which any change may mend.
func (s *Session) affected(changes []vfs.Change) []*file {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forgetLookups()
	s.changes.Add(1)
	found := map[*file]bool{}
	for path := range s.broken {
		if e := s.entries[path]; e != nil && e.file.Value() != nil {
			found[e.file.Value()] = true
		} else {
			s.setProblem(path, nil)
		}
	}
	add := func(users []*entry) {
		for _, e := range users {
			found[e.file.Value()] = true
		}
	}
	var folders []string
	for _, change := range changes {
		if add(s.users[vfs.Key(change.Path)]); change.Folder {
			folders = append(folders, vfs.Key(change.Path))
		}
	}
	if folders != nil {
		for key, users := range s.users {
			if slices.ContainsFunc(folders, func(folder string) bool { return vfs.Within(key, folder) }) {
				add(users)
			}
		}
	}
	delete(found, nil)
	return slices.SortedFunc(maps.Keys(found), func(a, b *file) int { return strings.Compare(a.path, b.path) })
}

func (s *Session) refresh(changes []vfs.Change) {
	for _, f := range s.affected(changes) {
		known, cause := s.survey(f)
		if _, broken := s.broken[f.path]; cause != "" || broken {
			s.update(f, known, cause)
		}
	}
}

// survey returns the bytes to reload a file from, and the first of its sources
// that changed. A source that is empty, gone or still being written keeps its
// last bytes.
func (s *Session) survey(f *file) (known map[string]source, cause string) {
	known = f.content.texts()
	for _, old := range f.content.sources {
		if s.watcher != nil && s.watcher.Busy(old.Path) {
			if _, broken := s.broken[f.path]; broken {
				return nil, ""
			}
			continue
		}
		location, err := s.files.Find(old.Path)
		if errors.Is(err, fs.ErrNotExist) || err == nil && (location.Empty() || location.Holds(old.Version)) {
			continue
		}
		if delete(known, old.Path); cause == "" {
			cause = old.Path
		}
	}
	return known, cause
}

// texts returns the sources whose bytes were kept, by path.
func (c *content) texts() map[string]source {
	texts := map[string]source{}
	for _, source := range c.sources {
		if source.data != nil {
			texts[source.Path] = source
		}
	}
	return texts
}

// update reloads a file and reports the outcome. It does nothing without known.
func (s *Session) update(f *file, known map[string]source, cause string) {
	if known == nil {
		return
	}
	if err := s.reload(f, known, update.merge); err != nil {
		s.setProblem(f.path, err)
		return
	}
	s.Reloaded.Emit(Reload{f.path, cmp.Or(cause, f.path)})
	s.updateIncluders(f)
}

// updateIncluders rebuilds the files that are built from f.
func (s *Session) updateIncluders(f *file) {
	for _, user := range s.usersOf(f) {
		if _, broken := s.broken[user.path]; broken {
			known, _ := s.survey(user)
			s.update(user, known, f.path)
		} else if slices.Contains(user.content.includes, f) {
			s.update(user, user.content.texts(), f.path)
		}
	}
}

// usersOf returns the other loaded files that may be made from f.
func (s *Session) usersOf(f *file) (users []*file) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.users[vfs.Key(f.path)] {
		if user := e.file.Value(); user != nil && user != f {
			users = append(users, user)
		}
	}
	return users
}

// reload reads a file again and, if all of it loads, applies it to the objects
// that are in use.
func (s *Session) reload(f *file, known map[string]source, apply func(update) (bool, error)) error {
	var updates []update
	err := s.run(terms{known: known, limit: f.limit}, func(l *load) {
		if !l.admits(f.path) {
			return
		}
		own, err := l.readPath(f.path)
		if err != nil {
			l.fault(Position{Path: f.path}, "", reference{}, err)
			return
		}
		l.opened[f.path] = opened{file: f}
		if o := l.begin(own, f, reference{}); o.job != nil {
			l.commits = append(l.commits, func() { updates = o.job.updates })
		}
	})
	if err != nil {
		return err
	}
	s.setProblem(f.path, nil)
	var changed []class.Ref
	for _, u := range updates {
		wrote, refusal := true, error(nil)
		if u.replacement.Class != nil {
			u.object.Replace(u.replacement)
		} else {
			wrote, refusal = apply(u)
		}
		if err = errors.Join(err, inFile(f.path, refusal)); wrote || u.object.Class.Body != nil {
			changed = append(changed, u.object)
		}
	}
	for _, object := range changed {
		baseOf(object).Changed.Emit()
	}
	return err
}

func (u update) merge() (bool, error) { return u.now.Reload(u.object, u.was) }

func (u update) revert() (bool, error) { return u.now.Revert(u.object) }

// Revert reads a resource's file again into the same object, and into the
// resources kept inside it. Every property gets the file's value. If the file
// does not load, nothing changes.
func (s *Session) Revert(r Resource) error {
	f := fileOf(r)
	if f == nil || f.session != s {
		return errNoFile
	}
	old := f.content.sources[0].Version
	if err := s.reload(f, nil, update.revert); err != nil {
		return err
	}
	if !f.content.sources[0].SameContent(old) {
		s.updateIncluders(f)
	}
	return nil
}
