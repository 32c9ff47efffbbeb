package resource

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// fork returns a session on some of the same mounts with an empty cache. It
// must not be closed.
func (s *Session) fork(mounts []*vfs.Mount) *Session {
	other := newSession(s.files.Project, mounts)
	other.EndTick() // so that a file is read once, however many name it
	return other
}

// loadAll loads every file that has a known format afresh, and returns the faults.
func (s *Session) loadAll(terms terms, progress Progress) (faults Errors, count int, err error) {
	files, err := s.Files()
	files = slices.DeleteFunc(files, func(path string) bool { return !hasFormat(path) })
	fresh, found := s.fork(s.files.Mounts()), make([]Errors, len(files))
	_ = inParallel(context.Background(), len(files), progress, func(i int) { // this context never ends
		f, err := fresh.loadFile(files[i], terms)
		if found[i] = faultsOf(err); err == nil {
			found[i] = f.content.warnings
		}
	})
	return slices.Concat(found...), len(files), err
}

// Check loads every file as it is on disk, and returns how many there are. Its
// error is an [Errors] with each problem once: files that do not load, a _uid
// that several files have, and references that only a _uid still finds.
func (s *Session) Check(progress ...Progress) (files int, err error) {
	faults, files, err := s.loadAll(terms{}, progressOf(progress))
	if err != nil {
		return files, err
	}
	for _, fault := range faults {
		fault.Chain = nil
	}
	type identity struct {
		id    string
		at    Position
		stale Errors
	}
	identities, err := scan(s, nil, func(t text) (identity, bool) {
		uid, stale := t.root().Get("_uid"), s.staleReferences(t)
		return identity{strings.Clone(uidOf(uid)), positionOf(t.path, uid), stale}, uid.Exists() || stale != nil
	})
	owners := map[string][]string{}
	for _, i := range identities {
		owners[i.id], faults = append(owners[i.id], i.at.Path), append(faults, i.stale...)
	}
	for _, i := range identities {
		if twins := owners[i.id]; i.id != "" && len(twins) > 1 {
			faults = append(faults, &Error{Position: i.at, Property: "_uid", Err: twinsError(i.id, twins)})
		}
	}
	if err != nil {
		return files, err
	}
	return files, faults.sorted()
}

func (s *Session) staleReferences(t text) (faults Errors) {
	for _, v := range pathsIn(t.root()) {
		if uidBeside(v) == "" {
			continue
		}
		spelled, _ := s.join(t.path, v.Text())
		if found, err := s.target(t.path, v); err == nil && found != spelled {
			faults = append(faults, &Error{Position: positionOf(t.path, v), Property: "_file", Err: fmt.Errorf("%s has moved to %s", v.Describe(), found)})
		}
	}
	return faults
}

// A renaming is a key, or a string, that spells a former name.
type renaming struct {
	at      form.Value
	isKey   bool
	present string
}

// Fix mends the project's files, and returns the paths of those it changed. It
// rewrites the references to files that were moved without [Session.Move],
// where the match is certain, and then the former names of properties, classes
// and options. Each of the two is all or nothing.
func (s *Session) Fix() (changed []string, err error) {
	for _, find := range []func() ([]rewriting, error){s.mendedReferences, s.presentNames} {
		rewritings, err := find()
		if err != nil {
			return changed, err
		}
		rewritings = slices.DeleteFunc(rewritings, func(r rewriting) bool { return r.old.Mount != s.files.Project })
		if len(rewritings) == 0 {
			continue
		}
		versions, err := s.commit(rewritings, move{}, nil)
		if err != nil {
			return changed, err
		}
		for i, r := range rewritings {
			s.adoptText(r, versions[i])
			changed = append(changed, r.old.Path)
		}
	}
	slices.Sort(changed)
	return slices.Compact(changed), nil
}

func (s *Session) presentNames() (rewritings []rewriting, err error) {
	type pending struct {
		source
		editor *form.Editor
		done   map[renaming]bool
	}
	var mu sync.Mutex
	files := map[string]*pending{}
	_, _, err = s.loadAll(terms{outdated: func(file source, r renaming) {
		mu.Lock()
		defer mu.Unlock()
		p := files[file.Path]
		if p == nil {
			p = &pending{file, mustParse(file.data).Edit(), map[renaming]bool{}}
			files[file.Path] = p
		}
		if !p.SameContent(file.Version) {
			return
		}
		if r.at = p.editor.Twin(r.at); p.done[r] {
			return
		}
		if p.done[r] = true; r.isKey {
			p.editor.Rename(r.at, r.present)
		} else {
			p.editor.ReplaceText(r.at, r.present)
		}
	}}, nil)
	for _, p := range files {
		// Two names of one property would become one key twice.
		if edited := (source{Version: p.Version, data: p.editor.Bytes()}); edited.parse().err == nil {
			rewritings = append(rewritings, rewriting{old: p.source, text: edited.data})
		}
	}
	return rewritings, err
}
