package vfs

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// A transaction first writes all new content into the journal folder, then a
// manifest, and from there on only renames. Removing the manifest commits it.
// Until then, renaming back undoes it, which needs no room on the disk.

const (
	journalFolder = toolsFolder + "/journal"
	manifestFile  = journalFolder + "/manifest.json"
	removedFile   = journalFolder + "/removed"
)

// A Transaction is a change to many files of the project.
type Transaction struct {
	Edits []Edit
	// From is a file or a folder to move to To after the edits, or to remove if
	// To is "". Both may be "".
	From, To string
	// Progress, if set, hears of each step, on the caller's goroutine.
	Progress func(done, total int)
}

// An Edit gives a file new content, provided that it still is the old version.
type Edit struct {
	Old  *Version
	Data []byte
}

// A manifest is all that is needed to undo a transaction.
type manifest struct {
	Files    []journalEntry
	From, To string
	Folders  []string // to be made, the deepest first
}

type journalEntry struct {
	Path string
	Sum  string // of the new content
}

func sumOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func journalName(index int, suffix string) string {
	return journalFolder + "/" + strconv.Itoa(index) + suffix
}

// Commit makes all of a change or none of it, across a crash too. It returns
// the new version of each edited file, at the path it had before any move.
func (s *Stack) Commit(t Transaction) (versions []*Version, err error) {
	m, err := s.writable()
	if err != nil {
		return nil, err
	}
	unlock, err := m.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := m.undo(); err != nil {
		return nil, err
	}
	if t.Progress == nil {
		t.Progress = func(int, int) {}
	}
	plan, err := m.stage(t)
	if err == nil {
		err = m.apply(t, plan)
	}
	if err != nil {
		return nil, errors.Join(err, m.undo())
	}
	for _, edit := range t.Edits {
		versions = append(versions, newVersion(Location{Path: edit.Old.Path, Mount: m}, edit.Data))
	}
	// It is committed. If tidying fails, the next transaction or session does it.
	if m.syncFolder(journalFolder) == nil {
		_ = m.removeJournal()
	}
	return versions, nil
}

func (m *Mount) stage(t Transaction) (*manifest, error) {
	plan := &manifest{Files: make([]journalEntry, len(t.Edits)), From: t.From, To: cmp.Or(t.To, removedFile)}
	for folder := path.Dir(t.To); !m.has(folder); folder = path.Dir(folder) {
		plan.Folders = append(plan.Folders, folder)
	}
	if err := m.makeFolder(journalFolder); err != nil {
		return nil, err
	}
	var writers errgroup.Group
	var staged atomic.Int64
	writers.SetLimit(16) // a disk makes many files durable almost as fast as one
	for i, edit := range t.Edits {
		writers.Go(func() error {
			defer staged.Add(1)
			d, err := m.destination(edit.Old.Path)
			if plan.Files[i] = (journalEntry{d.target, sumOf(edit.Data)}); err == nil {
				err = m.create(journalName(i, ".new"), edit.Data, d.old)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", edit.Old.Path, err)
			}
			return nil
		})
		t.Progress(int(staged.Load()), 2*len(t.Edits))
	}
	if err := writers.Wait(); err != nil {
		return nil, err
	}
	data, err := json.Marshal(plan)
	if err == nil {
		err = m.create(manifestFile+".new", data, nil)
	}
	if err == nil {
		err = m.rename(manifestFile+".new", manifestFile)
	}
	if err == nil {
		err = m.syncFolder(journalFolder)
	}
	return plan, err
}

func (m *Mount) has(name string) bool {
	_, err := m.root.Load().Lstat(name)
	return !absent(err)
}

func (m *Mount) apply(t Transaction, plan *manifest) error {
	touched := map[string]bool{}
	for i, file := range plan.Files {
		if location, err := m.Find(t.Edits[i].Old.Path); err != nil || !location.Holds(t.Edits[i].Old) {
			return fmt.Errorf("%s changed in the meantime", t.Edits[i].Old.Path)
		}
		if err := m.rename(file.Path, journalName(i, ".old")); err != nil {
			return err
		}
		if err := m.rename(journalName(i, ".new"), file.Path); err != nil {
			return err
		}
		touched[path.Dir(file.Path)] = true
		t.Progress(len(plan.Files)+i+1, 2*len(plan.Files))
	}
	if err := m.syncFolders(touched); err != nil {
		return err
	}
	if plan.From != "" {
		if err := m.move(plan.From, plan.To); err != nil {
			return err
		}
	}
	return step(func() error { return m.root.Load().Remove(manifestFile) })
}

func (m *Mount) syncFolders(folders map[string]bool) error {
	for folder := range folders {
		if err := m.syncFolder(folder); err != nil {
			return err
		}
	}
	return nil
}

// hasExactly is has for one spelling, also where the system ignores case.
func (m *Mount) hasExactly(name string) bool {
	if systemIgnoresCase {
		spelled, err := m.spell(name)
		return err == nil && path.Base(spelled) == path.Base(name)
	}
	return m.has(name)
}

func (m *Mount) move(from, to string) error {
	if m.hasExactly(to) {
		return fmt.Errorf("%s is in the way: %w", to, fs.ErrExist)
	}
	if err := m.makeFolder(path.Dir(to)); err != nil {
		return err
	}
	if err := m.rename(from, to); err != nil {
		return err
	}
	return m.syncFolders(map[string]bool{path.Dir(from): true, path.Dir(to): true})
}
