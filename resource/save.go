package resource

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// A SaveOption changes what a save may do.
type SaveOption int

// Force lets a save overwrite what something else wrote.
const Force SaveOption = 1

// Save writes a resource, and those kept inside it, to its file. It edits the
// text, so comments, order and spelling stay, and it writes nothing if nothing
// changed. The write is atomic and durable.
//
// Edits go into the project's own file. Under a mod, the mod's values are left
// out of it; over a read-only file, a new one extends that and holds the edits.
//
// If something else wrote the file since it was loaded or saved, the error
// wraps [ErrConflict].
func (s *Session) Save(r Resource, options ...SaveOption) error {
	f := fileOf(r)
	if f == nil || f.session != s {
		return errNoFile
	}
	return s.SaveAs(r, "./"+f.path, options...)
}

// SaveAs is [Session.Save] to a path, which becomes the resource's file. It
// makes missing folders. A file that the resource had before stays as it is.
//
// A file already at the path is a conflict, unless it is the resource's own or
// is just as this session saved it.
func (s *Session) SaveAs(r Resource, name string, options ...SaveOption) error {
	f := fileOf(r)
	target, err := s.join("", name)
	switch {
	case s.closed:
		err = ErrClosed
	case f != nil && f.session != s:
		err = errors.New("the resource belongs to another session; save a Duplicate of it")
	case err == nil:
		err = s.save(class.Of(r), f, target, slices.Contains(options, Force))
	}
	return inFile(cmp.Or(target, name), err)
}

func (s *Session) save(object class.Ref, f *file, target string, force bool) error {
	if !isText(target) {
		return fmt.Errorf("only .resource and .scene files can be saved, not %q", path.Ext(target))
	}
	destination, err := s.files.Destination(target)
	if err != nil {
		return err
	}
	target, exists := destination.Path, destination.Exists()
	own := f != nil && f.path == target
	expected := s.written[target]
	if own {
		expected = f.content.sources[0].Version
	}
	if own && s.files.IsAbove(expected.Mount) {
		return s.saveBeneathMods(f, force)
	}
	beneath := own && s.isBeneath(expected.Mount)
	intact := exists && expected != nil && destination.Holds(expected)
	if exists && !intact && !force {
		return ErrConflict
	}
	d, err := s.draft(object, f, target)
	if err != nil {
		return err
	}
	if beneath && object.Class.Body != nil && d.edited {
		return fmt.Errorf("%w, %v", ErrReadOnly, expected.Mount)
	}
	if beneath && !exists && !d.edited {
		return nil
	}
	version := expected
	if !own || !intact || d.edited {
		if version, err = destination.Write(d.text); version == nil {
			return err
		}
	}
	if f == nil {
		f = newFile(s, target, object)
	}
	s.adopt(f, d.content(source{Version: version, data: d.text}))
	f.saved = d.result
	if version != expected && object.Class.Body != nil { // its body is whatever the new text says
		s.apply(unchanged(f, f.path))
	} else if version != expected {
		s.updateExtenders(f)
	}
	return err
}

// adopt makes f the cached file for the content that was just written.
func (s *Session) adopt(f *file, c *content) {
	s.mu.Lock()
	defer s.mu.Unlock()
	own := c.sources[0]
	if s.problems.set(f.path, nil); f.path != own.Path && s.caches(f) {
		s.evict(f.path)
		f.stem = nil
	}
	f.path, f.content, s.written[own.Path] = own.Path, c, own.Version
	root := baseOf(f.object)
	root.file, root.keeper = f, nil
	for _, inside := range c.subs {
		if b := baseOf(inside.object); b.keeper == nil && b.file == nil {
			b.keeper = f
		}
	}
	s.forgetLookups()
	s.put(f)
}

// updateExtenders gives what was just saved in f to the loaded files that extend it.
func (s *Session) updateExtenders(f *file) {
	for _, user := range s.usersOf(f) {
		r, own := unchanged(user, f.path), f.content.sources[0]
		if r.known[own.key()].data != nil && s.problems.of(user.path) == nil {
			r.known[own.key()] = own
			s.apply(r)
		}
	}
}

func (s *Session) isBeneath(m *vfs.Mount) bool { return m != s.files.Project && !s.files.IsAbove(m) }

// Changed reports whether saving a resource would change its file's values;
// how the file is laid out does not count. A resource with no file has changed.
func (s *Session) Changed(r Resource) bool {
	f := fileOf(r)
	if f == nil || f.session != s {
		return true
	}
	if !isText(f.path) {
		return false
	}
	d, err := s.draft(f.object, f, f.path)
	return err != nil || d.edited
}

// FileChanged reports whether something else wrote or removed a resource's
// file since it was loaded or saved.
func (s *Session) FileChanged(r Resource) bool {
	f := fileOf(r)
	return f != nil && f.session == s && !s.holdsAll(f.content.ownSources())
}
