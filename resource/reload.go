package resource

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// A Reload tells that a loaded file was brought up to date.
type Reload struct {
	Path string
	// Cause is the file that changed: Path itself, or one it is built from.
	Cause string
}

// apply reloads a file, if anything changed or it is broken, and reports the outcome.
func (s *Session) apply(r *revision) {
	f, was := r.file, r.file.path
	if broken := s.problems.of(was) != nil; r.cause == "" && !broken || r.busy && (broken || !isText(was)) || baseOf(f.object).file != f {
		return
	}
	if err := s.reload(r, update.merge); err != nil {
		s.problems.set(f.path, err)
		return
	}
	s.Reloaded.Emit(Reload{f.path, cmp.Or(r.cause, f.path)})
	if vfs.Key(f.path) != vfs.Key(was) {
		s.updateHolders(f)
	}
	s.updateIncluders(f)
}

// updateIncluders rebuilds the files that are built from f.
func (s *Session) updateIncluders(f *file) {
	for _, user := range s.usersOf(f) {
		if s.problems.of(user.path) != nil {
			s.apply(s.prepare(user))
		} else if slices.Contains(user.content.includes, f) {
			s.apply(unchanged(user, f.path))
		}
	}
}

// updateHolders gives their own file back to those that named f with its
// extension, now that it has followed its stem to another.
func (s *Session) updateHolders(f *file) {
	var holders []*file
	s.mu.Lock()
	for _, h := range s.loaded() {
		if slices.ContainsFunc(h.content.links, func(l link) bool { return l.target == f.object && !l.byStem }) {
			holders = append(holders, h)
		}
	}
	s.mu.Unlock()
	for _, h := range holders {
		s.apply(unchanged(h, f.path))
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
func (s *Session) reload(r *revision, apply func(update) (bool, error)) error {
	f, was := r.file, r.file.path
	var updates []update
	r.updating = true
	err := s.run(r.terms, func(l *load) {
		if o := l.reopen(f, r.path); o.job != nil {
			l.commits = append(l.commits, func() { updates = o.job.updates })
		}
	})
	if err != nil {
		return err
	}
	if was != f.path {
		s.problems.set(was, nil)
	}
	s.problems.warn(f.path, f.content.warnings)
	class.Revision.Add(1)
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

// reopen begins the job that reads a loaded file again, from path.
func (l *load) reopen(f *file, path string) opened {
	if !l.admits(path) {
		return opened{}
	}
	if !isText(path) {
		if l.decoded == nil {
			l.decoded = l.session.decode(path, l.limit)
		}
		return l.adoptDecoded(l.decoded, path, f, reference{})
	}
	own, err := l.readKey(sourceKey{path: path})
	if err != nil {
		l.fault(Position{Path: path}, "", reference{}, err)
		return opened{}
	}
	return l.begin(own, f, reference{})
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
	if err := s.reload(&revision{file: f, path: f.path, terms: terms{limit: f.limit}}, update.revert); err != nil {
		return err
	}
	if !f.content.sources[0].SameContent(old) {
		s.updateIncluders(f)
	}
	return nil
}
