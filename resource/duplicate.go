package resource

import (
	"reflect"

	"github.com/tendon-engine/tendon/internal/class"
)

// Subresources says which of the resources that a deep copy reaches it copies.
type Subresources int

const (
	// Internal copies the resources that have no file of their own.
	Internal Subresources = iota
	// All copies every resource.
	All
	// None shares every resource.
	None
)

// Duplicate returns a new resource of r's class, with no file and no
// connections, that holds the same slices, maps, value objects and resources.
func Duplicate[T Resource](r T) T { return retyped(r, class.Of(r).Shallow()) }

// DuplicateDeep is [Duplicate] that also copies slices, maps, value objects and
// the chosen resources, each once: two properties that held one thing hold one copy.
func DuplicateDeep[T Resource](r T, subresources Subresources) T {
	var copier class.Copier
	switch subresources {
	case Internal:
		copier.Copies = func(held class.Ref) bool { return baseOf(held).file == nil }
	case All:
		copier.Copies = func(class.Ref) bool { return true }
	}
	return retyped(r, copier.Resource(class.Of(r)))
}

// retyped returns a copy of original as the same static type.
func retyped[T Resource](original T, duplicate class.Ref) T {
	if same, ok := duplicate.Interface().(T); ok {
		return same
	}
	embedded, _ := duplicate.Into(reflect.TypeOf(original))
	return embedded.Interface().(T)
}
