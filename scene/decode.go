package scene

import (
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/form"
)

// Limits on a scene once the scenes inside it are spread out.
const (
	maxNodes = 1_000_000
	maxDepth = 10_000
)

// A sceneDecoder turns a file's [[node]] and [[connection]] tables into a blueprint.
type sceneDecoder struct {
	*class.Decoder
	*blueprint
	byName   map[childKey]int32
	byFold   map[childKey]int32 // made for the first name that is not exact; -1 if several fit
	unlisted map[int32]int32    // from an instance's root to the end of its plans, which byName lacks so far
	tooLarge bool
	depths   []int32
	broken   map[int32]bool // plans with a fault, under which nothing more is reported
	tables   []nodeTable
	pointer  []pointerEntry
	linked   map[linkKey]int // indexes links

	lastParent      string
	lastParentIndex int32
	lastClass       *class.Class
}

type childKey struct {
	parent int32
	name   string
}

// A nodeTable is the text that last described a plan.
type nodeTable struct {
	plan  int32
	table form.Value
}

// A pointerEntry is a property that names a node, which may come later in the file.
type pointerEntry struct {
	plan     int32
	property *class.Property
	value    form.Value
}

var nodeKeys = []string{"_name", "_class", "_scene", "_parent", "_groups"}

func decode(decoder *class.Decoder, root form.Value) *blueprint {
	d := &sceneDecoder{Decoder: decoder, blueprint: &blueprint{}, broken: map[int32]bool{}, unlisted: map[int32]int32{}}
	nodes := d.tableList(root, "node")
	d.plans, d.depths = make([]plan, 0, nodes.Len()), make([]int32, 0, nodes.Len())
	d.byName, d.tables = make(map[childKey]int32, nodes.Len()), make([]nodeTable, 0, nodes.Len())
	if !root.Get("node").Exists() || nodes.Exists() && nodes.Len() == 0 {
		d.Faultf(root, "a scene needs at least one [[node]]")
	}
	for table := range nodes.All() {
		if !d.Full() && !d.tooLarge {
			d.node(table)
		}
	}
	if len(d.plans) == 0 || d.tooLarge {
		return &blueprint{}
	}
	d.resolvePointers()
	for table := range d.tableList(root, "connection").All() {
		d.connection(table)
	}
	d.Later(d.check)
	return d.blueprint
}

func (d *sceneDecoder) tableList(root form.Value, key string) form.Value {
	list := root.Get(key)
	ok := !list.Exists() || list.Kind() == form.Array
	for item := range list.All() {
		ok = ok && item.Kind() == form.Table
	}
	if !ok {
		d.Faultf(list, "each %s is a table that starts with [[%s]], in double brackets", key, key)
		return form.Value{}
	}
	return list
}

// nodeHeader holds a node's reserved entries.
type nodeHeader struct{ name, class, scene, parent, groups form.Value }

func headerOf(table form.Value) (h nodeHeader) {
	for entry := range table.All() {
		switch entry.Key() {
		case "_name":
			h.name = entry
		case "_class":
			h.class = entry
		case "_scene":
			h.scene = entry
		case "_parent":
			h.parent = entry
		case "_groups":
			h.groups = entry
		}
	}
	return h
}

func (d *sceneDecoder) node(table form.Value) {
	h := headerOf(table)
	name, parent, ok := d.place(table, &h)
	if !ok {
		if len(d.plans) == 0 {
			d.broken[d.add(plan{parent: -1})] = true
		}
		return
	}
	at := d.planFor(table, &h, childKey{parent, name})
	if at < 0 || d.plans[at].class == nil {
		return
	}
	p := &d.plans[at]
	p.values = p.values.With(d.Properties(p.class, table, nodeKeys, func(property *class.Property, value form.Value) {
		d.pointer = append(d.pointer, pointerEntry{at, property, value})
	}))
	if h.groups.Exists() {
		p.groups = d.groups(p.groups, h.groups)
	}
	d.tables = append(d.tables, nodeTable{at, table})
}

