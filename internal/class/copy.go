package class

import "reflect"

// A Copier copies values, each thing once, so that the copies share what the
// originals share and cycles end.
type Copier struct {
	// Copies says which resources to copy. If it is nil, all are shared.
	Copies func(Ref) bool
	// Made, if set, hears of each resource that is copied.
	Made func(original, duplicate Ref)

	few   [6]copied
	count int
	many  map[original]Addr
}

// An original is a pointer, a slice, a map or a resource.
type original struct {
	at     Addr
	length int
	of     *Type // nil for an object
	class  *Class
}

type copied struct {
	original
	copy Addr
}

func (c *Copier) recall(key original) Addr {
	for i := range c.count {
		if c.few[i].original == key {
			return c.few[i].copy
		}
	}
	if c.many == nil {
		return Addr{}
	}
	return c.many[key]
}

func (c *Copier) remember(key original, duplicate Addr) {
	if c.count < len(c.few) {
		c.few[c.count] = copied{key, duplicate}
		c.count++
		return
	}
	if c.many == nil {
		c.many = map[original]Addr{}
	}
	c.many[key] = duplicate
}

// Substitute makes twin the copy of a resource.
func (c *Copier) Substitute(resource, twin Ref) {
	if resource.Class == twin.Class {
		c.remember(original{at: resource.Addr, class: resource.Class}, twin.Addr)
	}
}

// Clone returns a value that shares only resources with the given one. If the
// type has nothing to share, that is the same address.
func (t *Type) Clone(value Addr) Addr {
	if t.immutable() || t.Kind == Reference {
		return value
	}
	var c Copier
	clone := t.New()
	c.copy(t, clone, value)
	return clone
}

func (t *Type) immutable() bool {
	return t.plain || t.Kind == String || t.Kind == Enum || t.Kind == NodeLink
}

func (c *Copier) copy(t *Type, to, from Addr) {
	if t.immutable() || t.isNil(from) {
		t.assign(to, from)
		return
	}
	switch t.Kind {
	case Text:
		t.copyText(to, from)
	case Struct:
		c.copyStruct(t.Class, to, from)
	case Array:
		for i := range t.Go.Len() {
			c.copy(t.Elem, t.index(to, i), t.index(from, i))
		}
	case Bytes, Slice:
		c.copySlice(t, to, from)
	case Map:
		c.copyMap(t, to, from)
	case Pointer:
		*As[Addr](to) = c.copyTarget(t.Elem, *As[Addr](from))
	default:
		c.copyObject(t, to, from)
	}
}

func (t *Type) copyText(to, from Addr) {
	if !shareable(t.At(from)) {
		clone := t.New()
		if text, err := t.text(from).MarshalText(); err == nil && t.text(clone).UnmarshalText(text) == nil {
			from = clone
		}
	}
	t.assign(to, from)
}

// copyStruct keeps the fields that are not properties as Go's = does, and
// drops the signals' connections.
func (c *Copier) copyStruct(class *Class, to, from Addr) {
	to.pointer(class.Go).Elem().Set(from.pointer(class.Go).Elem())
	for _, s := range class.Signals {
		to.plus(s.offset).pointer(s.field).Elem().SetZero()
	}
	for _, p := range class.Properties {
		switch {
		case p.IsComputed():
			c.copyProperty(p, to, from)
		case !p.Type.immutable():
			c.copy(p.Type, to.plus(p.offset), from.plus(p.offset))
		}
	}
}

func (c *Copier) copyTarget(t *Type, from Addr) Addr {
	if t.Kind == Struct {
		return c.copyValueObject(Ref{t.Class, from})
	}
	key := original{at: from, of: t}
	clone := c.recall(key)
	if clone.IsNil() {
		clone = t.New()
		c.remember(key, clone)
		c.copy(t, clone, from)
	}
	return clone
}

func (c *Copier) copyValueObject(object Ref) Addr {
	key := original{at: object.Addr, class: object.Class}
	clone := c.recall(key)
	if clone.IsNil() {
		clone = target(reflect.New(object.Class.Go))
		c.remember(key, clone)
		c.copyStruct(object.Class, clone, object.Addr)
	}
	return clone
}

func (c *Copier) copySlice(t *Type, to, from Addr) {
	items, count := from.items()
	key := original{at: items, length: count, of: t}
	if earlier := c.recall(key); !earlier.IsNil() {
		t.assign(to, earlier)
		return
	}
	slice := t.makeSlice(to, count)
	c.remember(key, to)
	if t.Kind == Bytes || t.Elem.plain {
		reflect.Copy(slice, t.At(from))
		return
	}
	clones, _ := to.items()
	for i := range count {
		c.copy(t.Elem, t.index(clones, i), t.index(items, i))
	}
}

