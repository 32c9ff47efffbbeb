package resource

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/internal/names"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// A layer is one file's text within a job. It is the host of its own decoder.
type layer struct {
	class.Decoder
	job       *job
	path      string
	mount     *vfs.Mount
	inherited bool // it is not the job's own file
	root      form.Value
	via       reference
	subs      map[string]*sub // nil for one with a fault
	putOff    []func()
}

func (l *layer) Fault(at form.Value, err error) {
	if l.Full() {
		return
	}
	property := ""
	if at.Exists() && at != l.root {
		property = at.Name()
	}
	l.job.load.fault(positionOf(l.path, at), property, l.via, err)
}

func (l *layer) Warn(at form.Value, err error) {
	if c := l.job.content; len(c.warnings) < maxFaults {
		c.warnings = append(c.warnings, &Error{Position: positionOf(l.path, at), Err: err})
	}
}

func (l *layer) Full() bool { return l.job.load.full() }

func (l *layer) Later(check func()) { l.job.load.checks = append(l.job.load.checks, check) }

func (l *layer) Outdated(at form.Value, isKey bool, present string) {
	if note := l.job.load.outdated; note != nil && !l.inherited {
		note(l.job.content.sources[0], renaming{at, isKey, present})
	}
}

// target returns the path that an entry of this file names, and the stem if it
// has no extension.
func (l *layer) target(entry form.Value, wanted reflect.Type) (path string, asked *stem, ok bool) {
	if _, ok := l.Text(entry); !ok {
		return "", nil, false
	}
	s := l.job.load.session
	path, err := s.target(l.path, entry)
	if path = strings.Clone(path); err == nil && !hasFormat(path) {
		asked = &stem{path, wanted}
		var found vfs.Location
		found, err = s.resolve(*asked)
		path = found.Path
	}
	if err != nil {
		l.Fault(entry, err)
	}
	return path, asked, err == nil
}

func (l *layer) open(entry form.Value, path string, asked *stem) opened {
	o := l.job.load.outcome(path, reference{l, entry})
	if o.err != nil {
		l.Fault(entry, o.err)
	}
	if o.file == nil {
		return o
	}
	if asked != nil {
		l.job.load.session.remember(o.file, *asked)
	}
	l.job.content.links = append(l.job.content.links, link{o.file.object, l.job.load.session.pathOf(o.file), asked != nil})
	return o
}

func (s *Session) pathOf(f *file) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return f.path
}

func (l *layer) Resolve(entry form.Value, wanted reflect.Type) (class.Ref, bool) {
	if entry.Key() == "_file" {
		if path, asked, ok := l.target(entry, wanted); ok {
			if f := l.open(entry, path, asked).file; f != nil {
				return f.object, true
			}
		}
	} else if id, ok := l.Text(entry); ok {
		table := l.root.Get("_sub").Get(id)
		if !table.Exists() {
			l.Faultf(entry, "the file has no [_sub.%s]%s", form.Key(id), names.Suggest(id, l.root.Get("_sub").Keys()))
		} else if s := l.sub(table); s != nil {
			return s.object, true
		}
	}
	return class.Ref{}, false
}

func (l *layer) Include(entry form.Value) (class.Ref, bool) {
	path, asked, ok := l.target(entry, l.job.file.object.Pointer().Type())
	if !ok {
		return class.Ref{}, false
	}
	if l.isOwn(path) {
		return l.includeHidden(entry, path)
	}
	o := l.open(entry, path, asked)
	if o.file == nil {
		return class.Ref{}, false
	}
	if chain := l.job.cycleThrough(o); chain != nil {
		l.Faultf(entry, "a scene cannot contain itself: %s", strings.Join(chain, " -> "))
		return class.Ref{}, false
	}
	if !slices.Contains(l.job.content.includes, o.file) {
		l.job.content.includes = append(l.job.content.includes, o.file)
	}
	if o.job != nil {
		if l.job.load.depth >= 2*maxFillDepth {
			l.Fault(entry, fmt.Errorf("scenes are nested more than the limit of %d deep", maxFillDepth))
			return class.Ref{}, false
		}
		o.job.fill()
	}
	return o.file.object, true
}