// place returns a node's name and the plan of its parent.
func (d *sceneDecoder) place(table form.Value, h *nodeHeader) (name string, parent int32, ok bool) {
	if !h.name.Exists() {
		d.Faultf(table, "the node needs a _name")
		return "", 0, false
	}
	if name, ok = d.Text(h.name); ok && (name == "" || name == "." || name == ".." || strings.ContainsAny(name, `/\`)) {
		d.Faultf(h.name, `%q cannot be a node's name, which must not be empty, "." or "..", or hold a slash`, name)
		ok = false
	}
	switch {
	case !ok:
		return "", 0, false
	case len(d.plans) == 0 && h.parent.Exists():
		d.Faultf(h.parent, "the first node is the root, and has no _parent")
		fallthrough
	case len(d.plans) == 0:
		return name, -1, true
	case !h.parent.Exists():
		return name, 0, true
	case h.parent.Kind() == form.String && h.parent.Text() == d.lastParent:
		return name, d.lastParentIndex, true
	}
	if parent, ok = d.find(0, h.parent); ok {
		d.lastParent, d.lastParentIndex = h.parent.Text(), parent
	}
	return name, parent, ok
}

// planFor adds the plans that a table makes, or finds the one that it overrides.
func (d *sceneDecoder) planFor(table form.Value, h *nodeHeader, key childKey) int32 {
	if !h.class.Exists() && !h.scene.Exists() && key.parent >= 0 {
		at, ok := d.child(key)
		if !ok && !d.broken[key.parent] {
			d.Faultf(table, "%q has neither _class nor _scene, and there is no such node to override%s", key.name, d.suggest(key))
		}
		if !ok {
			d.broken[d.add(plan{name: key.name, parent: key.parent})] = true
			return -1
		}
		return at
	}
	if _, taken := d.exactChild(key); taken {
		d.Faultf(h.name, "its parent already has a node called %q; to override that one, leave out _class and _scene", key.name)
		return -1
	}
	p := plan{name: key.name, parent: key.parent}
	var inner *blueprint
	switch {
	case h.class.Exists() && h.scene.Exists():
		d.Faultf(h.scene, "a node has a _class or a _scene, not both")
	case h.class.Exists():
		p.class = d.nodeClass(h.class)
	case h.scene.Exists():
		inner = d.innerScene(h.scene)
	default:
		d.Faultf(table, "the root needs a _class or a _scene")
	}
	if !d.hasRoom(table, key.parent, inner) {
		return -1
	}
	if inner != nil {
		return d.spread(inner, key)
	}
	at := d.add(p)
	if p.class == nil {
		d.broken[at] = true
	}
	return at
}

func (d *sceneDecoder) nodeClass(entry form.Value) *class.Class {
	if d.lastClass == nil || entry.Kind() != form.String || entry.Text() != d.lastClass.Name {
		if d.lastClass = d.Class(entry, class.NodeRole); d.lastClass != nil {
			checkHooks(d.lastClass)
		}
	}
	return d.lastClass
}

func (d *sceneDecoder) innerScene(entry form.Value) *blueprint {
	object, ok := d.Include(entry)
	if !ok {
		return nil
	}
	scene, ok := object.Interface().(*Scene)
	if !ok {
		d.Faultf(entry, "%s is %s, not a scene", entry.Describe(), object.Class.Indefinite())
		return nil
	}
	if inner := scene.blueprint.Load(); inner != nil && len(inner.plans) > 0 {
		return inner
	}
	return nil
}

func (d *sceneDecoder) hasRoom(table form.Value, parent int32, inner *blueprint) bool {
	count, depth := len(d.plans)+1, int32(1)
	if inner != nil {
		count, depth = d.size()+inner.size(), inner.depth
	}
	if parent >= 0 {
		depth += d.depths[parent]
	}
	switch {
	case count > maxNodes:
		d.Faultf(table, "with its instances, the scene has more than the limit of %d nodes and connections", maxNodes)
	case depth > maxDepth:
		d.Faultf(table, "with its instances, the scene is more than the limit of %d nodes deep", maxDepth)
	default:
		return true
	}
	d.tooLarge = true
	return false
}

func (b *blueprint) size() int { return len(b.plans) + len(b.wires) }

func (d *sceneDecoder) add(p plan) int32 {
	at := d.addUnlisted(p)
	d.byName[childKey{p.parent, p.name}] = at
	return at
}

func (d *sceneDecoder) addUnlisted(p plan) int32 {
	at, depth := int32(len(d.plans)), int32(1)
	if p.parent >= 0 {
		d.plans[p.parent].children++
		depth += d.depths[p.parent]
	}
	p.children = 0
	d.plans, d.depths, d.depth = append(d.plans, p), append(d.depths, depth), max(d.depth, depth)
	if d.byFold != nil {
		d.addFolded(at)
	}
	return at
}

// spread copies in the plans of an instance, and returns that of its root.
func (d *sceneDecoder) spread(inner *blueprint, root childKey) int32 {
	first := int32(len(d.plans))
	d.plans, d.depths = slices.Grow(d.plans, len(inner.plans)), slices.Grow(d.depths, len(inner.plans))
	d.byName[root], d.unlisted[first] = first, first+int32(len(inner.plans))
	for i, p := range inner.plans {
		if p.parent += first; i == 0 {
			p.parent, p.name = root.parent, root.name
		}
		if at := d.addUnlisted(p); p.class == nil {
			d.broken[at] = true
		}
	}
	for _, w := range inner.wires {
		w.from, w.to = w.from+first, w.to+first
		d.wires = append(d.wires, w)
	}
	for _, l := range inner.links {
		if l.from += first; l.to >= 0 {
			l.to += first
		}
		d.links = append(d.links, l)
	}
	return first
}

func (d *sceneDecoder) groups(inherited []string, list form.Value) []string {
	if list.Kind() != form.Array {
		d.Faultf(list, `_groups must be a list such as ["enemies"], not %s`, list.Describe())
		return inherited
	}
	groups := slices.Clone(inherited)
	for item := range list.All() {
		if group, ok := d.Text(item); ok {
			groups = append(groups, group)
		}
	}
	slices.Sort(groups)
	return slices.Clip(slices.Compact(groups))
}

// check reports the values that the nodes' classes refuse or require.
func (d *sceneDecoder) check() {
	for _, t := range d.tables {
		p := &d.plans[t.plan]
		d.Report(p.class, t.table, p.values.Try(p.class), d.missing(t.plan))
	}
}
