package vfs

import (
	"errors"
	"io/fs"
	"path"
	"slices"
)

// walk visits what is under a folder and not ignored, each folder before it is
// listed. A link to a folder is not followed.
func (m *Mount) walk(folder string, visit func(name string, entry fs.DirEntry) error) error {
	entries, err := fs.ReadDir(m.files(), folder)
	if absent(err) {
		return nil
	}
	rules := m.rulesOf(folder)
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if err != nil || rules.ignore(name, entry.IsDir()) {
			continue
		}
		if err = visit(name, entry); err == nil && entry.IsDir() {
			err = m.walk(name, visit)
		} else if errors.Is(err, fs.SkipDir) {
			err = nil
		}
	}
	return err
}

// List returns the paths of the mount's files, sorted.
func (m *Mount) List() (files []string, err error) {
	err = m.walk(".", func(name string, entry fs.DirEntry) error {
		if entry.Type().IsRegular() {
			files = append(files, name)
		} else if entry.Type()&fs.ModeSymlink != 0 {
			if _, err := m.Find(name); err == nil {
				files = append(files, name)
			}
		}
		return nil
	})
	slices.Sort(files)
	return files, err
}

// List returns the paths of the files of all mounts but the built-in ones,
// sorted, each once.
func (s *Stack) List() (files []string, err error) {
	for _, m := range s.Mounts() {
		if m.BuiltIn {
			continue
		}
		own, err := m.List()
		if err != nil {
			return nil, err
		}
		files = append(files, own...)
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}
