package resource

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/tendon-engine/tendon/internal/class"
)

// saveBeneathMods saves a file that a mod supplies or patches. It loads the file
// as it is without mods, repeats the edits on that, and saves it.
func (s *Session) saveBeneathMods(f *file, force bool) error {
	if !s.Changed(f.value.(Resource)) {
		return nil
	}
	mod := fmt.Errorf("%w, %v", ErrReadOnly, f.content.sources[0].Mount)
	for _, own := range f.content.ownSources() {
		if own.Mount == s.files.Project && !force && !s.files.Holds(own.above, own.Version) {
			return ErrConflict
		}
	}
	unmodded := s.fork(slices.DeleteFunc(slices.Clone(s.files.Mounts()), s.files.IsAbove))
	if _, err := unmodded.files.Find(f.path); errors.Is(err, fs.ErrNotExist) || f.object.Class.Body != nil {
		return mod
	}
	plain, err := unmodded.loadFile(f.path, terms{})
	if err != nil {
		return err
	}
	var twins class.Copier
	for _, own := range plain.content.subs {
		twins.Substitute(own.object, own.object)
	}
	twins.Substitute(f.object, plain.object)
	pairs := []replay{{f.object, plain.object, f.content.values}}
	for _, live := range f.content.subs {
		i := slices.IndexFunc(plain.content.subs, func(other *sub) bool { return other.subName == live.subName && other.object.Class == live.object.Class })
		pair := replay{from: live.object, was: live.values}
		if i >= 0 {
			pair.to = plain.content.subs[i].object
			twins.Substitute(pair.from, pair.to)
		}
		pairs = append(pairs, pair)
	}
	twins.Copies = func(held class.Ref) bool { return baseOf(held).file == nil }
	for _, pair := range pairs {
		if err := pair.was.Replay(pair.from, pair.to, &twins); errors.Is(err, class.ErrNoCounterpart) {
			return fmt.Errorf("only the mod has what was edited: %w", mod)
		} else if err != nil {
			return err
		}
	}
	if err := unmodded.save(plain.object, plain, f.path, force); err != nil {
		return err
	}
	s.apply(s.prepareNow(f))
	return nil
}

// A replay repeats on one object the edits made to another since it was loaded.
type replay struct {
	from, to class.Ref
	was      class.Overlay
}
