package resource

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/internal/names"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// A draft is the text that saving a resource would write. Making one changes nothing.
type draft struct {
	text   []byte
	edited bool
	result parsedText

	session *Session
	path    string
	root    class.Ref
	old     *content
	form    *form.Form
	patcher class.Patcher

	loaded  map[class.Ref]*sub // the old content's subs
	linked  map[class.Ref]link // and its links
	adopted map[class.Ref]bool // inherited subs that the file must now hold itself
	reached map[class.Ref]bool // made on demand

	written    map[class.Ref]*sub
	queue      []*sub
	taken      map[string]bool // the ids in written
	counters   map[string]int
	assumed    map[class.Ref]bool
	values     class.Overlay
	links      []link
	secondEdit func(*form.Form) []byte
}

// draft spells object as the file target. f is the file it has now, or nil.
func (s *Session) draft(object class.Ref, f *file, target string) (*draft, error) {
	d := &draft{session: s, path: target, root: object, old: &content{}}
	if f != nil && isText(f.path) {
		d.old, d.text, d.result = f.content, f.content.sources[0].data, f.saved
	} else if object.Class.Opaque() && object.Class.Body == nil {
		return nil, fmt.Errorf("%s cannot be saved: its content is not in properties", object.Class.Indefinite())
	}
	if err := d.prepare(); err != nil {
		return nil, err
	}
	// Adopting an inherited sub changes the other properties that hold it.
	for adopted := -1; adopted != len(d.adopted) && d.patcher.Err == nil; {
		adopted = len(d.adopted)
		d.patch()
	}
	if d.edited = d.edited || d.patcher.Editor.Changed() || d.secondEdit != nil; d.patcher.Err != nil || !d.edited {
		return d, d.patcher.Err
	}
	return d, d.finish()
}

func (d *draft) prepare() error {
	if d.text != nil && d.old.sources[0].Path == d.path && d.session.isBeneath(d.old.sources[0].Mount) && d.root.Class.Body == nil {
		d.patchBeneath()
	}
	if d.text != nil && d.old.sources[0].Path != d.path {
		if slices.ContainsFunc(d.old.sources, func(base source) bool { return base.Path == d.path }) {
			return errors.New("the resource extends that file, so it cannot replace it")
		}
		d.text = relocated(d.text, d.old.sources[0].Path, d.path)
	}
	if d.form = d.result.form; d.form == nil || !bytes.Equal(d.result.text, d.text) {
		d.form = mustParse(d.text)
	}
	if d.old.baseDeleted {
		d.disinherit()
	}
	d.loaded, d.linked = make(map[class.Ref]*sub, len(d.old.subs)), make(map[class.Ref]link, len(d.old.links))
	for _, s := range d.old.subs {
		d.loaded[s.object] = s
	}
	for _, l := range d.old.links {
		d.linked[l.target] = l
	}
	return nil
}

// patchBeneath starts from a new file of the project's that extends the
// read-only one beneath it, so that only the edits are written.
func (d *draft) patchBeneath() {
	own := path.Base(d.path)
	hidden := *d.old
	hidden.sources, hidden.subs = slices.Concat(hidden.sources[:1], hidden.sources), slices.Clone(hidden.subs)
	hidden.sources[1].above = d.session.files.Project
	for i, s := range hidden.subs {
		hidden.subs[i] = new(*s)
		hidden.subs[i].inherited = true
	}
	d.old, d.text = &hidden, []byte(form.Field{Key: "_extends", Value: form.Quote(own)}.String()+"\n")
}

// disinherit starts from the file without its _extends.
func (d *draft) disinherit() {
	root, editor, c := d.form.Root(), d.form.Edit(), d.root.Class
	if editor.Remove(root.Get("_extends")); !root.Get("_class").Exists() {
		editor.Insert(root, new(class.Encoder).ClassField(c))
	}
	own := *d.old
	own.sources, own.baseDeleted = own.sources[:1], false
	own.values = slices.DeleteFunc(slices.Clone(own.values), func(e class.Entry) bool { return !c.Entry(root, e.Property).Exists() })
	own.subs = slices.DeleteFunc(slices.Clone(own.subs), func(s *sub) bool { return s.inherited })
	d.old, d.text, d.edited = &own, editor.Bytes(), true
	d.form = mustParse(d.text)
}

