package resource

import (
	"reflect"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/class"
)

type header = class.ResourceHeader

// Base makes the struct that embeds it a resource.
type Base struct {
	header

	// Changed is emitted after [Set], a revert or a reload changed the resource.
	// Assigning to a field emits nothing.
	Changed cells.Event

	file   *file // its own
	keeper *file // the file it is kept inside, which must stay loaded to reload it
}

// A Resource is a pointer to a struct that embeds [Base].
type Resource interface {
	class.Resource
	base() *Base
}

func (b *Base) base() *Base { return b }

// Path returns the resource's file, from the root of its session. It is ""
// for a resource that has no file of its own.
func (b *Base) Path() string {
	if b.file == nil || !class.Known(b) {
		return ""
	}
	return b.file.path
}

// LocalToScene reports whether each instance of a scene gets its own copy of the
// resource, and of those that hold it. A file says so with _local = true.
func (b *Base) LocalToScene() bool { return *class.Local(&b.header) }

// MarkLocalToScene sets what LocalToScene reports, for instances made from now on.
func (b *Base) MarkLocalToScene(local bool) {
	*class.Local(&b.header) = local
	class.Revision.Add(1)
}

// PathOf is [Base.Path] for any resource, also one that has a field called Path.
func PathOf(r Resource) string { return r.base().Path() }

func baseOf(object class.Ref) *Base { return class.As[Base](object.Root()) }

// fileOf returns a resource's own file, or nil.
func fileOf(r Resource) *file {
	if reflect.ValueOf(r).IsNil() {
		panic("resource: the resource is nil")
	}
	return baseOf(class.Of(r)).file
}

// as returns an object as a T, which may be a class that it embeds.
func as[T any](object class.Ref) (T, bool) {
	value, ok := object.Into(reflect.TypeFor[T]())
	if !ok {
		var zero T
		return zero, false
	}
	return reflect.TypeAssert[T](value)
}

func init() { class.HasFile = func(object class.Ref) bool { return baseOf(object).file != nil } }
