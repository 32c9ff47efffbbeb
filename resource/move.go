package resource

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// Move moves a file or a folder of the project, and does all that this takes:
// it rewrites the paths in every file that refers to it and in the moved files
// themselves, and loaded resources follow with their unsaved edits. Only path
// text changes, so the files' classes need not be known.
//
// It makes missing folders and never overwrites. It is all or nothing, across a
// crash too. It refuses, and lists the files, if one that may need a change
// cannot be rewritten.
func (s *Session) Move(from, to string, progress ...Progress) error {
	m, err := s.planMove(from, to)
	if err != nil {
		return inFile(from, err)
	}
	report, read := progressOf(progress), 0
	rewritings, err := s.rewritingsFor(m, func(done, total int) {
		read = total
		report.report(done, total)
	})
	if err != nil {
		return fmt.Errorf("cannot move %s, because these files may need their paths rewritten:\n%w", m.from, err)
	}
	outdated := s.outdatedTexts(m)
	versions, err := s.commit(rewritings, m, func(done, total int) { report.report(read+done, read+total) })
	if err != nil {
		return inFile(m.from, err)
	}
	for i, r := range rewritings {
		s.adoptText(r, versions[i])
	}
	s.mu.Lock()
	for f, text := range outdated {
		f.content = f.content.withText(0, source{Version: f.content.sources[0].Version, data: text}, nil)
	}
	s.mu.Unlock()
	s.follow(m, func(_, before string) string { return m.where(before) })
	return nil
}

func (s *Session) commit(rewritings []rewriting, m move, progress Progress) ([]*vfs.Version, error) {
	t := vfs.Transaction{From: m.from, To: m.to, Progress: progress}
	for _, r := range rewritings {
		t.Edits = append(t.Edits, vfs.Edit{Old: r.old.Version, Data: r.text})
	}
	return s.files.Commit(t)
}

// own finds a file or a folder that the project's folder supplies.
func (s *Session) own(spelled string) (vfs.Location, error) {
	if s.closed {
		return vfs.Location{}, ErrClosed
	}
	name, err := s.join("", spelled)
	if err != nil {
		return vfs.Location{}, err
	}
	location, err := s.files.FindAny(name)
	if err == nil && location.Folder && location.Mount != s.files.Project {
		if below, err := s.files.Project.FindAny(name); err == nil && below.Folder {
			location = below
		}
	}
	switch {
	case err != nil:
	case name == ".":
		err = errors.New("that is the project itself")
	case location.Mount != s.files.Project:
		err = fmt.Errorf("%w, %v", ErrReadOnly, location.Mount)
	}
	return location, err
}

func (s *Session) planMove(from, to string) (move, error) {
	source, err := s.own(from)
	if err != nil {
		return move{}, err
	}
	m := move{from: source.Path}
	if m.to, err = s.join("", to); err != nil {
		return m, err
	}
	switch other, err := s.files.FindAny(m.to); {
	case m.to == m.from || err == nil && other.Path != m.from && (other.Path == m.to || strings.EqualFold(other.Path, m.to)):
		return m, fmt.Errorf("%s is in the way: %w", other.Path, fs.ErrExist)
	case s.files.Project.Ignores(m.to, source.Folder):
		return m, fmt.Errorf("%s is ignored, so it would no longer load", m.to)
	case vfs.Within(m.to, m.from):
		return m, errors.New("it cannot move into itself")
	case !source.Folder && (isText(m.from) != isText(m.to) || readerFor(m.from) != readerFor(m.to)):
		return m, fmt.Errorf("it would no longer load with the extension %q", path.Ext(m.to))
	}
	return m, nil
}

// rewritingsFor reads every file of the project, and returns the edits that a
// move needs, or an error for each file that it cannot edit.
func (s *Session) rewritingsFor(m move, progress Progress) ([]rewriting, error) {
	files, err := s.files.Project.List()
	if err != nil {
		return nil, err
	}
	spelling := s.speller(files)
	outcomes := scanPaths(files, s.files.OnlyProject(), progress, func(t text) (moveOutcome, bool) { return s.afterMove(m, t, spelling) })
	faults := s.readersBrokenBy(m)
	var rewritings []rewriting
	for _, o := range outcomes {
		faults, rewritings = append(faults, faultsOf(o.err)...), append(rewritings, o.rewriting)
	}
	return rewritings, faults.sorted()
}