// includeHidden reads the file that this one hides into an object of its own,
// which is a part of this file and not in the cache.
func (l *layer) includeHidden(entry form.Value, path string) (class.Ref, bool) {
	hidden, err := l.readPart(path)
	if err != nil {
		l.Fault(entry, err)
		return class.Ref{}, false
	}
	outer := l.job
	inner := &job{load: outer.load, content: &content{sources: []source{hidden}, includes: outer.content.includes}}
	c := inner.parse(reference{l, entry})
	if c == nil {
		return class.Ref{}, false
	}
	inner.file, inner.whole = newFile(outer.load.session, hidden.Path, c.New()), cmp.Or(outer.whole, outer.file)
	inner.fill()
	outer.content.sources = append(outer.content.sources, inner.content.sources...)
	outer.content.links, outer.content.includes = append(outer.content.links, inner.content.links...), inner.content.includes
	return inner.file.object, true
}

// cycleThrough returns the chain by which including o would include j itself.
func (j *job) cycleThrough(o opened) []string {
	if reloading := j.load.jobs[0].previous != nil; !reloading && (o.job == nil || o.job.state != filling) {
		return nil
	}
	j.load.session.mu.Lock()
	defer j.load.session.mu.Unlock()
	seen := map[*file]bool{}
	var search func(f *file) []string
	search = func(f *file) []string {
		if f == j.file || f == j.whole {
			return []string{f.path}
		}
		c := f.content
		if other := j.load.opened[f.path].job; other != nil && other.file == f {
			c = other.content
		}
		if seen[f] || c == nil {
			return nil
		}
		seen[f] = true
		for _, included := range c.includes {
			if chain := search(included); chain != nil {
				return append([]string{f.path}, chain...)
			}
		}
		return nil
	}
	if chain := search(o.file); chain != nil {
		return append([]string{j.file.path}, chain...)
	}
	return nil
}

// fillSubs reads the subs that nothing referred to, for their faults, and those
// that were put off.
func (l *layer) fillSubs() {
	subs := l.root.Get("_sub")
	if subs.Exists() && subs.Kind() != form.Table {
		l.Faultf(subs, "_sub must hold tables, each written [_sub.name]")
		return
	}
	for table := range subs.All() {
		l.sub(table)
	}
	for i := 0; i < len(l.putOff); i++ {
		l.putOff[i]()
	}
}

// sub returns the resource of a [_sub.id] table, which it makes the first time.
func (l *layer) sub(table form.Value) *sub {
	id := table.Key()
	s, seen := l.subs[id]
	if seen {
		return s
	}
	if l.subs == nil {
		l.subs = map[string]*sub{}
	}
	l.subs[id] = nil
	if !table.Get("_class").Exists() {
		l.missingClass(table)
		return nil
	}
	c := l.Class(table.Get("_class"), class.ResourceRole)
	if c == nil {
		return nil
	}
	if c.Opaque() {
		l.Faultf(table, "%s needs a file of its own", c.Indefinite())
		return nil
	}
	s = &sub{subName: subName{l.path, strings.Clone(id)}, mount: l.mount, inherited: l.inherited}
	var was *class.Overlay
	if old := l.job.oldSub(s); old != nil && old.object.Class == c && baseOf(old.object).file == nil {
		s.object, was = old.object, &old.values
	} else {
		s.object = c.New()
		baseOf(s.object).keeper = l.job.file
	}
	l.subs[id], l.job.content.subs = s, append(l.job.content.subs, s)
	if load := l.job.load; load.depth >= maxFillDepth {
		l.putOff = append(l.putOff, func() { l.fillSub(s, table, was) })
	} else {
		load.depth++
		l.fillSub(s, table, was)
		load.depth--
	}
	return s
}

func (l *layer) fillSub(s *sub, table form.Value, was *class.Overlay) {
	s.values = l.Properties(s.object.Class, table, subKeys, nil)
	l.give(s.object, table, s.values, was)
}

// oldSub returns the sub that s continues: that of the same file, or of one
// that this file has replaced.
func (j *job) oldSub(s *sub) *sub {
	if j.previous != nil && j.oldSubs == nil {
		j.oldSubs = map[subName][]*sub{}
		for _, old := range j.previous.subs {
			j.oldSubs[old.subName] = append(j.oldSubs[old.subName], old)
		}
	}
	same := j.oldSubs[s.subName]
	i := slices.IndexFunc(same, func(old *sub) bool { return old.mount == s.mount })
	if i < 0 {
		i = slices.IndexFunc(same, func(old *sub) bool {
			return !slices.ContainsFunc(j.layers, func(l *layer) bool { return l.path == old.path && l.mount == old.mount })
		})
	}
	if i < 0 {
		return nil
	}
	old := same[i]
	j.oldSubs[s.subName] = slices.Delete(same, i, i+1)
	return old
}
