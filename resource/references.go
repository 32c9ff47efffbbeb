package resource

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// spelling returns a path as its file spells it, or as it is if there is no such file.
func (s *Session) spelling(path string) string {
	if location, err := s.files.Find(path); err == nil {
		return location.Path
	}
	return path
}

// speller returns a function like spelling for many paths, given a sorted list
// of files that exist.
func (s *Session) speller(files []string) func(string) string {
	return func(path string) string {
		if _, exact := slices.BinarySearch(files, path); exact {
			return path
		}
		return s.spelling(path)
	}
}

// References lists the files that a file refers to, by their paths from the
// root, each once. It reads the text and loads nothing, so it needs no classes.
// A file that is missing is listed too.
func (s *Session) References(file string) ([]string, error) {
	if path, err := s.join("", file); err != nil || !isText(path) {
		if err == nil {
			_, err = s.files.Find(path)
		}
		return nil, inFile(file, err)
	}
	t, err := s.readText(file)
	return s.referencesOf(t, s.spelling), err
}

func (s *Session) referencesOf(t text, spelling func(string) string) (paths []string) {
	seen := map[string]bool{}
	for _, v := range pathsIn(t.root()) {
		targets := s.candidates(t.path, v)
		if targets == nil {
			targets = []string{v.Text()}
		}
		for _, target := range targets {
			if target = spelling(target); !seen[target] {
				seen[target], paths = true, append(paths, target)
			}
		}
	}
	return paths
}

// Referrers lists the other files that refer to a file, or to anything in a
// folder. It reads every .resource and .scene file, and counts one that does
// not parse if its text has the name.
func (s *Session) Referrers(fileOrFolder string, progress ...Progress) ([]string, error) {
	wanted, err := s.join("", fileOrFolder)
	if err != nil {
		return nil, inFile(fileOrFolder, err)
	}
	if location, err := s.files.FindAny(wanted); err == nil {
		wanted = location.Path
	}
	files, err := s.Files()
	spelling := s.speller(files)
	return scanPaths(files, &s.files, progressOf(progress), func(t text) (string, bool) {
		inside := func(path string) bool { return vfs.Within(path, wanted) }
		return t.path, !inside(t.path) && (t.mayName(wanted) || slices.ContainsFunc(s.referencesOf(t, spelling), inside))
	}), err
}

// mayName reports whether a file that could not be parsed may refer to a path.
func (t text) mayName(name string) bool {
	if t.err == nil || t.Version == nil {
		return t.err != nil && !errors.Is(t.err, fs.ErrNotExist)
	}
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	return strings.Contains(vfs.Key(string(bytes.ReplaceAll(t.data, []byte{0}, nil))), vfs.Key(stem))
}

// Retarget rewrites the paths by which a file refers to others, and nothing
// else in it. where returns each file's present path, given the one it had. If
// the file itself has moved, from is where it was; otherwise from is "".
//
// [Session.Move] does this for every file. Retarget is for files that something
// else moved; see also [Session.FileMoved].
func (s *Session) Retarget(file, from string, where func(path string) string) error {
	t, err := s.readText(file)
	if err != nil {
		return err
	}
	if from, err = vfs.Join("", cmp.Or(from, t.path)); err != nil {
		return inFile(file, err)
	}
	if !s.exists(from, nil) {
		s.followOutsideMove(move{from, t.path})
	}
	editor := t.form.Edit()
	redirects := retarget(editor, t.root(), from, t.path, func(_ form.Value, was string) string {
		spelled := s.spelling(was)
		now, joinErr := vfs.Join("", where(spelled))
		if err = cmp.Or(err, joinErr); now == spelled {
			return was
		}
		return now
	})
	if err != nil || !editor.Changed() {
		return inFile(file, err)
	}
	return s.rewrite(rewriting{old: t.source, text: editor.Bytes(), redirects: redirects})
}

// A rewriting is an edit of a file's text that leaves its values as they are.
type rewriting struct {
	old       source
	text      []byte
	redirects []redirect
}

func (s *Session) rewrite(r rewriting) error {
	if r.old.Mount != s.files.Project {
		return inFile(r.old.Path, ErrReadOnly)
	}
	destination, err := s.files.Destination(r.old.Path)
	if err != nil {
		return inFile(r.old.Path, err)
	}
	version, err := destination.Write(r.text)
	if version != nil {
		s.adoptText(r, version)
	}
	return inFile(r.old.Path, err)
}

// adoptText tells the loaded files about a rewriting, so that it does not count
// as a write by something else. One that swapped a reference for another file
// that exists does count: the values differ.
func (s *Session) adoptText(r rewriting, version *vfs.Version) {
	swapped := slices.ContainsFunc(r.redirects, func(d redirect) bool {
		return d.was != d.now && s.exists(d.was, nil) && s.exists(d.now, nil)
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forgetLookups()
	s.changes.Add(1)
	for _, e := range s.users[vfs.Key(r.old.Path)] {
		f := e.file.Value()
		if f == nil || swapped {
			continue
		}
		for i, old := range f.content.sources {
			if old.Path == r.old.Path && old.Mount == r.old.Mount && old.SameContent(r.old.Version) {
				f.content = f.content.withText(i, source{Version: version, data: r.text, above: old.above}, r.redirects)
			}
		}
	}
}

// withText returns the content with the text of one source replaced.
func (c *content) withText(index int, now source, redirects []redirect) *content {
	next := *c
	next.sources, next.links = slices.Clone(c.sources), slices.Clone(c.links)
	if next.sources[index].data == nil { // a reader opened it
		now.data = nil
	} else if index == 0 {
		next.uid = strings.Clone(uidOf(now.parse().root().Get("_uid")))
	}
	next.sources[index] = now
	targets := map[string]string{}
	for _, d := range redirects {
		named, _ := vfs.Join(now.Path, d.spelled)
		targets[vfs.Key(named)] = d.now
	}
	for i, l := range next.links {
		next.links[i].path = cmp.Or(targets[vfs.Key(l.path)], l.path)
	}
	return &next
}
