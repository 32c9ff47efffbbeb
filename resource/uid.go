package resource

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/resource/vfs"
)

const uidPrefix = "uid:"

// uidOf returns the id in a _uid entry, or "".
func uidOf(entry form.Value) string {
	if entry.Kind() != form.String {
		return ""
	}
	return strings.TrimPrefix(entry.Text(), uidPrefix)
}

// UID returns "uid:…" for a .resource or .scene file, which names that file
// wherever it moves. A file that has no _uid is given one.
func (s *Session) UID(path string) (string, error) {
	t, err := s.readText(path)
	if err != nil {
		return "", err
	}
	id := uidOf(t.form.Root().Get("_uid"))
	if id == "" {
		id = strings.ToLower(rand.Text())
		editor := t.form.Edit()
		editor.Insert(t.form.Root(), form.Field{Key: "_uid", Value: form.Quote(id)})
		err = s.rewrite(rewriting{old: t.source, text: editor.Bytes()})
	}
	return uidPrefix + id, err
}

// join is [vfs.Join] that also takes "uid:…" and, from a caller, a path of the
// operating system that leads into the project.
func (s *Session) join(from, spelled string) (string, error) {
	if id, ok := strings.CutPrefix(spelled, uidPrefix); ok {
		return s.findUID(id)
	}
	if from != "" {
		return vfs.Join(from, spelled)
	}
	local, err := s.files.Project.Local(spelled)
	if err != nil {
		return "", err
	}
	return vfs.Join("", local)
}

// target returns the path that an entry of a file names. A _uid beside a _file
// counts only if no file has that path.
func (s *Session) target(from string, entry form.Value) (string, error) {
	path, err := s.join(from, entry.Text())
	if id := uidBeside(entry); id != "" && !s.exists(s.candidatesOf(from, entry.Key(), path)[0], err) {
		if moved, err := s.findUID(id); err == nil {
			return moved, nil
		}
	}
	return path, err
}

func uidBeside(entry form.Value) string {
	if entry.Key() != "_file" {
		return ""
	}
	return uidOf(entry.Parent().Get("_uid"))
}

func (s *Session) exists(path string, err error) bool {
	if err == nil {
		_, err = s.files.Find(path)
		return !errors.Is(err, fs.ErrNotExist)
	}
	return false
}

// findUID searches every file only if the one that had the id no longer does.
func (s *Session) findUID(id string) (string, error) {
	s.mu.Lock()
	paths, searchedAt := s.uids[id], s.uidsAt
	s.mu.Unlock()
	lacks := func(path string) bool {
		t, err := s.readText("./" + path)
		return err != nil || uidOf(t.form.Root().Get("_uid")) != id
	}
	if paths = slices.DeleteFunc(slices.Clone(paths), lacks); len(paths) == 0 && !s.unchangedSince(searchedAt) {
		all, err := s.indexUIDs()
		if err != nil {
			return "", err
		}
		paths = all[id]
	}
	switch len(paths) {
	case 0:
		return "", fmt.Errorf("no file has the _uid %q: %w", id, fs.ErrNotExist)
	case 1:
		return paths[0], nil
	}
	return "", twinsError(id, paths)
}

func twinsError(id string, paths []string) error {
	return fmt.Errorf("the _uid %q is in more than one file: %s; remove it from the copies", id, strings.Join(paths, ", "))
}

// A searchTime is when a search of all files began and ended.
type searchTime struct {
	end     time.Time
	took    time.Duration
	changes uint64
}

// unchangedSince keeps many missing ids from causing as many searches of a large
// project: a slow search is trusted for ten times as long as it took.
func (s *Session) unchangedSince(last searchTime) bool {
	const slow = 20 * time.Millisecond
	return last.took > slow && last.changes == s.changes.Load() && time.Since(last.end) < 10*last.took
}

func (s *Session) indexUIDs() (map[string][]string, error) {
	start, changes := time.Now(), s.changes.Load()
	found, err := scan(s, nil, func(t text) ([2]string, bool) {
		id := uidOf(t.root().Get("_uid"))
		return [2]string{strings.Clone(id), t.path}, id != ""
	})
	all := map[string][]string{}
	for _, pair := range found {
		all[pair[0]] = append(all[pair[0]], pair[1])
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.uids, s.uidsAt = all, searchTime{time.Now(), time.Since(start), changes}
	return all, err
}
