package vfs

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/git-pkgs/gitignore"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	ignoreFile    = ".tendonignore"
	maxIgnoreSize = 1 << 20
	// toolsFolder holds what Tendon's tools keep about a project.
	toolsFolder = ".tendon"
)

// isLitter reports whether a file or a folder of this name is never an asset.
func isLitter(name string) bool {
	switch name {
	case ".git", toolsFolder, ignoreFile, "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini":
		return true
	}
	return strings.HasPrefix(name, "._") || strings.HasPrefix(name, temporaryPrefix)
}

// rules are the ignore patterns that hold in one folder. They never change.
type rules struct {
	parent  *rules
	folder  string
	own     []byte
	stamp   stamp
	matcher *gitignore.Matcher // nil if there are no patterns
}

func (r *rules) ignore(name string, isFolder bool) bool {
	for part := range strings.SplitSeq(name, "/") {
		if isLitter(part) {
			return true
		}
	}
	return r.matcher != nil && r.matcher.MatchPath(name, isFolder)
}

// Ignores reports whether the mount's ignore files hide a path.
func (m *Mount) Ignores(name string, isFolder bool) bool {
	return name != "." && m.rulesOf(path.Dir(name)).ignore(name, isFolder)
}

func (m *Mount) rulesOf(folder string) *rules {
	var old *rules
	if cached, ok := m.rules.Load(folder); ok {
		if old = cached.(*rules); m.fixed || m.watched.Load() {
			return old
		}
	}
	var parent *rules
	if folder != "." {
		parent = m.rulesOf(path.Dir(folder))
	}
	own, stamp := m.readIgnoreFile(path.Join(folder, ignoreFile), old)
	if old != nil && old.parent == parent && bytes.Equal(old.own, own) && old.stamp == stamp {
		return old
	}
	r := &rules{parent: parent, folder: folder, own: own, stamp: stamp}
	if own != nil {
		r.matcher = gitignore.New("")
		r.addTo(r.matcher)
	} else if parent != nil {
		r.matcher = parent.matcher
	}
	m.rules.Store(folder, r)
	return r
}

func (r *rules) addTo(matcher *gitignore.Matcher) {
	if r.parent == nil {
		matcher.AddPatterns(r.own, "")
		return
	}
	r.parent.addTo(matcher)
	matcher.AddPatterns(r.own, r.folder)
}

// readIgnoreFile returns nil for a file that is missing or, as with git, unreadable.
func (m *Mount) readIgnoreFile(name string, old *rules) ([]byte, stamp) {
	var info fs.FileInfo
	var err error
	if m.isFolder() { // one call, where the root would make one for each folder on the way
		info, err = os.Lstat(filepath.Join(m.dir, name))
	} else {
		info, err = m.stat(name)
	}
	if err != nil || !info.Mode().IsRegular() {
		return nil, stamp{}
	}
	now := stampOf(info, time.Now())
	if old != nil && now.settled && old.stamp == now {
		return old.own, now
	}
	data, _, _ := Location{Path: name, Mount: m, stamp: now}.Read(maxIgnoreSize)
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, now
}