// mustParse parses text that has been parsed before.
func mustParse(text []byte) *form.Form {
	parsed, err := form.Parse(text)
	if err != nil {
		panic("resource: text that parsed once no longer does: " + err.Error())
	}
	return parsed
}

func (d *draft) patch() {
	d.patcher = class.Patcher{Encoder: class.Encoder{Refer: d.refer}, Editor: d.form.Edit(), Same: d.same}
	d.written, d.taken, d.counters, d.queue, d.links = map[class.Ref]*sub{}, map[string]bool{}, nil, nil, nil
	root := d.form.Root()
	if d.text == nil {
		d.patcher.Editor.Insert(root, d.patcher.ClassField(d.root.Class))
	}
	d.values = d.patcher.Table(root, d.root, d.old.values)
	d.follow(d.root, d.values)
	if body := d.root.Class.Body; body != nil {
		follow := func(values class.Overlay) { values.EachResource(d.keep) }
		d.secondEdit = body.Patch(&class.BodyWriter{Patcher: &d.patcher, Path: d.path, Follow: follow, Include: d.include}, d.root, root)
	}
	for i := 0; i < len(d.queue) && d.patcher.Err == nil; i++ {
		s := d.queue[i]
		if table := root.Get("_sub").Get(s.id); table.Exists() {
			s.values = d.patcher.Table(table, s.object, s.values)
		} else {
			d.patcher.Editor.InsertSection("_sub", s.id, d.patcher.Fields(s.object, true))
			s.values = s.object.Snapshot()
		}
		d.follow(s.object, s.values)
	}
}

// follow checks that an object's values would load, and queues the resources in them.
func (d *draft) follow(object class.Ref, values class.Overlay) {
	d.patcher.Check(object.Class, values)
	object.EachResource(d.keep)
}

// keep notes that the text still holds a resource.
func (d *draft) keep(held class.Ref) {
	if path := d.pathOf(held); path != "" {
		d.links = append(d.links, link{held, path, d.byStem(held, path)})
	} else if s := d.loaded[held]; s != nil && !s.inherited {
		d.write(held, s)
	}
}

func (d *draft) include(part class.Ref) string {
	path := d.pathOf(part)
	if path == "" {
		d.patcher.Fail(errors.New("it holds an instance of a scene that has no file; save that one first"))
	}
	return form.Quote(vfs.Relative(d.path, path))
}

// write queues a resource to be written as a sub that starts from like.
func (d *draft) write(object class.Ref, like *sub) *sub {
	s := d.written[object]
	if s == nil {
		s = &sub{subName: subName{d.path, like.id}, mount: d.session.files.Project, object: object, values: like.values}
		d.written[object], d.taken[s.id], d.queue = s, true, append(d.queue, s)
	}
	return s
}

func (d *draft) pathOf(object class.Ref) string {
	if object == d.root {
		return d.path
	}
	return baseOf(object).Path()
}

// byStem reports whether the text names a resource, or would, without its extension.
func (d *draft) byStem(object class.Ref, path string) bool {
	if l := d.linked[object]; l.names(path) {
		return l.byStem
	}
	f := baseOf(object).file
	if f == nil {
		return false
	}
	f.session.mu.Lock()
	defer f.session.mu.Unlock()
	return f.stem != nil
}

func (d *draft) refer(object class.Ref) (string, error) {
	if path := d.pathOf(object); path != "" {
		if object != d.root && baseOf(object).file.session != d.session {
			if _, err := d.session.files.Find(path); err != nil {
				return "", fmt.Errorf("it was loaded by another session, and here %w", err)
			}
		}
		if d.byStem(object, path) {
			path = vfs.Stem(path)
		}
		fields := []form.Field{{Key: "_file", Value: form.Quote(vfs.Relative(d.path, path))}}
		if object != d.root && baseOf(object).file.content.uid != "" {
			fields = append(fields, form.Field{Key: "_uid", Value: form.Quote(baseOf(object).file.content.uid)})
		}
		return form.Inline(fields...), nil
	}
	if object.Class.Opaque() {
		return "", fmt.Errorf("%s that has no file cannot be kept inside another", object.Class.Indefinite())
	}
	s := d.written[object]
	switch old := d.loaded[object]; {
	case s != nil:
	case old != nil && !old.inherited:
		s = d.write(object, old)
	case old != nil:
		if d.adopted == nil {
			d.adopted = map[class.Ref]bool{}
		}
		d.adopted[object] = true
		s = d.write(object, &sub{subName: subName{id: d.newID(old.id)}})
	default:
		s = d.write(object, &sub{subName: subName{id: d.newID(names.Snake(object.Class.String()))}})
	}
	return form.Inline(form.Field{Key: "_sub", Value: form.Quote(s.id)}), nil
}

