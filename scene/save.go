package scene

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/form"
)

// A sceneWriter edits the text of one blueprint into that of another.
type sceneWriter struct {
	*class.BodyWriter
	was, now           *blueprint
	continues          func(plan int32) int32 // the old plan that a new one is, or -1
	wasLinks, nowLinks map[linkKey]link
}

func linksOf(b *blueprint) map[linkKey]link {
	links := make(map[linkKey]link, len(b.links))
	for _, l := range b.links {
		links[linkKey{l.from, l.property}] = l
	}
	return links
}

func patchText(body *class.BodyWriter, object class.Ref, root form.Value) func(*form.Form) []byte {
	scene := sceneOf(object)
	w := sceneWriter{BodyWriter: body, was: scene.blueprint.Load(), now: scene.toSave(), continues: func(plan int32) int32 { return plan }}
	if w.now == nil {
		w.Fail(errNoNodes)
		return nil
	}
	if p := scene.pending; p != nil {
		own := p.root.instance()
		w.continues = func(plan int32) int32 {
			if o := p.origins[p.nodes[plan]]; o.instance == own {
				return o.at
			}
			return -1
		}
		if own.blueprint != w.was {
			w.Fail(fmt.Errorf("the file's root is now %s, so this instance cannot be saved over it", w.was.plans[0].class.Indefinite()))
			return nil
		}
	}
	if !root.Get("node").Exists() {
		w.was = &blueprint{}
	}
	w.wasLinks, w.nowLinks = linksOf(w.was), linksOf(w.now)
	order := w.nodes(slices.Collect(root.Get("node").All()))
	w.connections(slices.Collect(root.Get("connection").All()))
	return w.reordering(order)
}

// nodes edits, removes and adds tables, and returns the plans in the order that
// their tables then have. An override whose node is gone stays, as -1.
func (w *sceneWriter) nodes(tables []form.Value) (order []int32) {
	old := make(map[int32]declaration, len(w.was.declared))
	for _, d := range w.was.declared {
		old[d.plan] = d
	}
	kept, written := map[int32]int32{}, map[int32]bool{}
	var added []int32
	for _, d := range w.now.declared {
		if written[d.plan] {
			continue
		}
		written[d.plan] = true
		if before, ok := old[w.continues(d.plan)]; ok && w.sameKind(before, d) {
			kept[before.plan] = d.plan
			w.editNode(tables[before.table], before, d)
		} else {
			added = append(added, d.plan)
			w.Editor.AppendTable("node", w.fields(d))
		}
		if w.Err != nil {
			w.Err = fmt.Errorf("the node %s: %w", path.Join(w.now.plans[0].name, w.now.path(0, d.plan)), w.Err)
			return nil
		}
	}
	const removed = -2
	order = slices.Repeat([]int32{-1}, len(tables))
	for _, d := range w.was.declared {
		if now, ok := kept[d.plan]; ok {
			order[d.table] = now
			w.editPlace(tables[d.table], d.plan, now)
		} else {
			order[d.table] = removed
			w.Editor.Remove(tables[d.table])
		}
	}
	return append(slices.DeleteFunc(order, func(plan int32) bool { return plan == removed }), added...)
}

func (w *sceneWriter) sameKind(before, d declaration) bool {
	was, now := &w.was.plans[before.plan], &w.now.plans[d.plan]
	return was.class == now.class && was.scene == now.scene && was.within == now.within
}

func (b *blueprint) parentField(at int32) string {
	if parent := b.plans[at].parent; parent > 0 {
		return form.Quote(b.path(0, parent))
	}
	return ""
}

func (d declaration) groupsField(b *blueprint) string {
	var own []string
	for _, group := range b.plans[d.plan].groups {
		if d.base == nil || !slices.Contains(d.base.groups, group) {
			own = append(own, form.Quote(group))
		}
	}
	if own == nil {
		return ""
	}
	return form.List(own...)
}

func (d declaration) uniqueField(b *blueprint) string {
	if b.plans[d.plan].unique && (d.base == nil || !d.base.unique) {
		return "true"
	}
	return ""
}

func (p *plan) indexField() string {
	if p.place == 0 || p.within {
		return ""
	}
	return strconv.Itoa(int(p.place - 1))
}

func (b *blueprint) linkField(l link, exists bool) string {
	if !exists || l.to < 0 {
		return "{ _nil = true }"
	}
	return form.Inline(form.Field{Key: "_node", Value: form.Quote(b.path(l.from, l.to))})
}

// fields spells a new table.
func (w *sceneWriter) fields(d declaration) []form.Field {
	p := &w.now.plans[d.plan]
	fields := []form.Field{{Key: "_name", Value: form.Quote(p.name)}, {Key: "_parent", Value: w.now.parentField(d.plan)}}
	var base, own class.Overlay
	switch {
	case d.base == nil:
		fields = append(fields, w.ClassField(p.class))
	case !d.override:
		w.checkNotInside(p.scene, []string{w.Path}, map[*Scene]bool{})
		fields = append(fields, form.Field{Key: "_scene", Value: w.Include(class.Of(p.scene))})
		fallthrough
	default:
		base = d.base.values
	}
	fields = append(fields, form.Field{Key: "_groups", Value: d.groupsField(w.now)}, form.Field{Key: "_unique", Value: d.uniqueField(w.now)},
		form.Field{Key: "_index", Value: p.indexField()})
	for _, property := range p.class.Properties {
		value, has := p.values.Value(p.class, property)
		if given, _ := base.Value(p.class, property); has && !property.Type.Equal(given, value, nil) {
			fields, own = append(fields, form.Field{Key: property.Name, Value: w.Property(property, value)}), own.Put(property, value)
		} else if l := w.nowLinks[linkKey{d.plan, property}]; l.own {
			fields = append(fields, form.Field{Key: property.Name, Value: w.now.linkField(l, true)})
		}
	}
	w.Follow(own)
	w.Check(p.class, p.values)
	return slices.DeleteFunc(fields, func(f form.Field) bool { return f.Value == "" })
}

