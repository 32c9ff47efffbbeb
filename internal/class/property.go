package class

import (
	"fmt"
	"reflect"

	"github.com/tendon-engine/tendon/cells"
)

// A Property is one named value of a class.
type Property struct {
	Name   string
	Type   *Type
	Hint   Hint
	InCell bool

	index          int
	was            []string
	offset, flagAt uintptr
	direct         bool // setting it is copying bytes
	plainFloat     bool // and those are a float64
	copies         bool
	getter, setter reflect.Value
	quickSetter    func(object, value Addr) error
	receiver       embedding // of the getter and the setter
}

// IsHidden reports whether the property is the engine's, and not the class's own.
func (p *Property) IsHidden() bool { return p.Name == localKey }

// HasSetter reports whether setting the property runs the class's own code.
func (p *Property) HasSetter() bool { return p.setter.IsValid() }

// IsComputed reports whether the property has no field.
func (p *Property) IsComputed() bool { return p.getter.IsValid() }

func (p *Property) flag(object Addr) *cells.Flag { return As[cells.Flag](object.plus(p.flagAt)) }

func (p *Property) self(object Addr) reflect.Value {
	return object.plus(p.receiver.offset).pointer(p.receiver.class.Go)
}

// Read returns the address of the value, which the caller must not change.
func (p *Property) Read(object Addr) Addr {
	if p.getter.IsValid() {
		return p.Type.box(p.getter.Call([]reflect.Value{p.self(object)})[0])
	}
	return object.plus(p.offset)
}

// store writes the field without asking the setter.
func (p *Property) store(object, value Addr) {
	p.Type.assign(object.plus(p.offset), value)
	if p.InCell {
		*p.flag(object) = cells.Changed
	}
}

// Write gives the object a value that the caller gives up, through the setter
// if there is one. It does not check the property's limits.
func (p *Property) Write(object, value Addr) error {
	if !p.setter.IsValid() {
		p.store(object, value)
		return nil
	}
	if p.quickSetter != nil {
		return p.named(p.quickSetter(object.plus(p.receiver.offset), value))
	}
	results := p.setter.Call([]reflect.Value{p.self(object), p.Type.At(value)})
	if len(results) == 1 && !results[0].IsNil() {
		return p.named(results[0].Interface().(error))
	}
	return nil
}

func (p *Property) named(refusal error) error {
	if refusal == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", p.Name, refusal)
}

// quickSetter returns a way to call the setter of a number, a vector or a colour
// without reflection, which would allocate, or nil.
func quickSetter(t *Type, setter reflect.Value) func(object, value Addr) error {
	switch {
	case !setter.IsValid():
	case t.Kind == Float && t.size == 8:
		return setterOf[float64](setter)
	case t.Kind == Float:
		return setterOf[float32](setter)
	case t.Go.Kind() == reflect.Int:
		return setterOf[int](setter)
	case t.Kind == Vec2:
		return setterOf[cells.Vec2](setter)
	case t.Kind == Color:
		return setterOf[cells.Color](setter)
	}
	return nil
}

func setterOf[V any](setter reflect.Value) func(object, value Addr) error {
	if setter.Type().NumOut() == 1 {
		set := funcAs[func(Addr, V) error](setter)
		return func(object, value Addr) error { return set(object, *As[V](value)) }
	}
	set := funcAs[func(Addr, V)](setter)
	return func(object, value Addr) error {
		set(object, *As[V](value))
		return nil
	}
}

// Get returns the value, or a copy of it if it can be changed in place.
func (p *Property) Get(object Addr) any {
	return p.Type.At(p.Type.Clone(p.Read(object))).Interface()
}

// Set converts and checks a value, and writes it.
func (p *Property) Set(object Addr, value any) error {
	if number, ok := value.(float64); ok && p.plainFloat && number >= p.Hint.Min && number <= p.Hint.Max {
		if *As[float64](object.plus(p.offset)) = number; p.InCell {
			*p.flag(object) = cells.Changed
		}
		return nil
	}
	return p.convertAndWrite(object, value)
}

func (p *Property) convertAndWrite(object Addr, value any) error {
	converted := p.Type.New()
	if err := p.Type.convert(converted, reflect.ValueOf(value), &p.Hint, p.Name); err != nil {
		return err
	}
	if p.copies {
		converted = p.Type.Clone(converted)
	}
	return p.Write(object, converted)
}

// Link points a NodeLink property at a node that fits it, or at nothing.
func (p *Property) Link(object Addr, node Ref) error {
	value := p.Type.New()
	if node.Class != nil {
		p.Type.hold(value, node)
	}
	return p.Write(object, value)
}

// Target returns the node that a NodeLink property points at, if any.
func (p *Property) Target(object Addr) (Ref, bool) {
	if value := p.Read(object); !p.Type.isNil(value) {
		return p.Type.Class.outermost(*As[Addr](value)), true
	}
	return Ref{}, false
}
