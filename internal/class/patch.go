package class

import (
	"slices"

	"github.com/tendon-engine/tendon/internal/form"
)

// A Patcher edits a file's text so that it spells an object's present values,
// and touches as little of it as it can.
type Patcher struct {
	Encoder
	Editor *form.Editor
	// Same reports whether the text that stood for the resource was now stands
	// for the resource now.
	Same func(was, now Ref) bool
}

// Table patches the table that was loaded as the overlay was, and returns the
// overlay that loading it will give.
func (p *Patcher) Table(table form.Value, object Ref, was Overlay) Overlay {
	now, shared := was, true
	for _, property := range object.Class.Properties {
		value := property.Read(object.Addr)
		old, had := was.Value(object.Class, property)
		if !was.Holds(object, property, p.Same) {
			p.Write(table, object.Class, property, old, value)
		} else if !had || !property.Type.reachesResources() || property.Type.Equal(old, value, nil) {
			continue
		}
		if shared {
			now, shared = slices.Clone(was), false
		}
		now = now.Put(property, property.Type.Snapshot(value))
	}
	return now
}

// Write makes a table spell a property's value, which differs from the one it had.
func (p *Patcher) Write(table form.Value, c *Class, property *Property, was, now Addr) {
	if at := c.Entry(table, property); at.Exists() {
		p.patch(property.Type, at, was, now, &property.Hint)
	} else {
		p.Editor.Insert(table, form.Field{Key: property.Name, Value: p.Property(property, now)})
	}
}

// Fail records why the text cannot be written.
func (p *Patcher) Fail(err error) { p.fail(err) }

// Snapshot returns a copy of a value at an address of its own.
func (t *Type) Snapshot(value Addr) Addr { return new(Copier).Value(t, value) }

// Snapshot returns the overlay that loading [Encoder.Fields] will give.
func (r Ref) Snapshot() (values Overlay) {
	for _, p := range r.Class.Properties {
		if !Overlay(nil).Holds(r, p, nil) {
			values = append(values, Entry{p, p.Type.Snapshot(p.Read(r.Addr))})
		}
	}
	return values
}

// patch edits the text of a value that differs.
func (p *Patcher) patch(t *Type, at form.Value, was, now Addr, hint *Hint) {
	if !t.isNil(was) && !t.isNil(now) && p.patchParts(t, at, was, now) {
		return
	}
	p.Editor.Replace(at, p.value(t, now, hint, at.Key()))
}

// patchParts reports false if the value has no parts to edit one by one.
func (p *Patcher) patchParts(t *Type, at form.Value, was, now Addr) bool {
	switch t.Kind {
	case Pointer:
		return p.patchParts(t.Elem, at, *As[Addr](was), *As[Addr](now))
	case Struct:
		p.patchProperties(t.Class, at, was, now)
		return true
	case Interface:
		old, _ := t.object(was)
		object, ok := t.object(now)
		if !ok || object.Class != old.Class || object.Class.Role != ValueRole {
			return false
		}
		p.patchProperties(object.Class, at, old.Addr, object.Addr)
		return true
	case Slice, Array:
		return p.patchItems(t, at, was, now)
	case Map:
		return p.patchEntries(t, at, was, now)
	}
	return false
}

func (p *Patcher) patchProperties(c *Class, table form.Value, was, now Addr) {
	for _, property := range c.Properties {
		old, value := property.Read(was), property.Read(now)
		if property.Type.Equal(old, value, p.Same) {
			continue
		}
		if at := c.Entry(table, property); at.Exists() {
			p.patch(property.Type, at, old, value, &property.Hint)
		} else {
			p.Editor.Insert(table, form.Field{Key: property.Name, Value: p.value(property.Type, value, &property.Hint, property.Name)})
		}
	}
}

