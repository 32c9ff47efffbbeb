package class

import (
	"errors"
	"reflect"
)

// merge returns a new value: live, with the parts that differ between was and
// now taken from now. Parts are the properties of a value object, the entries
// of a map, and the items of a list whose length nobody changed.
func (t *Type) merge(live, was, now Addr) Addr {
	if t.Equal(was, now, nil) {
		return t.Clone(live)
	}
	if t.isNil(live) || t.isNil(was) || t.isNil(now) {
		return t.Clone(now)
	}
	switch t.Kind {
	case Pointer:
		merged := t.New()
		*As[Addr](merged) = t.Elem.merge(*As[Addr](live), *As[Addr](was), *As[Addr](now))
		return merged
	case Struct:
		return t.mergeStruct(live, was, now)
	case Map:
		return t.mergeMap(live, was, now)
	case Slice, Array:
		return t.mergeItems(live, was, now)
	}
	return t.Clone(now)
}

func (t *Type) mergeStruct(live, was, now Addr) Addr {
	merged := t.Clone(live)
	for _, p := range t.Class.Properties {
		old, value := p.Read(was), p.Read(now)
		if !p.Type.Equal(old, value, nil) && p.Write(merged, p.Type.merge(p.Read(live), old, value)) != nil {
			return t.Clone(now)
		}
	}
	return merged
}

func (t *Type) mergeItems(live, was, now Addr) Addr {
	merged := t.Clone(live)
	items, count := t.elements(merged)
	oldItems, oldCount := t.elements(was)
	newItems, newCount := t.elements(now)
	if count != oldCount || count != newCount {
		return t.Clone(now)
	}
	for i := range count {
		if old, value := t.index(oldItems, i), t.index(newItems, i); !t.Elem.Equal(old, value, nil) {
			t.Elem.assign(t.index(items, i), t.Elem.merge(t.index(items, i), old, value))
		}
	}
	return merged
}

func (t *Type) mergeMap(live, was, now Addr) Addr {
	merged := t.Clone(live)
	entries, oldEntries, newEntries := t.At(merged), t.At(was), t.At(now)
	for key := range oldEntries.Seq() {
		if !newEntries.MapIndex(key).IsValid() {
			entries.SetMapIndex(key, reflect.Value{})
		}
	}
	for key, item := range newEntries.Seq2() {
		value, old, current := t.Elem.box(item), oldEntries.MapIndex(key), entries.MapIndex(key)
		switch {
		case old.IsValid() && t.Elem.Equal(t.Elem.box(old), value, nil):
		case old.IsValid() && current.IsValid():
			entries.SetMapIndex(key, t.Elem.At(t.Elem.merge(t.Elem.box(current), t.Elem.box(old), value)))
		default:
			entries.SetMapIndex(key, t.Elem.At(t.Elem.Clone(value)))
		}
	}
	return merged
}

// ErrNoCounterpart is the error of an edit that [Overlay.Replay] has no place for.
var ErrNoCounterpart = errors.New("the edited property has no counterpart")

// Replay repeats on the object to what was done to from since it had the
// overlay's values. Resources in the edits pass through the copier.
func (o Overlay) Replay(from, to Ref, copier *Copier) error {
	for _, p := range from.Class.Properties {
		if o.Holds(from, p, nil) {
			continue
		}
		var other *Property
		if to.Class != nil {
			other = to.Class.Find(p.Name)
		}
		if other == nil || other.Type != p.Type {
			return ErrNoCounterpart
		}
		was, _ := o.Value(from.Class, p)
		value := copier.Value(p.Type, p.Type.merge(other.Read(to.Addr), was, p.Read(from.Addr)))
		if err := other.Write(to.Addr, value); err != nil {
			return err
		}
	}
	return nil
}