func (d *draft) newID(stem string) string {
	for id := stem; ; id = stem + "_" + strconv.Itoa(d.counters[stem]+1) {
		if !d.taken[id] && !d.form.Root().Get("_sub").Get(id).Exists() {
			return id
		}
		if d.counters == nil {
			d.counters = map[string]int{}
		}
		d.counters[stem]++
	}
}

// same reports whether the text that stood for was stands for now. A new
// resource takes over the table of the one it replaced.
func (d *draft) same(was, now class.Ref) bool {
	old := d.loaded[was]
	if path := d.pathOf(now); path != "" || old == nil {
		return path != "" && old == nil && d.linked[was].names(path)
	}
	if old.inherited {
		return was == now && d.untouched(old)
	}
	if s := d.written[now]; was == now || s != nil {
		return was == now || s.id == old.id
	}
	if d.loaded[now] != nil || d.taken[old.id] || d.reaches(was) {
		return false
	}
	d.write(now, old)
	return true
}

// untouched reports whether an inherited sub is still as its file has it.
func (d *draft) untouched(s *sub) bool {
	if d.adopted[s.object] || d.assumed[s.object] {
		return !d.adopted[s.object]
	}
	if d.assumed == nil {
		d.assumed = map[class.Ref]bool{}
	}
	d.assumed[s.object] = true
	for _, p := range s.object.Class.Properties {
		if !s.values.Holds(s.object, p, d.same) {
			if d.adopted == nil {
				d.adopted = map[class.Ref]bool{}
			}
			d.adopted[s.object] = true
			clear(d.assumed)
			return false
		}
	}
	return true
}

// reaches reports whether the file still holds a resource that has no file.
func (d *draft) reaches(object class.Ref) bool {
	if d.reached == nil {
		d.reached = map[class.Ref]bool{}
		queue := []class.Ref{d.root}
		visit := func(held class.Ref) {
			if !d.reached[held] && d.pathOf(held) == "" {
				d.reached[held], queue = true, append(queue, held)
			}
		}
		if body := d.root.Class.Body; body != nil {
			body.Each(d.root, visit)
		}
		for ; len(queue) > 0; queue = queue[1:] {
			queue[0].EachResource(visit)
		}
	}
	return d.reached[object]
}

// finish makes the text, and drops the subs that it no longer refers to.
func (d *draft) finish() error {
	d.text = d.patcher.Editor.Bytes()
	parsed, err := form.Parse(d.text)
	if err == nil && d.secondEdit != nil {
		d.text = d.secondEdit(parsed)
		parsed, err = form.Parse(d.text)
	}
	if err != nil {
		return fmt.Errorf("the saved text would not load: %s", err.Message)
	}
	d.result = parsedText{d.text, parsed}
	if slices.ContainsFunc(d.old.subs, func(s *sub) bool { return !s.inherited && !d.taken[s.id] }) {
		d.text = withoutAbandonedSubs(d.form.Root(), parsed)
	}
	return nil
}

// content returns what loading the draft's text would know.
func (d *draft) content(own source) *content {
	c := &content{sources: []source{own}, values: d.values, subs: d.queue, links: d.links, includes: d.old.includes}
	if len(d.old.sources) > 0 && d.old.sources[0].Path == d.path {
		c.uid = d.old.uid
	}
	if d.root.Class.Body != nil && !d.edited {
		unedited := *d.old
		unedited.sources = slices.Concat([]source{own}, d.old.sources[1:])
		return &unedited
	}
	if len(d.old.sources) > 1 {
		c.sources = append(c.sources, d.old.sources[1:]...)
		c.links = slices.Concat(d.stillLinked(), c.links)
	}
	for _, s := range d.old.subs {
		if s.inherited && !d.adopted[s.object] {
			c.subs = append(c.subs, s)
		}
	}
	return c
}

// stillLinked returns the links of the subs that stay inherited.
func (d *draft) stillLinked() (links []link) {
	for _, s := range d.old.subs {
		if s.inherited && !d.adopted[s.object] {
			s.object.EachResource(func(held class.Ref) {
				if l, ok := d.linked[held]; ok {
					links = append(links, l)
				}
			})
		}
	}
	return links
}
