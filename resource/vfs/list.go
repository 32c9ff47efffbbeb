package vfs

import (
	"io/fs"
	"slices"
)

// toolsFolder holds what Tendon's tools keep about a project.
const toolsFolder = ".tendon"

// isPrivate reports whether a folder of this name holds no assets.
func isPrivate(name string) bool { return name == ".git" || name == toolsFolder }

// List returns the paths of the mount's files, sorted. A link to a folder is
// not followed.
func (m *Mount) List() (files []string, err error) {
	err = fs.WalkDir(m.files(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case absent(err):
			return nil
		case err != nil:
			return err
		case entry.IsDir() && isPrivate(entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular():
			files = append(files, name)
		case entry.Type()&fs.ModeSymlink != 0:
			if _, err := m.Find(name); err == nil {
				files = append(files, name)
			}
		}
		return nil
	})
	slices.Sort(files)
	return files, err
}

// List returns the paths of the files of all mounts, sorted, each once.
func (s *Stack) List() (files []string, err error) {
	for _, m := range s.Mounts() {
		own, err := m.List()
		if err != nil {
			return nil, err
		}
		files = append(files, own...)
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}
