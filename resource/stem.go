package resource

import (
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// A stem is a path without its extension, and the type that was asked of it.
type stem struct {
	path   string
	wanted reflect.Type
}

// stemKey is the key under which the cache lists the files that a stem finds.
func stemKey(stem string) string { return vfs.Key(stem) + ".*" }

func hasFormat(path string) bool { return isText(path) || readerFor(path) != nil }

// textOnly is the type to ask of a stem that must find a .resource file.
type textOnly struct{ Base }

var textExtensions = []string{".resource", ".scene"}

// resolve finds the file for a stem. A .resource counts for a type that has
// formats of its own only if no mount has one of those, so that a mod's
// brute.resource is never taken for the picture "brute".
func (s *Session) resolve(stem stem) (vfs.Location, error) {
	var own []string
	for _, r := range allReaders() {
		if r.class == nil || r.class.Fits(stem.wanted) {
			own = append(own, r.extensions...)
		}
	}
	groups := [][]string{own, textExtensions[:1]}
	switch t := stem.wanted; {
	case t.Kind() == reflect.Pointer && class.For(t.Elem()).Body != nil:
		groups = [][]string{textExtensions[1:]}
	case t == reflect.TypeFor[Resource]() || t.Kind() == reflect.Interface && t.NumMethod() == 0:
		groups = [][]string{slices.Concat(textExtensions, own)}
	}
	for _, extensions := range groups {
		if found, err := s.files.FindStem(stem.path, extensions); !errors.Is(err, fs.ErrNotExist) {
			return found, err
		}
	}
	if _, err := s.files.FindAny(stem.path); err == nil || strings.Contains(stem.path[strings.LastIndexByte(stem.path, '/')+1:], ".") {
		return s.files.Find(stem.path) // it may be a format that nothing reads, or a slip
	}
	return s.files.FindStem(stem.path, slices.Concat(groups...))
}

// remember makes a file follow its stem from now on.
func (s *Session) remember(f *file, stem stem) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f.stem == nil {
		f.stem = &stem
	}
	if f.entry != nil {
		s.index(f.entry, stemKey(stem.path))
	}
}

// candidates returns the files that an entry may name, when its type is not
// known: its path, or for a stem the file that each kind of type would find.
func (s *Session) candidates(from string, entry form.Value) []string {
	path, err := s.target(from, entry)
	if err != nil {
		return nil
	}
	return s.candidatesOf(from, entry.Key(), path)
}

func (s *Session) candidatesOf(from, key, path string) (found []string) {
	if hasFormat(path) {
		return []string{path}
	}
	groups := map[string][][]string{"_extends": {{".resource"}}, "_scene": {{".scene"}}}[key]
	if groups == nil {
		groups = [][]string{{".resource"}, {".scene"}}
		for _, r := range allReaders() {
			groups = append(groups, r.extensions)
		}
	}
	for _, extensions := range groups {
		if location, err := s.files.FindStem(path, extensions); err == nil {
			found = append(found, location.Path)
		}
	}
	if len(found) > 1 { // brute.resource's "brute" is far more likely its picture than itself
		return slices.DeleteFunc(found, func(other string) bool { return other == from })
	}
	if found == nil {
		return []string{path}
	}
	return found
}
