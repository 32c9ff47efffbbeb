package vfs

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// Recover undoes a transaction that a crash left half made. If another process
// is in the middle of one, it waits for that to end.
func (s *Stack) Recover() error {
	m, err := s.writable()
	if err != nil || !m.has(journalFolder) {
		return nil // what cannot be written was never changed
	}
	unlock, err := m.lock()
	if err == nil {
		defer unlock()
		err = m.undo()
	}
	if err != nil {
		return fmt.Errorf("cannot undo the unfinished change in %s: %w", filepath.Join(m.dir, journalFolder), err)
	}
	return nil
}

// lock keeps other processes' transactions out until unlock, or until this
// process ends.
func (m *Mount) lock() (unlock func(), err error) {
	lock := flock.New(m.dir, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" { // which cannot lock a folder
		lock = flock.New(filepath.Join(os.TempDir(), "tendon-"+sumOf([]byte(m.dir))+".lock"))
	}
	return func() { _ = lock.Close() }, lock.Lock()
}

// undo puts back what an uncommitted transaction changed. It can be run again
// if it is interrupted. A file that someone has edited since keeps their edit.
func (m *Mount) undo() error {
	data, err := m.root.Load().ReadFile(manifestFile)
	if absent(err) {
		return m.removeJournal()
	}
	var plan manifest
	if err == nil {
		err = json.Unmarshal(data, &plan)
	}
	if err == nil && plan.From != "" && m.hasExactly(plan.To) && !m.hasExactly(plan.From) {
		err = m.move(plan.To, plan.From)
	}
	if err != nil {
		return err
	}
	for _, folder := range plan.Folders {
		_ = m.root.Load().Remove(folder) // it stays if anything else is in it
	}
	touched := map[string]bool{}
	for i, file := range plan.Files {
		present, err := m.root.Load().ReadFile(file.Path)
		if !m.has(journalName(i, ".old")) || err == nil && sumOf(present) != file.Sum {
			continue
		}
		if err := m.makeFolder(path.Dir(file.Path)); err != nil {
			return err
		}
		if err := m.rename(journalName(i, ".old"), file.Path); err != nil {
			return err
		}
		touched[path.Dir(file.Path)] = true
	}
	if err := m.syncFolders(touched); err != nil {
		return err
	}
	if err := step(func() error { return m.root.Load().Remove(manifestFile) }); err != nil {
		return err
	}
	return m.removeJournal()
}

func (m *Mount) removeJournal() error {
	var err error
	if m.has(journalFolder) {
		err = step(func() error { return m.root.Load().RemoveAll(journalFolder) })
	}
	_ = m.root.Load().Remove(toolsFolder) // it stays if anything else is in it
	return err
}
