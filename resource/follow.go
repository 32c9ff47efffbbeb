package resource

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/resource/vfs"
)

// A move is the change of one file's or folder's path.
type move struct{ from, to string }

// where returns a path after the move.
func (m move) where(path string) string {
	if vfs.Within(path, m.from) {
		return m.to + strings.TrimPrefix(path, m.from)
	}
	return path
}

// FileMoved makes the resources loaded from a file, or from the files in a
// folder, follow them to where something else moved them. They stay the same
// objects, and loading their new paths gives them. No file is changed; see
// [Session.Retarget].
func (s *Session) FileMoved(from, to string) error {
	source, fromErr := s.join("", from)
	target, toErr := s.join("", to)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return err
	}
	s.followOutsideMove(move{source, target})
	return nil
}

// followOutsideMove is follow for files whose text still has the old paths.
func (s *Session) followOutsideMove(m move) {
	s.follow(m, func(file, named string) string {
		if m.where(file) == file {
			return named
		}
		nowNamed, _ := vfs.Join(m.where(file), vfs.Relative(file, named))
		return nowNamed
	})
}

// follow renames what is loaded. named returns the path that a file's text
// names now, given the one it named before.
func (s *Session) follow(m move, named func(file, before string) string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.loaded() {
		if !f.content.touches(m) {
			continue
		}
		was := f.path
		f.content = f.content.moved(m, func(before string) string { return named(was, before) })
		if now := m.where(was); now != was {
			if f.stem != nil {
				f.stem = &stem{vfs.Stem(now), f.stem.wanted}
			}
			if f.path = now; s.entries[was] == f.entry {
				delete(s.entries, was)
				s.evict(now)
				s.entries[now] = f.entry
			}
			s.problems.set(now, s.problems.of(was))
			s.problems.set(was, nil)
		}
		s.indexFile(f)
	}
	for path, version := range maps.Clone(s.written) {
		delete(s.written, path)
		s.written[m.where(path)] = version.At(m.where(path))
	}
	s.forgetLookups()
	s.changes.Add(1)
}

func (c *content) touches(m move) bool {
	return slices.ContainsFunc(c.sources, func(s source) bool { return vfs.Within(s.Path, m.from) }) ||
		slices.ContainsFunc(c.links, func(l link) bool { return vfs.Within(l.path, m.from) })
}

func (c *content) moved(m move, named func(before string) string) *content {
	next := *c
	next.sources, next.links, next.subs = slices.Clone(c.sources), slices.Clone(c.links), slices.Clone(c.subs)
	for i, old := range c.sources {
		next.sources[i].Version = old.At(m.where(old.Path))
	}
	for i, l := range c.links {
		next.links[i].path = named(l.path)
	}
	for i, s := range c.subs {
		next.subs[i] = new(*s)
		next.subs[i].path = m.where(s.path)
	}
	return &next
}

// FileDeleted makes the resources loaded from a file, or from the files in a
// folder, let go of them. Whatever holds one then keeps it inside its own file
// when it is saved, and a resource that extends one saves what it inherited.
func (s *Session) FileDeleted(fileOrFolder string) error {
	deleted, err := s.join("", fileOrFolder)
	if err != nil {
		return err
	}
	gone := func(s source) bool { return vfs.Within(s.Path, deleted) }
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.loaded() {
		switch {
		case gone(f.content.sources[0]):
			baseOf(f.object).file = nil
			s.evict(f.path)
			s.problems.set(f.path, nil)
		case isText(f.path) && slices.ContainsFunc(f.content.sources, gone):
			orphan := *f.content
			orphan.baseDeleted, f.content = true, &orphan
		}
	}
	s.forgetLookups()
	s.changes.Add(1)
	return nil
}
