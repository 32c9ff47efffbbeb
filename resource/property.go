package resource

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/class"
)

func objectOf(object any) (class.Ref, error) {
	ref, ok := class.OfAny(object)
	if !ok {
		return ref, notAnObject(object)
	}
	return ref, nil
}

func notAnObject(object any) error {
	return fmt.Errorf("a %T has no properties; pass a pointer to a struct that is not nil", object)
}

func propertyOf(object any, name string) (class.Ref, *class.Property, error) {
	ref, err := objectOf(object)
	if err != nil {
		return ref, nil, err
	}
	p := ref.Class.Find(name)
	if p == nil {
		return ref, nil, errors.New(ref.Class.NoProperty(name))
	}
	return ref, p, nil
}

// Get returns a property of a resource, a node or a value object. For a cell
// that is the value in it. Slices, maps and value objects are copied, so what
// Get returned stays as it was; resources are not.
func Get(object any, name string) (any, error) {
	ref, p, err := propertyOf(object, name)
	if err != nil {
		return nil, err
	}
	return p.Get(ref.Addr), nil
}

// Set checks a value against a property's type and limits and sets it, through
// the class's setter if it has one. It takes what a file could spell the value
// as: any real number for a float, a name for an enum, a list for a vector.
func Set(object any, name string, value any) error {
	ref, ok := class.OfAny(object)
	if !ok {
		return notAnObject(object)
	}
	p := ref.Class.Find(name)
	switch {
	case p == nil:
		return errors.New(ref.Class.NoProperty(name))
	case ref.Class.Role != class.ResourceRole:
		return p.Set(ref.Addr, value)
	}
	return announceChange(ref, p, func() error { return p.Set(ref.Addr, value) })
}

// announceChange emits a resource's Changed if write changes the property.
func announceChange(resource class.Ref, p *class.Property, write func() error) error {
	if resource.Class.Role != class.ResourceRole || baseOf(resource).Changed == (cells.Event{}) { // nothing ever listened
		return write()
	}
	before := p.Type.Snapshot(p.Read(resource.Addr))
	err := write()
	if !p.Type.Equal(before, p.Read(resource.Addr), nil) {
		baseOf(resource).Changed.Emit()
	}
	return err
}

// A Hint is what a field's tag says about its values.
type Hint = class.Hint

// A Property describes one property of a class.
type Property struct {
	Name string
	// Type is the declared type; for a cell, that of its value.
	Type reflect.Type
	Hint Hint
	// Default is the value in a new object.
	Default any
}

// Properties lists the properties of an object's class, in the order of their
// declaration, or nil if it is not a pointer to a struct.
func Properties(object any) (properties []Property) {
	ref, ok := class.OfAny(object)
	if !ok {
		return nil
	}
	fresh := ref.Class.New()
	for _, p := range ref.Class.Properties {
		if p.IsHidden() {
			continue
		}
		hint := p.Hint
		hint.Options = slices.Clone(hint.Options)
		properties = append(properties, Property{p.Name, p.Type.Go, hint, p.Get(fresh.Addr)})
	}
	return properties
}

// ClassName returns the name that an object's class was defined with, or "".
func ClassName(object any) string {
	if ref, ok := class.OfAny(object); ok {
		return ref.Class.Name
	}
	return ""
}
