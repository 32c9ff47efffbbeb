package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/internal/names"
)

// This file decodes what names nodes by their paths.

// find returns the plan that a path leads to from another, or reports why not.
func (d *sceneDecoder) find(from int32, entry form.Value) (int32, bool) {
	path, ok := d.Text(entry)
	if !ok {
		return 0, false
	}
	at := from
	for name := range strings.SplitSeq(strings.ReplaceAll(path, `\`, "/"), "/") {
		key := childKey{at, name}
		switch name {
		case "", ".":
		case "..":
			at, ok = d.plans[at].parent, at > 0
		default:
			at, ok = d.child(key)
		}
		if !ok {
			if !d.broken[key.parent] && !d.Full() {
				d.Faultf(entry, "there is no node %q%s", path, d.suggest(key))
			}
			return 0, false
		}
	}
	return at, true
}

// exactChild lists an instance's nodes when a path first leads into it.
func (d *sceneDecoder) exactChild(key childKey) (int32, bool) {
	if end, ok := d.unlisted[key.parent]; ok {
		for at := key.parent + 1; at < end; at++ {
			d.byName[childKey{d.plans[at].parent, d.plans[at].name}] = at
		}
		delete(d.unlisted, key.parent)
	}
	at, ok := d.byName[key]
	return at, ok
}

func (d *sceneDecoder) child(key childKey) (int32, bool) {
	if at, ok := d.exactChild(key); ok {
		return at, true
	}
	if d.byFold == nil {
		d.byFold = map[childKey]int32{}
		for at := range d.plans {
			d.addFolded(int32(at))
		}
	}
	at, ok := d.byFold[childKey{key.parent, names.Fold(key.name)}]
	return at, ok && at >= 0
}

func (d *sceneDecoder) addFolded(at int32) {
	key := childKey{d.plans[at].parent, names.Fold(d.plans[at].name)}
	if _, taken := d.byFold[key]; taken {
		at = -1
	}
	d.byFold[key] = at
}

func (d *sceneDecoder) suggest(key childKey) string {
	if key.parent == 0 && key.name == d.plans[0].name {
		return `; paths start below the root, which is "."`
	}
	const nearby = 2000 // bounds the work of one error in a huge scene
	return names.Suggest(key.name, func(yield func(string) bool) {
		for _, p := range d.plans[key.parent:min(int(key.parent)+nearby, len(d.plans))] {
			if p.parent == key.parent && !yield(p.name) {
				return
			}
		}
	})
}

type linkKey struct {
	from     int32
	property *class.Property
}

// resolvePointers turns each { _node = "path" } into a link. The path starts
// at the node that has the property.
func (d *sceneDecoder) resolvePointers() {
	d.linked = make(map[linkKey]int, len(d.links))
	for i, l := range d.links {
		d.linked[linkKey{l.from, l.property}] = i
	}
	for _, entry := range d.pointer {
		l := link{from: entry.plan, to: d.target(entry), property: entry.property}
		if i, overrides := d.linked[linkKey{l.from, l.property}]; overrides {
			d.links[i] = l
		} else {
			d.linked[linkKey{l.from, l.property}], d.links = len(d.links), append(d.links, l)
		}
	}
}

func (d *sceneDecoder) target(entry pointerEntry) int32 {
	path, wanted := entry.value.Get("_node"), entry.property.Type.Class
	if class.IsNil(entry.value) {
		return -1
	}
	if !path.Exists() || entry.value.Len() != 1 {
		d.Faultf(entry.value, `%s must be { _node = "path" }, not %s`, entry.value.Key(), entry.value.Describe())
		return -1
	}
	at, ok := d.find(entry.plan, path)
	if !ok || d.plans[at].class == nil {
		return -1
	}
	if got := d.plans[at].class; !got.Is(wanted) {
		d.Faultf(entry.value, "%s must be %s, but %s is %s", entry.value.Key(), wanted.Indefinite(), path.Describe(), got.Indefinite())
	}
	return at
}

// missing returns the required properties that a plan leaves nil.
func (d *sceneDecoder) missing(at int32) []*class.Property {
	p := &d.plans[at]
	missing := p.values.Missing(p.class)
	for _, property := range p.class.Required {
		if i, linked := d.linked[linkKey{at, property}]; property.Type.Kind == class.NodeLink && (!linked || d.links[i].to < 0) {
			missing = append(missing, property)
		}
	}
	return missing
}

var connectionKeys = []string{"from", "signal", "to", "method"}

func (d *sceneDecoder) connection(table form.Value) {
	var entries [4]form.Value
	for entry := range table.All() {
		if i := slices.Index(connectionKeys, names.Fold(entry.Key())); i >= 0 {
			entries[i] = entry
		} else {
			d.Faultf(entry, "a connection has no %q%s", entry.Key(), names.Suggest(entry.Key(), slices.Values(connectionKeys)))
		}
	}
	if i := slices.Index(entries[:], form.Value{}); i >= 0 {
		d.Faultf(table, "the connection needs %q", connectionKeys[i])
		return
	}
	from, hasFrom := d.find(0, entries[0])
	signalName, hasSignal := d.Text(entries[1])
	to, hasTo := d.find(0, entries[2])
	methodName, hasMethod := d.Text(entries[3])
	if !hasFrom || !hasSignal || !hasTo || !hasMethod || d.plans[from].class == nil || d.plans[to].class == nil {
		return
	}
	signal, signalErr := d.plans[from].class.Signal(signalName)
	if signalErr != nil {
		d.Fault(entries[1], signalErr)
	}
	method, err := d.plans[to].class.Method(methodName)
	if err == nil && signalErr == nil {
		if err = signal.Accepts(method.Type, 1); err != nil {
			err = fmt.Errorf("%s does not fit: %w", method.Name, err)
		}
	}
	if err != nil {
		d.Fault(entries[3], err)
	}
	d.wires = append(d.wires, wire{from, to, signal, method.Func})
}