func (w *sceneWriter) checkNotInside(scene *Scene, chain []string, seen map[*Scene]bool) {
	if chain = append(chain, scene.Path()); scene.Path() == w.Path {
		w.Fail(fmt.Errorf("a scene cannot contain itself: %s", strings.Join(chain, " -> ")))
	}
	seen[scene] = true
	for _, p := range scene.blueprint.Load().plans {
		if p.scene != nil && !seen[p.scene] {
			w.checkNotInside(p.scene, chain, seen)
		}
	}
}

func (w *sceneWriter) setIfChanged(table form.Value, key, was, now string) {
	if was != now {
		w.Editor.Set(table, key, now)
	}
}

func (w *sceneWriter) editPlace(table form.Value, was, now int32) {
	if w.was == w.now {
		return
	}
	if name := w.now.plans[now].name; name != w.was.plans[was].name {
		w.Editor.ReplaceText(table.Get("_name"), name)
	}
	w.setIfChanged(table, "_parent", w.was.parentField(was), w.now.parentField(now))
}

func (w *sceneWriter) editNode(table form.Value, before, d declaration) {
	was, now := &w.was.plans[before.plan], &w.now.plans[d.plan]
	w.setIfChanged(table, "_groups", before.groupsField(w.was), d.groupsField(w.now))
	w.setIfChanged(table, "_unique", before.uniqueField(w.was), d.uniqueField(w.now))
	w.setIfChanged(table, "_index", was.indexField(), now.indexField())
	if entry := table.Get("_scene"); entry.Exists() && now.scene.Path() != "" && !w.Same(class.Of(now.scene), class.Of(now.scene)) && now.scene.Path() != w.Path {
		w.Editor.Replace(entry, w.Include(class.Of(now.scene)))
	}
	var own class.Overlay
	changed := false
	for _, property := range now.class.Properties {
		if property.Type.Kind == class.NodeLink {
			key := property.Name
			if entry := now.class.Entry(table, property); entry.Exists() {
				key = entry.Key()
			}
			oldLink, had := w.wasLinks[linkKey{before.plan, property}]
			newLink, has := w.nowLinks[linkKey{d.plan, property}]
			w.setIfChanged(table, key, w.was.linkField(oldLink, had), w.now.linkField(newLink, has))
			continue
		}
		old, had := was.values.Value(now.class, property)
		value, has := now.values.Value(now.class, property)
		if !had && !has {
			continue
		}
		same := w.Same
		if !property.MayHoldResources() || !now.class.Entry(table, property).Exists() {
			same = nil // what another scene gives is that scene's to save
		}
		differs := !property.Type.Equal(old, value, same)
		if differs {
			changed = true
			w.Write(table, now.class, property, old, value)
		}
		if differs || same != nil {
			own = own.Put(property, value)
		}
	}
	if w.Follow(own); changed {
		w.Check(now.class, now.values)
	}
}

func (w *sceneWriter) connections(tables []form.Value) {
	type key struct {
		from, to       int32
		signal, method string
	}
	old := map[key]wire{}
	for _, wire := range w.was.wires {
		if wire.own {
			old[key{wire.from, wire.to, wire.signal.Name, wire.method}] = wire
		}
	}
	for _, wire := range w.now.wires {
		if !wire.own {
			continue
		}
		k := key{w.continues(wire.from), w.continues(wire.to), wire.signal.Name, wire.method}
		from, to := form.Quote(w.now.path(0, wire.from)), form.Quote(w.now.path(0, wire.to))
		if before, ok := old[k]; ok {
			table := tables[before.table]
			entries := connectionEntries(table)
			w.setIfChanged(table, entries[0].Key(), form.Quote(w.was.path(0, before.from)), from)
			w.setIfChanged(table, entries[2].Key(), form.Quote(w.was.path(0, before.to)), to)
			delete(old, k)
		} else {
			w.Editor.AppendTable("connection", []form.Field{
				{Key: "from", Value: from}, {Key: "signal", Value: form.Quote(wire.signal.Name)},
				{Key: "to", Value: to}, {Key: "method", Value: form.Quote(wire.method)},
			})
		}
	}
	for _, gone := range old {
		w.Editor.Remove(tables[gone.table])
	}
}

// reordering returns nil if tables in this order give the tree, and else the
// edit that puts them in the order of their plans.
func (w *sceneWriter) reordering(order []int32) func(*form.Form) []byte {
	made, lastChild, fine := make([]bool, len(w.now.plans)), map[int32]int32{}, true
	for i, at := range order {
		if at < 0 {
			order[i] = order[max(i-1, 0)] // it stays behind the table before it
			continue
		}
		p := &w.now.plans[at]
		if made[at] {
			continue
		}
		fine = fine && !p.within && (p.parent < 0 || made[p.parent]) && lastChild[p.parent] <= at
		for inner := at; inner < at+max(p.size, 1); inner++ {
			made[inner] = true
		}
		lastChild[p.parent] = at
	}
	if fine {
		return nil
	}
	sorted := make([]int, len(order))
	for i := range sorted {
		sorted[i] = i
	}
	slices.SortStableFunc(sorted, func(a, b int) int { return cmp.Compare(order[a], order[b]) })
	return func(f *form.Form) []byte {
		editor := f.Edit()
		editor.Reorder(f.Root().Get("node"), sorted)
		return editor.Bytes()
	}
}