// makeSlice stores a new slice that is not nil.
func (t *Type) makeSlice(at Addr, length int) reflect.Value {
	slice := t.At(at)
	if length == 0 {
		slice.Set(reflect.MakeSlice(t.Go, 0, 0))
		return slice
	}
	slice.SetZero()
	slice.Grow(length)
	slice.SetLen(length)
	slice.SetCap(length)
	return slice
}

func (c *Copier) copyMap(t *Type, to, from Addr) {
	entries := t.At(from)
	key := original{at: target(entries), of: t}
	if earlier := c.recall(key); !earlier.IsNil() {
		t.assign(to, earlier)
		return
	}
	clone := reflect.MakeMapWithSize(t.Go, entries.Len())
	t.At(to).Set(clone)
	c.remember(key, to)
	for name, item := range entries.Seq2() {
		if !t.Elem.immutable() {
			duplicate := t.Elem.New()
			c.copy(t.Elem, duplicate, t.Elem.box(item))
			item = t.Elem.At(duplicate)
		}
		clone.SetMapIndex(name, item)
	}
}

func (c *Copier) copyObject(t *Type, to, from Addr) {
	object, ok := t.object(from)
	switch {
	case ok && object.Class.Role == ValueRole:
		clone := Ref{object.Class, c.copyValueObject(object)}.Pointer()
		if t.At(from).Elem().Kind() == reflect.Struct {
			clone = clone.Elem()
		}
		t.At(to).Set(clone)
	case ok && object.Class.Role == ResourceRole:
		if earlier := c.recall(original{at: object.Addr, class: object.Class}); !earlier.IsNil() {
			t.hold(to, Ref{object.Class, earlier})
			return
		}
		if c.Copies != nil && c.Copies(object) {
			t.hold(to, c.Resource(object))
			return
		}
		fallthrough
	default:
		t.assign(to, from)
	}
}

// Resource returns a new resource made from copies of another's properties.
func (c *Copier) Resource(from Ref) Ref {
	to := from.blank()
	if c.Copies != nil {
		c.remember(original{at: from.Addr, class: from.Class}, to.Addr)
	}
	for _, p := range from.Class.Properties {
		c.copyProperty(p, to.Addr, from.Addr)
	}
	if c.Made != nil {
		c.Made(from, to)
	}
	return to
}

// Value returns a copy of a value, at an address of its own.
func (c *Copier) Value(t *Type, value Addr) Addr {
	clone := t.New()
	c.copy(t, clone, value)
	return clone
}

// Node returns a new node with copies of another's properties, links aside.
func (c *Copier) Node(from Ref) Ref {
	to := from.Class.New()
	for _, p := range from.Class.Properties {
		if p.Type.Kind != NodeLink {
			c.copyProperty(p, to.Addr, from.Addr)
		}
	}
	return to
}

func (c *Copier) copyProperty(p *Property, to, from Addr) {
	if !p.HasSetter() && !p.InCell {
		c.copy(p.Type, to.plus(p.offset), from.plus(p.offset))
		return
	}
	value := p.Type.New()
	c.copy(p.Type, value, p.Read(from))
	p.force(to, value)
}

// force writes a value that another object holds. If the setter refuses it,
// the game put it there directly, and so does force.
func (p *Property) force(object, value Addr) {
	if p.Write(object, value) != nil && !p.IsComputed() {
		p.store(object, value)
	}
}

// Shallow returns a new resource that holds the same values as r.
func (r Ref) Shallow() Ref {
	to := r.blank()
	for _, p := range r.Class.Properties {
		value := p.Read(r.Addr)
		if p.copies {
			value = p.Type.Clone(value)
		}
		p.force(to.Addr, value)
	}
	return to
}

// blank returns a new object of r's class that has r's state outside properties.
func (r Ref) blank() Ref {
	to := r.Class.New()
	switch {
	case r.Class.HasReader:
		to.Replace(r)
	case r.Class.Body != nil:
		r.Class.Body.Share(to, r)
	}
	return to
}

// Replace assigns another object's struct to r, which keeps its own resource
// base and its signals' connections.
func (r Ref) Replace(other Ref) {
	c := r.Class
	old := Ref{c, target(reflect.New(c.Go))}
	old.Pointer().Elem().Set(r.Pointer().Elem())
	r.Pointer().Elem().Set(other.Pointer().Elem())
	r.Root().pointer(c.root).Elem().Set(old.Root().pointer(c.root).Elem())
	for _, s := range c.Signals {
		r.Addr.plus(s.offset).pointer(s.field).Elem().Set(old.Addr.plus(s.offset).pointer(s.field).Elem())
	}
}
