package scene

import (
	"errors"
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
			if at, ok = d.child(key); !ok && name[0] == '%' {
				at, ok = d.child(childKey{d.plans[key.parent].owner, name})
			}
		}
		if !ok {
			d.lacks(entry, key, fmt.Sprintf("there is no node %q", path))
			return 0, false
		}
	}
	return at, true
}

// lacks reports a node that is not there. If another scene should have had it,
// that scene has changed, and this one still loads and keeps what it said.
func (d *sceneDecoder) lacks(at form.Value, key childKey, message string) {
	switch {
	case d.broken[key.parent] || d.Full():
	case d.plans[key.parent].inner:
		d.Warn(at, errors.New(message+d.suggest(key)))
	default:
		d.Fault(at, errors.New(message+d.suggest(key)))
	}
}

func (d *sceneDecoder) child(key childKey) (int32, bool) {
	if at, ok := d.exactChild(key); ok {
		return at, true
	}
	if d.byFold == nil {
		d.byFold = map[childKey]int32{}
	}
	for ; d.folded < len(d.plans); d.folded++ {
		p := &d.plans[d.folded]
		d.addFolded(childKey{p.parent, names.Fold(p.name)})
		if p.unique {
			d.addFolded(childKey{p.owner, names.Fold("%" + p.name)})
		}
	}
	at, ok := d.byFold[childKey{key.parent, names.Fold(key.name)}]
	return at, ok && at >= 0
}

func (d *sceneDecoder) addFolded(key childKey) {
	if _, taken := d.byFold[key]; taken {
		d.byFold[key] = -1
	} else {
		d.byFold[key] = int32(d.folded)
	}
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

// resolvePointers turns each { _node = "path" } into a link. The path starts
// at the node that has the property.
func (d *sceneDecoder) resolvePointers() {
	for _, entry := range d.pointer {
		d.setLink(link{entry.plan, d.target(entry), entry.property, true})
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
		if property.Type.Kind == class.NodeLink && d.linkOf(at, property) < 0 {
			missing = append(missing, property)
		}
	}
	return missing
}

var connectionKeys = []string{"from", "signal", "to", "method"}

// connectionEntries returns a table's entries in the order of connectionKeys.
func connectionEntries(table form.Value) (entries [4]form.Value) {
	for entry := range table.All() {
		if i := slices.Index(connectionKeys, names.Fold(entry.Key())); i >= 0 {
			entries[i] = entry
		}
	}
	return entries
}

func (d *sceneDecoder) connection(table form.Value, index int32) {
	entries := connectionEntries(table)
	for entry := range table.All() {
		if !slices.Contains(entries[:], entry) {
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
	h, signalErr, methodErr := hookUp(d.plans[from].class, d.plans[to].class, signalName, methodName)
	if signalErr != nil {
		d.Fault(entries[1], signalErr)
	}
	if methodErr != nil {
		d.Fault(entries[3], methodErr)
	}
	if signalErr == nil && methodErr == nil {
		d.wires = append(d.wires, wire{h, from, to, index, true})
	}
}
