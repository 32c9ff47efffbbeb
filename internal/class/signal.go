package class

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/adapt"
	"github.com/tendon-engine/tendon/internal/names"
)

// A Signal is an exported signal field of a class.
type Signal struct {
	Name  string
	Value reflect.Type // nil for an event

	field    reflect.Type
	offset   uintptr
	connect  reflect.Value
	listener reflect.Type
}

func newSignal(field reflect.StructField, offset uintptr) *Signal {
	connect, _ := reflect.PointerTo(field.Type).MethodByName("Connect")
	s := &Signal{
		Name: names.Snake(field.Name), field: field.Type, offset: offset,
		connect: connect.Func, listener: connect.Type.In(1),
	}
	if s.listener.NumIn() == 1 {
		s.Value = s.listener.In(0)
	}
	return s
}

// find returns the item whose name matches, or an error that suggests one.
func find[T any](c *Class, what, name string, items []T, nameOf func(T) string) (found T, err error) {
	key := names.Fold(name)
	for _, item := range items {
		if names.Fold(nameOf(item)) == key {
			return item, nil
		}
	}
	return found, fmt.Errorf("%v has no %s %q%s", c, what, name, names.Suggest(name, func(yield func(string) bool) {
		for _, item := range items {
			if !yield(nameOf(item)) {
				return
			}
		}
	}))
}

// Signal returns the signal that name stands for.
func (c *Class) Signal(name string) (*Signal, error) {
	return find(c, "signal", name, c.Signals, func(s *Signal) string { return s.Name })
}

// Method returns the exported method that name stands for.
func (c *Class) Method(name string) (reflect.Method, error) {
	methods := make([]reflect.Method, c.pointer.NumMethod())
	for i := range methods {
		methods[i] = c.pointer.Method(i)
	}
	return find(c, "method", name, methods, func(m reflect.Method) string { return names.Snake(m.Name) })
}

// Accepts checks that a function can listen: past its first skip parameters it
// takes nothing or the signal's value, and it returns nothing.
func (s *Signal) Accepts(function reflect.Type, skip int) error {
	if function != nil && function.Kind() == reflect.Func && function.NumOut() == 0 && !function.IsVariadic() {
		takes := function.NumIn() - skip
		if takes == 0 || takes == 1 && s.Value != nil && s.Value.AssignableTo(function.In(skip)) {
			return nil
		}
	}
	if s.Value == nil {
		return fmt.Errorf("a listener of %s must be a func()", s.Name)
	}
	return fmt.Errorf("a listener of %s must be a func() or a %v", s.Name, s.listener)
}

// Connect adds a listener that [Signal.Accepts], with its first arguments.
func (s *Signal) Connect(object Addr, function reflect.Value, arguments ...reflect.Value) cells.Connection {
	self := object.plus(s.offset).pointer(s.field)
	if function.Type() != s.listener || len(arguments) > 0 {
		original := function
		listener, value := adapt.Listener(self.Interface(), func() { original.Call(arguments) })
		if original.Type().NumIn() > len(arguments) {
			arguments = append(slices.Clip(arguments), reflect.ValueOf(value).Elem())
		}
		function = reflect.ValueOf(listener)
	}
	return s.connect.Call([]reflect.Value{self, function})[0].Interface().(cells.Connection)
}

// DisconnectAll ends the connections to all of an object's signals.
func (r Ref) DisconnectAll() {
	for _, s := range r.Class.Signals {
		if at := r.Addr.plus(s.offset); !As[Addr](at).IsNil() { // a signal is one pointer, nil until it is connected to
			at.pointer(s.field).Interface().(interface{ DisconnectAll() }).DisconnectAll()
		}
	}
}
