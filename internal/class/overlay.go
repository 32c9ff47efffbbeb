package class

import (
	"errors"
	"slices"

	"github.com/tendon-engine/tendon/internal/form"
)

// An Overlay is what differs from a class's defaults, in the order of the
// class's properties. It and its values never change once it is made, so
// overlays share them freely.
type Overlay []Entry

// An Entry is one value of an overlay.
type Entry struct {
	Property *Property
	Value    Addr
}

func (o Overlay) search(p *Property) (int, bool) {
	i := 0
	for i < len(o) && o[i].Property.index < p.index {
		i++
	}
	return i, i < len(o) && o[i].Property.index == p.index
}

func (o Overlay) has(p *Property) bool {
	_, found := o.search(p)
	return found
}

// Put sets a value in an overlay that is still being made.
func (o Overlay) Put(p *Property, value Addr) Overlay {
	i, found := o.search(p)
	if found {
		o[i].Value = value
		return o
	}
	return slices.Insert(o, i, Entry{p, value})
}

// With returns o with top laid over it.
func (o Overlay) With(top Overlay) Overlay {
	if len(o) == 0 {
		return top
	}
	merged := slices.Clone(o)
	for _, entry := range top {
		merged = merged.Put(entry.Property, entry.Value)
	}
	return merged
}

// Value returns a property's value, and whether the overlay has it. If not,
// the value is the default of c.
func (o Overlay) Value(c *Class, p *Property) (Addr, bool) {
	if i, found := o.search(p); found {
		return o[i].Value, true
	}
	return c.Default(p), false
}

// A Refusal is a setter's error.
type Refusal struct {
	Property *Property
	Err      error
}

// Apply writes copies of the values into a new object. A value that is refused
// gets another try after the rest, on which its setter may depend.
func (o Overlay) Apply(object Addr) []Refusal {
	refusals := o.applyOnce(object)
	for tried := len(o); len(refusals) > 0 && len(refusals) < tried; {
		var again Overlay
		for _, refusal := range refusals {
			i, _ := o.search(refusal.Property)
			again = append(again, o[i])
		}
		tried, refusals = len(again), again.applyOnce(object)
	}
	return refusals
}

func (o Overlay) applyOnce(object Addr) (refusals []Refusal) {
	for _, entry := range o {
		p := entry.Property
		if p.direct {
			p.store(object, entry.Value)
		} else if err := p.Write(object, p.Type.Clone(entry.Value)); err != nil {
			refusals = append(refusals, Refusal{p, err})
		}
	}
	return refusals
}

// Try returns what a new object of the class would refuse.
func (o Overlay) Try(c *Class) []Refusal {
	if !slices.ContainsFunc(o, func(entry Entry) bool { return entry.Property.HasSetter() }) {
		return nil
	}
	return o.Apply(c.New().Addr)
}

// Missing returns the required properties that the overlay leaves nil, links
// between nodes aside.
func (o Overlay) Missing(c *Class) (missing []*Property) {
	for _, p := range c.Required {
		if p.Type.Kind != NodeLink {
			if value, _ := o.Value(c, p); p.Type.isNil(value) {
				missing = append(missing, p)
			}
		}
	}
	return missing
}

// Reload gives an object that was made from the overlay was only what differs
// in o. It reports whether it wrote anything.
func (o Overlay) Reload(object Ref, was Overlay) (bool, error) {
	return o.rewrite(object, func(p *Property) Addr {
		if !o.has(p) && !was.has(p) {
			return Addr{}
		}
		old, _ := was.Value(object.Class, p)
		value, _ := o.Value(object.Class, p)
		if p.Type.Equal(old, value, nil) {
			return Addr{}
		}
		return p.Type.merge(p.Read(object.Addr), old, value, wholeList)
	})
}

// Revert gives an object every value of o that it lacks. It reports whether it
// wrote anything.
func (o Overlay) Revert(object Ref) (bool, error) {
	return o.rewrite(object, func(p *Property) Addr {
		if o.Holds(object, p, nil) {
			return Addr{}
		}
		value, _ := o.Value(object.Class, p)
		return value
	})
}

// Holds reports whether the object has the overlay's value of a property.
// Resources that a constructor made are compared by value, and others by same.
func (o Overlay) Holds(object Ref, p *Property, same func(was, now Ref) bool) bool {
	value, has := o.Value(object.Class, p)
	if !has {
		same = new(likeness).same
	}
	return p.Type.Kind == NodeLink || p.Type.Equal(value, p.Read(object.Addr), same)
}

// rewrite writes what choose returns for each property, unless that is nil.
func (o Overlay) rewrite(object Ref, choose func(*Property) Addr) (wrote bool, err error) {
	var fresh Addr
	var changes Overlay
	for _, p := range object.Class.Properties {
		value := choose(p)
		if value.IsNil() {
			continue
		}
		if !o.has(p) && p.Type.reachesResources() { // the prototype's own must not be shared
			if fresh.IsNil() {
				fresh = object.Class.New().Addr
			}
			value = p.Read(fresh)
		}
		changes = append(changes, Entry{p, value})
	}
	for _, refusal := range changes.Apply(object.Addr) {
		err = errors.Join(err, refusal.Err)
	}
	return changes != nil, err
}

// Entry returns the value of a table that spells a property, under any of its names.
func (c *Class) Entry(table form.Value, p *Property) form.Value {
	if v := table.Get(p.Name); v.Exists() {
		return v
	}
	for v := range table.All() {
		if key := v.Key(); key != "" && key[0] != '_' && c.Find(key) == p {
			return v
		}
	}
	return form.Value{}
}
