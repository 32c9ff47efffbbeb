package resource

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/internal/names"
)

// A layer is one file's text within a job. It is the host of its own decoder.
type layer struct {
	class.Decoder
	job           *job
	path          string
	inheritedFrom string // path, unless this is the job's own file
	root          form.Value
	via           reference
	subs          map[string]*sub // nil for one with a fault
	putOff        []func()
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

func (l *layer) Full() bool { return l.job.load.full() }

func (l *layer) Later(check func()) { l.job.load.checks = append(l.job.load.checks, check) }

func (l *layer) Outdated(at form.Value, isKey bool, present string) {
	if note := l.job.load.outdated; note != nil && l.inheritedFrom == "" {
		note(l.job.content.sources[0], renaming{at, isKey, present})
	}
}

// target returns the path that an entry of this file names.
func (l *layer) target(entry form.Value) (string, bool) {
	if _, ok := l.Text(entry); !ok {
		return "", false
	}
	path, err := l.job.load.session.target(l.path, entry)
	if err != nil {
		l.Fault(entry, err)
	}
	return strings.Clone(path), err == nil
}

func (l *layer) open(entry form.Value) opened {
	path, ok := l.target(entry)
	if !ok {
		return opened{}
	}
	o := l.job.load.outcome(path, reference{l, entry})
	if o.err != nil {
		l.Fault(entry, o.err)
	}
	if o.file != nil {
		l.job.content.links = append(l.job.content.links, link{o.file.object, o.file.path})
	}
	return o
}

func (l *layer) Resolve(entry form.Value) (class.Ref, bool) {
	if entry.Key() == "_file" {
		if f := l.open(entry).file; f != nil {
			return f.object, true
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
	o := l.open(entry)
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
		if f == j.file {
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
	s = &sub{subName: subName{l.inheritedFrom, strings.Clone(id)}}
	var was *class.Overlay
	if old := l.job.oldSub(s.subName); old != nil && old.object.Class == c && baseOf(old.object).file == nil {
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

func (j *job) oldSub(name subName) *sub {
	if j.previous != nil && j.oldSubs == nil {
		j.oldSubs = map[subName]*sub{}
		for _, s := range j.previous.subs {
			j.oldSubs[s.subName] = s
		}
	}
	return j.oldSubs[name]
}
