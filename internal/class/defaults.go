package class

import (
	"reflect"

	"github.com/tendon-engine/tendon/cells"
)

// defaults is what one run of the constructor showed about a class.
type defaults struct {
	prototype Addr        // a new object that is never changed
	shareable bool        // a plain copy of the prototype shares nothing that can change
	untouched []embedding // embedded classes that the constructor left wholly zero
	unset     Overlay     // defaults of cells that the constructor did not set
	cells     Overlay     // defaults of all cells that have one
}

func (c *Class) loadDefaults() *defaults {
	if d := c.defaults.Load(); d != nil {
		return d
	}
	d := &defaults{prototype: c.construct()}
	for _, e := range c.embeds {
		d.inherit(c, e)
	}
	d.apply(d.prototype)
	for _, p := range c.Properties {
		if p.InCell && *p.flag(d.prototype) != cells.Unset {
			d.cells = append(d.cells, Entry{p, p.Read(d.prototype)})
		}
	}
	d.shareable = shareable(d.prototype.pointer(c.Go).Elem())
	c.defaults.CompareAndSwap(nil, d)
	return c.defaults.Load()
}

// inherit notes which defaults of an embedded class the constructor left to it.
func (d *defaults) inherit(c *Class, e embedding) {
	base := e.class.loadDefaults()
	if base.prototype.pointer(e.class.Go).Elem().IsZero() {
		return
	}
	if d.prototype.plus(e.offset).pointer(e.class.Go).Elem().IsZero() {
		d.untouched = append(d.untouched, e)
		return
	}
	for _, entry := range base.cells {
		if p := c.byName[entry.Property.Name]; p != nil && *p.flag(d.prototype) == cells.Unset {
			d.unset = append(d.unset, Entry{p, entry.Value})
		}
	}
}

func (d *defaults) apply(object Addr) {
	for _, e := range d.untouched {
		base := e.class.loadDefaults()
		from := base.prototype
		if !base.shareable {
			from = e.class.construct()
			base.apply(from)
		}
		object.plus(e.offset).pointer(e.class.Go).Elem().Set(from.pointer(e.class.Go).Elem())
	}
	d.unset.fillUnset(object)
}

func (o Overlay) fillUnset(object Addr) {
	for _, entry := range o {
		if p := entry.Property; *p.flag(object) == cells.Unset {
			p.store(object, p.Type.Clone(entry.Value))
		}
	}
}

func shareable(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			if !shareable(field) {
				return false
			}
		}
	case reflect.Array:
		for i := range v.Len() {
			if !shareable(v.Index(i)) {
				return false
			}
		}
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Chan, reflect.Func, reflect.UnsafePointer:
		return v.IsNil()
	}
	return true
}

func (c *Class) construct() Addr {
	if c.Construct == nil {
		return target(reflect.New(c.Go))
	}
	return c.Construct()
}

// New returns an object with the class's defaults.
func (c *Class) New() Ref {
	d, object := c.loadDefaults(), Ref{c, c.construct()}
	if d.untouched != nil || d.unset != nil {
		d.apply(object.Addr)
	}
	if c.Role != ValueRole {
		As[header](object.Root()).outer = object
	}
	return object
}

// Default returns the address of a property's value in a new object. The
// caller must not change it.
func (c *Class) Default(p *Property) Addr { return p.Read(c.loadDefaults().prototype) }

// FillUnsetCells gives the cells of a struct literal the class's defaults.
func (r Ref) FillUnsetCells() { r.Class.loadDefaults().cells.fillUnset(r.Addr) }
