package class

import (
	"errors"
	"reflect"
	"slices"
)

// A listRule says how to merge lists that differ in length.
type listRule bool

const (
	wholeList listRule = false // now wins
	byItem    listRule = true  // now, less what only was has, plus what only live has
)

// merge returns a new value: live, with the parts that differ between was and
// now taken from now. Parts are the properties of a value object, the entries
// of a map, and the items of a list whose length nobody changed.
func (t *Type) merge(live, was, now Addr, lists listRule) Addr {
	if t.Equal(was, now, nil) {
		return t.Clone(live)
	}
	if t.isNil(live) || t.isNil(was) || t.isNil(now) {
		return t.Clone(now)
	}
	switch t.Kind {
	case Pointer:
		merged := t.New()
		*As[Addr](merged) = t.Elem.merge(*As[Addr](live), *As[Addr](was), *As[Addr](now), lists)
		return merged
	case Struct:
		return t.mergeStruct(live, was, now, lists)
	case Map:
		return t.mergeMap(live, was, now, lists)
	case Slice, Array:
		return t.mergeItems(live, was, now, lists)
	}
	return t.Clone(now)
}

func (t *Type) mergeStruct(live, was, now Addr, lists listRule) Addr {
	merged := t.Clone(live)
	for _, p := range t.Class.Properties {
		old, value := p.Read(was), p.Read(now)
		if !p.Type.Equal(old, value, nil) && p.Write(merged, p.Type.merge(p.Read(live), old, value, lists)) != nil {
			return t.Clone(now)
		}
	}
	return merged
}

func (t *Type) mergeItems(live, was, now Addr, lists listRule) Addr {
	merged := t.Clone(live)
	items, count := t.elements(merged)
	oldItems, oldCount := t.elements(was)
	newItems, newCount := t.elements(now)
	if resized := count != oldCount || count != newCount; resized && lists == byItem {
		return t.mergeByItem(live, was, now)
	} else if resized {
		return t.Clone(now)
	}
	for i := range count {
		if old, value := t.index(oldItems, i), t.index(newItems, i); !t.Elem.Equal(old, value, nil) {
			t.Elem.assign(t.index(items, i), t.Elem.merge(t.index(items, i), old, value, lists))
		}
	}
	return merged
}

func (t *Type) mergeByItem(live, was, now Addr) Addr {
	list := func(of Addr) (items []Addr) {
		first, count := t.elements(of)
		for i := range count {
			items = append(items, t.index(first, i))
		}
		return items
	}
	take := func(items *[]Addr, wanted Addr) bool {
		i := slices.IndexFunc(*items, func(item Addr) bool { return t.Elem.Equal(item, wanted, nil) })
		if i == 0 {
			*items = (*items)[1:]
		} else if i > 0 {
			*items = slices.Delete(*items, i, i+1)
		}
		return i >= 0
	}
	items, onlyWas, onlyLive := list(now), list(was), []int{}
	liveItems := list(live)
	for i, item := range liveItems {
		if !take(&onlyWas, item) {
			onlyLive = append(onlyLive, i)
		}
	}
	for _, item := range onlyWas {
		take(&items, item)
	}
	for _, i := range onlyLive {
		items = slices.Insert(items, min(i, len(items)), liveItems[i])
	}
	merged := t.New()
	for _, item := range items {
		t.At(merged).Set(reflect.Append(t.At(merged), t.Elem.At(t.Elem.Clone(item))))
	}
	return merged
}

func (t *Type) mergeMap(live, was, now Addr, lists listRule) Addr {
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
			entries.SetMapIndex(key, t.Elem.At(t.Elem.merge(t.Elem.box(current), t.Elem.box(old), value, lists)))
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
		value := copier.Value(p.Type, p.Type.merge(other.Read(to.Addr), was, p.Read(from.Addr), byItem))
		if err := other.Write(to.Addr, value); err != nil {
			return err
		}
	}
	return nil
}
