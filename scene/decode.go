package scene

import (
	"fmt"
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
	builder
	byFold   map[childKey]int32 // of the plans before folded; -1 if several fit
	folded   int
	broken   map[int32]bool // plans with a fault, under which nothing more is reported
	tooLarge bool
	tables   []form.Value
	pointer  []pointerEntry

	lastParent      string
	lastParentIndex int32
	lastClass       *class.Class
}

// A pointerEntry is a property that names a node, which may come later in the file.
type pointerEntry struct {
	plan     int32
	property *class.Property
	value    form.Value
}

var nodeKeys = []string{"_name", "_class", "_scene", "_parent", "_groups", "_unique", "_index"}

func decode(decoder *class.Decoder, root form.Value) *blueprint {
	d := &sceneDecoder{Decoder: decoder, broken: map[int32]bool{}}
	nodes := d.tableList(root, "node")
	d.builder, d.tables = newBuilder(nodes.Len()), slices.AppendSeq(make([]form.Value, 0, nodes.Len()), nodes.All())
	if !root.Get("node").Exists() || nodes.Exists() && nodes.Len() == 0 {
		d.Faultf(root, "a scene needs at least one [[node]]")
	}
	for i, table := range d.tables {
		if !d.Full() && !d.tooLarge {
			d.node(table, int32(i))
		}
	}
	if len(d.plans) == 0 || d.tooLarge {
		return &blueprint{}
	}
	d.resolvePointers()
	for i, table := range slices.Collect(d.tableList(root, "connection").All()) {
		d.connection(table, int32(i))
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
type nodeHeader struct{ name, class, scene, parent, groups, unique, index form.Value }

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
		case "_unique":
			h.unique = entry
		case "_index":
			h.index = entry
		}
	}
	return h
}

func (d *sceneDecoder) node(table form.Value, index int32) {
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
	d.declare(at, index, !h.class.Exists() && !h.scene.Exists())
	p := &d.plans[at]
	p.lay(d.Properties(p.class, table, nodeKeys, func(property *class.Property, value form.Value) {
		d.pointer = append(d.pointer, pointerEntry{at, property, value})
	}))
	if h.groups.Exists() {
		p.groups = d.groups(p.groups, h.groups)
	}
	if h.unique.Exists() {
		d.markUnique(at, h.unique)
	}
	if index, ok := h.index.Number(64); ok && index >= 0 && index < maxNodes && at > 0 && !p.within {
		p.place = int32(index) + 1
	} else if h.index.Exists() {
		d.Faultf(h.index, "_index must be a place among its siblings, from 0, of a node that this scene adds")
	}
}

func (d *sceneDecoder) markUnique(at int32, entry form.Value) {
	p := &d.plans[at]
	key := childKey{p.owner, "%" + p.name}
	if entry.Kind() != form.Bool {
		d.Faultf(entry, "_unique must be true or false, not %s", entry.Describe())
	} else if other, taken := d.byName[key]; taken && other != at {
		d.Faultf(entry, "%q is already the unique name of %s", p.name, d.path(0, other))
	} else if p.unique = entry.Text() == "true"; p.unique {
		d.byName[key] = at
	}
}

func validName(name string) bool {
	return name != "" && name != "." && name != ".." && name[0] != '%' && !strings.ContainsAny(name, `/\`)
}

// place returns a node's name and the plan of its parent.
func (d *sceneDecoder) place(table form.Value, h *nodeHeader) (name string, parent int32, ok bool) {
	if !h.name.Exists() {
		d.Faultf(table, "the node needs a _name")
		return "", 0, false
	}
	if name, ok = d.Text(h.name); ok && !validName(name) {
		d.Faultf(h.name, `%q cannot be a node's name, which must not be empty, "." or "..", start with %%, or hold a slash`, name)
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
		if !ok {
			d.lacks(table, key, fmt.Sprintf("%q has neither _class nor _scene, and there is no such node to override", key.name))
			if !d.plans[key.parent].inner {
				d.broken[d.add(plan{name: key.name, parent: key.parent})] = true
			}
			return -1
		}
		return at
	}
	if _, taken := d.exactChild(key); taken {
		d.Faultf(h.name, "its parent already has a node called %q; to override that one, leave out _class and _scene", key.name)
		return -1
	}
	p := plan{name: key.name, parent: key.parent}
	var scene *Scene
	var inner *blueprint
	switch {
	case h.class.Exists() && h.scene.Exists():
		d.Faultf(h.scene, "a node has a _class or a _scene, not both")
	case h.class.Exists():
		p.class = d.nodeClass(h.class)
	case h.scene.Exists():
		scene, inner = d.innerScene(h.scene)
	default:
		d.Faultf(table, "the root needs a _class or a _scene")
	}
	if !d.hasRoom(table, key.parent, inner) {
		return -1
	}
	if inner != nil {
		first := d.spread(scene, inner, key)
		for at := first; int(at) < len(d.plans); at++ {
			if d.plans[at].class == nil {
				d.broken[at] = true
			}
		}
		return first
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
			traitsOf(d.lastClass)
		}
	}
	return d.lastClass
}

func (d *sceneDecoder) innerScene(entry form.Value) (*Scene, *blueprint) {
	object, ok := d.Include(entry)
	if !ok {
		return nil, nil
	}
	scene, ok := object.Interface().(*Scene)
	if !ok {
		d.Faultf(entry, "%s is %s, not a scene", entry.Describe(), object.Class.Indefinite())
		return nil, nil
	}
	if inner := scene.blueprint.Load(); inner != nil && len(inner.plans) > 0 {
		return scene, inner
	}
	return nil, nil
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
	for _, declared := range d.declared {
		p := &d.plans[declared.plan]
		d.Report(p.class, d.tables[declared.table], p.values.Try(p.class), d.missing(declared.plan))
	}
}
