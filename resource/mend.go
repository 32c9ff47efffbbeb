package resource

import (
	"path"
	"strings"

	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// A mender finds the files that something moved behind the engine's back.
type mender struct {
	session  *Session
	byName   map[string][]string // files by the vfs.Key of their last part
	inUse    map[string]bool     // named by a path that works
	cameFrom map[string]string   // for a file that was found, where references expected it
}

// A stray is a file with references whose paths lead nowhere.
type stray struct {
	text
	working []string
	broken  []form.Value
}

func (s *Session) mendedReferences() (rewritings []rewriting, err error) {
	files, err := s.Files()
	if err != nil {
		return nil, err
	}
	m := mender{s, map[string][]string{}, map[string]bool{}, map[string]string{}}
	for _, file := range files {
		key := vfs.Key(path.Base(file))
		m.byName[key] = append(m.byName[key], file)
	}
	strays := scanPaths(files, &s.files, nil, m.sort)
	for _, file := range strays {
		for _, target := range file.working {
			m.inUse[target] = true
		}
	}
	for _, file := range strays {
		for _, v := range file.broken {
			if expected, err := vfs.Join(file.path, v.Text()); err == nil {
				m.cameFrom[m.match(file.path, v)] = expected
			}
		}
	}
	for _, file := range strays {
		if r, ok := m.mend(file); ok {
			rewritings = append(rewritings, r)
		}
	}
	return rewritings, nil
}

func (m *mender) sort(t text) (stray, bool) {
	var file stray
	for _, v := range pathsIn(t.root()) {
		if strings.HasPrefix(v.Text(), uidPrefix) {
			continue
		}
		target, err := vfs.Join(t.path, v.Text())
		if found := m.session.candidatesOf(t.path, v.Key(), target); m.session.exists(found[0], err) {
			for _, target := range found {
				file.working = append(file.working, strings.Clone(m.session.spelling(target)))
			}
		} else {
			file.text, file.broken = t, append(file.broken, v)
		}
	}
	return file, file.working != nil || file.broken != nil
}

// match returns the file that a broken reference must mean, or "". That is the
// one with the reference's _uid. Without a _uid it is the only file of that
// name, provided that nothing else uses it or that its folder has the same name too.
func (m *mender) match(file string, v form.Value) string {
	if id := uidBeside(v); id != "" {
		found, _ := m.session.findUID(id)
		return found
	}
	folder, name := path.Split(strings.ReplaceAll(v.Text(), `\`, "/"))
	candidates := m.byName[vfs.Key(name)]
	if len(candidates) != 1 || candidates[0] == file {
		return ""
	}
	if only := candidates[0]; !m.inUse[only] || folder != "" && path.Base(folder) == path.Base(path.Dir(only)) {
		return only
	}
	return ""
}

func (m *mender) mend(file stray) (rewriting, bool) {
	if file.broken == nil {
		return rewriting{}, false
	}
	r, editor := rewriting{old: file.source}, file.form.Edit()
	for _, v := range file.broken {
		target := m.match(file.path, v)
		if from, moved := m.cameFrom[file.path]; moved && uidBeside(v) == "" {
			if before, err := vfs.Join(from, v.Text()); m.session.exists(before, err) {
				target = m.session.spelling(before)
			}
		}
		if target != "" {
			editor.ReplaceText(v, respelled(v.Text(), file.path, target))
			r.redirects = append(r.redirects, redirect{v.Text(), target, target})
		}
	}
	r.text = editor.Bytes()
	return r, editor.Changed()
}
