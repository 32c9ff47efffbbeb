package resource

import (
	"fmt"
	"reflect"

	"github.com/tendon-engine/tendon/internal/class"
)

// Define registers a resource, a node or a value class under the name that
// files call it by. Call it from an init function.
//
// construct returns a new object, as a pointer to a struct, that holds the
// class's defaults. An embedded class that it leaves wholly zero, and a cell
// that it never sets, keep the defaults of the embedded class. A value class
// may return the struct itself, and is then held by value behind interfaces.
//
// Define panics if the name is taken or a field cannot be a property.
func Define[T any](name string, construct func() T, options ...Option) {
	definition := class.Definition{Name: name}
	t := reflect.TypeFor[T]()
	switch {
	case t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct:
		t = t.Elem()
		definition.Construct = func() class.Addr {
			object := construct()
			return *class.As[class.Addr](class.AddrOf(&object))
		}
	case t.Kind() == reflect.Struct && class.For(t).Role == class.ValueRole:
		definition.ByValue = true
		definition.Construct = func() class.Addr { return class.AddrOf(new(construct())) }
	default:
		panic(fmt.Sprintf("resource.Define(%q): the function must return a pointer to a struct, not a %v", name, t))
	}
	for _, option := range options {
		option.apply(&definition)
	}
	if err := class.Define(t, definition); err != nil {
		panic(fmt.Sprintf("resource.Define(%q): %v", name, err))
	}
}

// An Option declares something about a class that its fields cannot.
type Option struct{ apply func(*class.Definition) }

// Was gives a class's former names, which files may still use.
func Was(names ...string) Option {
	return Option{func(d *class.Definition) { d.Was = append(d.Was, names...) }}
}

// Retired names properties that a class no longer has. Files may still hold
// them, and saving leaves their values there.
func Retired(properties ...string) Option {
	return Option{func(d *class.Definition) { d.Retired = append(d.Retired, properties...) }}
}

// Computed declares a property that has a getter and a setter but no field.
func Computed[T, V any](name string, get func(T) V, set func(T, V) error) Option {
	computed := class.Computed{Name: name, Get: reflect.ValueOf(get), Set: reflect.ValueOf(set)}
	return Option{func(d *class.Definition) { d.Computed = append(d.Computed, computed) }}
}

// New returns an object with its class's defaults. T is a pointer to a struct.
func New[T any]() T {
	t := reflect.TypeFor[T]()
	if t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct {
		panic(fmt.Sprintf("resource.New: the type must be a pointer to a struct, not %v", t))
	}
	object := class.For(t.Elem()).New().Addr
	return *class.As[T](class.AddrOf(&object))
}

// Make returns a new object of a class, as a pointer, with values set as [Set]
// sets them. Its error lists every value that was refused.
func Make(className string, values map[string]any) (any, error) {
	c, err := class.Named(className)
	if err != nil {
		return nil, err
	}
	object, err := c.Make(reflect.ValueOf(values))
	if err != nil {
		return nil, err
	}
	return object.Interface(), nil
}
