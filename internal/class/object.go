package class

import (
	"reflect"
	"sync/atomic"
)

// A Ref is an object with its class.
type Ref struct {
	Class *Class
	Addr  Addr
}

// A header remembers the outermost object that embeds it.
type header struct{ outer Ref }

func (h *header) classHeader() *header { return h }

// ResourceHeader is the first field of the struct that all resources embed.
type ResourceHeader struct {
	header
	local bool // the property _local
}

func (*ResourceHeader) isResource() {}

// NodeHeader is the first field of the struct that all nodes embed.
type NodeHeader struct{ header }

func (*NodeHeader) isNode() {}

// An Object is a resource or a node.
type Object interface{ classHeader() *header }

// A Resource is a pointer to a struct that embeds a [ResourceHeader].
type Resource interface {
	Object
	isResource()
}

// A Node is a pointer to a struct that embeds a [NodeHeader].
type Node interface {
	Object
	isNode()
}

// belongs reports whether the header was filled in where it now lies, and not
// copied along with a struct.
func (h *header) belongs() bool {
	return h.outer.Class != nil && h.outer.Addr.distance(AddrOf(h)) == h.outer.Class.headerAt
}

// Known reports whether an object has met the class table at its present address.
func Known(o Object) bool { return o.classHeader().belongs() }

// Of returns the outermost object known to embed o, which must not be nil.
func Of(o Object) Ref {
	h := o.classHeader()
	if h.belongs() && sameType(h.outer.Class.nilPointer, o) {
		return h.outer
	}
	pointer := reflect.ValueOf(o)
	return For(pointer.Type().Elem()).outermost(target(pointer))
}

// OfAny is [Of] for a pointer to a struct of any kind of class.
func OfAny(object any) (Ref, bool) {
	if o, ok := object.(Object); ok && !addrIn(object).IsNil() {
		if h := o.classHeader(); h.outer.Addr == addrIn(object) && sameType(h.outer.Class.nilPointer, object) {
			return h.outer, true
		}
		return Of(o), true
	}
	pointer := reflect.ValueOf(object)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return Ref{}, false
	}
	if t := pointer.Type().Elem(); t.Kind() == reflect.Struct {
		return Ref{For(t), target(pointer)}, true
	}
	return Ref{}, false
}

// outermost returns the object around the c at addr. A struct literal learns
// its class here, and a copied struct forgets its original.
func (c *Class) outermost(addr Addr) Ref {
	h := As[header](addr.plus(c.headerAt))
	switch {
	case !h.belongs() && h.outer.Class != nil:
		AddrOf(h).pointer(c.root).Elem().SetZero()
	case h.belongs() && h.outer.Class.Is(c):
		return h.outer
	}
	h.outer = Ref{c, addr}
	return h.outer
}

// Root returns the address of the object's resource base or node.
func (r Ref) Root() Addr { return r.Addr.plus(r.Class.headerAt) }

// Pointer returns the object as a pointer to its own struct.
func (r Ref) Pointer() reflect.Value { return r.Addr.pointer(r.Class.Go) }

// Interface returns the object as a pointer to its own struct.
func (r Ref) Interface() any { return r.Addr.withTypeOf(r.Class.nilPointer) }

// Into returns the object as a value of a pointer or interface type. For a
// pointer to a class that it embeds, that is the embedded part.
func (r Ref) Into(t reflect.Type) (reflect.Value, bool) {
	if t == r.Class.pointer || t.Kind() == reflect.Interface && r.Class.pointer.Implements(t) {
		return r.Pointer(), true
	}
	for _, e := range r.Class.ancestors {
		if e.class.pointer == t {
			return r.Addr.plus(e.offset).pointer(e.class.Go), true
		}
	}
	return reflect.Value{}, false
}

// Fits reports whether an object of the class can be given to [Ref.Into].
func (c *Class) Fits(t reflect.Type) bool {
	if t.Kind() == reflect.Interface {
		return c.pointer.Implements(t)
	}
	return t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct && c.Is(For(t.Elem()))
}

// Outer returns the outermost object around a header that is [Known].
func Outer(o Object) Ref { return o.classHeader().outer }

// Revision counts what may have changed a scene's instances: reloads, and
// changes to which resources are local.
var Revision atomic.Uint64

// Local returns the address of a resource's mark that it is local to a scene.
func Local(h *ResourceHeader) *bool { return &h.local }

// IsLocal reports whether a resource is local to a scene.
func (r Ref) IsLocal() bool { return As[ResourceHeader](r.Root()).local }