// A moveOutcome is a file's text after a move, or why it cannot be rewritten.
type moveOutcome struct {
	rewriting
	err error
}

// afterMove reports false for a file that the move leaves as it is.
func (s *Session) afterMove(m move, t text, spelling func(string) string) (o moveOutcome, touched bool) {
	now := m.where(t.path)
	if t.err != nil {
		return moveOutcome{err: t.err}, path.Dir(now) != path.Dir(t.path) || t.mayName(m.from)
	}
	editor := t.form.Edit()
	retarget(editor, t.root(), t.path, now, func(entry form.Value, named string) string {
		if !hasFormat(named) {
			moved, err := s.stemAfter(m, t.path, entry, named)
			o.err = cmp.Or(o.err, err)
			return moved
		}
		if actual := spelling(named); vfs.Within(actual, m.from) {
			return m.where(actual)
		}
		return m.where(named)
	})
	if editor.Changed() {
		o.rewriting = rewriting{old: t.source, text: editor.Bytes()}
	}
	return o, editor.Changed() || o.err != nil
}

// outdatedTexts returns, after a move, the text of each loaded file that
// something else has written since. A forced save starts from that text.
func (s *Session) outdatedTexts(m move) map[*file][]byte {
	s.mu.Lock()
	files := s.loaded()
	s.mu.Unlock()
	texts := map[*file][]byte{}
	for _, f := range files {
		if own := f.content.sources[0]; own.data != nil && f.content.touches(m) && !s.files.Holds(nil, own.Version) {
			if o, _ := s.afterMove(m, own.parse(), s.spelling); o.text != nil {
				texts[f] = o.text
			}
		}
	}
	return texts
}

// stemAfter returns what a path without an extension must become. That is again
// a stem, unless another file would answer to it.
func (s *Session) stemAfter(m move, file string, entry form.Value, named string) (string, error) {
	candidates := s.candidatesOf(file, entry.Key(), named)
	if !slices.ContainsFunc(candidates, func(c string) bool { return m.where(c) != c }) {
		return named, nil
	}
	now := m.where(candidates[0])
	if !hasFormat(now) {
		return now, nil
	}
	if slices.ContainsFunc(candidates, func(c string) bool { return vfs.Stem(m.where(c)) != vfs.Stem(now) }) {
		err := fmt.Errorf("%s may mean %s; give it its extension", entry.Describe(), strings.Join(candidates, " or "))
		return named, &Error{Position: positionOf(file, entry), Property: entry.Key(), Err: err}
	}
	rival := func(c string) bool {
		return hasFormat(c) && c != m.from && readerFor(c) == readerFor(now) && !isText(c)
	}
	if slices.ContainsFunc(s.candidatesOf(file, entry.Key(), vfs.Stem(now)), rival) {
		return now, nil
	}
	return vfs.Stem(now), nil
}

// readersBrokenBy returns a fault for each loaded file of another format that
// names a file which the move would take from its side.
func (s *Session) readersBrokenBy(m move) (faults Errors) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.loaded() {
		name := f.path
		if isText(name) {
			continue
		}
		parted := func(other source) bool {
			return vfs.Relative(name, other.Path) != vfs.Relative(m.where(name), m.where(other.Path))
		}
		if i := slices.IndexFunc(f.content.sources[1:], parted); i >= 0 {
			faults = append(faults, faultsOf(inFile(name, fmt.Errorf("it names %s in a format that cannot be rewritten", f.content.sources[1+i].Path)))...)
		}
	}
	return faults
}

// Delete removes a file or a folder of the project, wholly or not at all, and
// then does what [Session.FileDeleted] does. Files that refer to it are left as
// they are; [Session.Referrers] names them.
func (s *Session) Delete(fileOrFolder string) error {
	location, err := s.own(fileOrFolder)
	if err == nil {
		_, err = s.commit(nil, move{from: location.Path}, nil)
	}
	if err != nil {
		return inFile(fileOrFolder, err)
	}
	return s.FileDeleted(location.Path)
}