// patchItems keeps the items that both lists start and end with.
func (p *Patcher) patchItems(t *Type, list form.Value, was, now Addr) bool {
	oldItems, oldEnd := t.elements(was)
	newItems, newEnd := t.elements(now)
	if list.Len() != oldEnd || newEnd == 0 && !list.IsInline() {
		return false
	}
	if !list.IsInline() && newEnd > oldEnd {
		for i := range newEnd {
			if _, _, ok := valueObject(t.Elem, t.index(newItems, i)); !ok {
				return false
			}
		}
	}
	equal := func(i, j int) bool { return t.Elem.Equal(t.index(oldItems, i), t.index(newItems, j), p.Same) }
	start := 0
	for start < min(oldEnd, newEnd) && equal(start, start) {
		start++
	}
	for min(oldEnd, newEnd) > start && equal(oldEnd-1, newEnd-1) {
		oldEnd, newEnd = oldEnd-1, newEnd-1
	}
	if !list.IsInline() && !p.pairable(t, oldItems, newItems, start, min(oldEnd, newEnd)) {
		return false
	}
	items := append(slices.Collect(list.All()), form.Value{})
	for i := start; i < max(oldEnd, newEnd); i++ {
		switch {
		case i >= newEnd:
			p.Editor.Remove(items[i])
		case i >= oldEnd && list.IsInline():
			p.Editor.InsertItem(list, items[oldEnd], p.value(t.Elem, t.index(newItems, i), nil, list.Key()))
		case i >= oldEnd:
			object, named, _ := valueObject(t.Elem, t.index(newItems, i))
			p.Editor.InsertTable(list, items[oldEnd], p.Fields(object, named))
		case !equal(i, i):
			p.patch(t.Elem, items[i], t.index(oldItems, i), t.index(newItems, i), nil)
		}
	}
	return true
}

// pairable reports whether [[tables]] can be edited in place: each old item and
// the new one at its index are value objects of one class.
func (p *Patcher) pairable(t *Type, oldItems, newItems Addr, start, end int) bool {
	for i := start; i < end; i++ {
		old, _, wasObject := valueObject(t.Elem, t.index(oldItems, i))
		item, _, isObject := valueObject(t.Elem, t.index(newItems, i))
		if !wasObject || !isObject || old.Class != item.Class {
			return false
		}
	}
	return true
}

// valueObject returns the value object at an address, and whether its text
// needs a _class.
func valueObject(t *Type, value Addr) (object Ref, named, ok bool) {
	switch {
	case t.isNil(value):
	case t.Kind == Pointer:
		return valueObject(t.Elem, *As[Addr](value))
	case t.Kind == Struct:
		return Ref{t.Class, value}, false, true
	case t.Kind == Interface:
		object, ok = t.object(value)
		return object, true, ok && object.Class.Role == ValueRole
	}
	return Ref{}, false, false
}

func (p *Patcher) patchEntries(t *Type, table form.Value, was, now Addr) bool {
	oldEntries, entries := t.At(was), t.At(now)
	if table.Len() != oldEntries.Len() || entries.Len() == 0 && !table.HasOwnText() {
		return false
	}
	for at := range table.All() {
		if key, err := t.readKey(at); err != nil || !oldEntries.MapIndex(t.Key.At(key)).IsValid() {
			return false // a setter of the holder changed the keys
		}
	}
	for at := range table.All() {
		key, _ := t.readKey(at)
		old, item := t.Elem.box(oldEntries.MapIndex(t.Key.At(key))), entries.MapIndex(t.Key.At(key))
		if !item.IsValid() {
			p.Editor.Remove(at)
		} else if value := t.Elem.box(item); !t.Elem.Equal(old, value, p.Same) {
			p.patch(t.Elem, at, old, value, nil)
		}
	}
	for _, key := range sortedKeys(entries) {
		if !oldEntries.MapIndex(key).IsValid() {
			p.Editor.Insert(table, p.entry(t, key, entries.MapIndex(key), table.Key()))
		}
	}
	return true
}
