package class

import (
	"errors"
	"fmt"
	"reflect"
)

// convert stores a Go value that fits the type exactly, or that a file could
// spell it as: any real number for a float, a name for an enum, a list for a
// vector, a map for a value object.
func (t *Type) convert(to Addr, v reflect.Value, hint *Hint, name string) error {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	err := t.convertValue(to, v, name)
	if err == nil && (!t.within(to, hint) || hint != nil && hint.Required && t.isNil(to)) {
		err = errMismatch
	}
	if _, worded := errors.AsType[wordedError](err); err == nil || worded {
		return err
	}
	return wordedError{t.mismatch(name, hint, describe(v), err)}
}

// A wordedError already names the value at fault.
type wordedError struct{ error }

func (e wordedError) Unwrap() error { return e.error }

func fits(ok bool) error {
	if !ok {
		return errMismatch
	}
	return nil
}

func (t *Type) convertValue(to Addr, v reflect.Value, name string) error {
	isList := v.Kind() == reflect.Slice || v.Kind() == reflect.Array
	switch {
	case !v.IsValid():
		return fits(t.nilable())
	case v.Type().AssignableTo(t.Go):
		if t.Kind == Interface && v.Kind() == reflect.Pointer && v.IsNil() {
			return nil
		}
		t.At(to).Set(v)
		return t.validate(to, name)
	case t.Kind == Int || t.Kind == Uint || t.Kind == Float:
		return fits(t.convertNumber(to, v))
	case t.Kind == Reference || t.Kind == NodeLink || t.Kind == Interface:
		object, ok := OfAny(v.Interface())
		return fits(ok && t.hold(to, object))
	case t.Kind == Pointer:
		*As[Addr](to) = t.Elem.New()
		return t.Elem.convertValue(*As[Addr](to), v, name)
	case t.Kind == Bool && v.Kind() == reflect.Bool:
		*As[bool](to) = v.Bool()
		return nil
	case v.Kind() == reflect.String:
		return t.parse(to, v.String())
	case isList && (t.Kind == Slice || t.Kind == Array && t.Go.Len() == v.Len()):
		return t.convertItems(to, v, name)
	case isList:
		return fits(t.convertComponents(to, v))
	case v.Kind() == reflect.Map && t.Kind == Map:
		return t.convertMap(to, v, name)
	case v.Kind() == reflect.Map && t.Kind == Struct && v.Type().Key().Kind() == reflect.String:
		object, err := t.Class.Make(v)
		if err != nil {
			return wordedError{fmt.Errorf("%s: %w", name, err)}
		}
		t.assign(to, object.Addr)
		return nil
	}
	return errMismatch
}

// validate checks what Go's types cannot: that a file could hold the value.
func (t *Type) validate(value Addr, name string) error {
	switch {
	case t.Kind == Enum:
		_, ok := t.enum.name(t.At(value))
		return fits(ok)
	case t.Kind < Slice || t.Kind > Interface:
		return nil
	}
	checker := Encoder{Refer: func(Ref) (string, error) { return "", nil }, lenient: true}
	if checker.value(t, value, nil, name); checker.Err != nil {
		return wordedError{checker.Err}
	}
	return nil
}

func (t *Type) convertNumber(to Addr, v reflect.Value) bool {
	switch {
	case v.CanFloat():
		return t.setNumber(to, v.Float())
	case t.Kind == Float:
		number, ok := realNumber(v)
		return ok && t.setNumber(to, number)
	case v.CanUint():
		return t.setInteger(to, false, v.Uint())
	case v.CanInt() && v.Int() < 0:
		return t.setInteger(to, true, -uint64(v.Int()))
	}
	return v.CanInt() && t.setInteger(to, false, uint64(v.Int()))
}

func realNumber(v reflect.Value) (float64, bool) {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch {
	case v.CanFloat():
		return v.Float(), true
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	}
	return 0, false
}

func (t *Type) convertComponents(to Addr, list reflect.Value) bool {
	numbers := make([]float64, list.Len())
	for i := range numbers {
		var ok bool
		if numbers[i], ok = realNumber(list.Index(i)); !ok {
			return false
		}
	}
	return t.setComponents(to, numbers)
}

func (t *Type) convertItems(to Addr, list reflect.Value, name string) error {
	if t.Kind == Slice {
		t.makeSlice(to, list.Len())
	}
	first, count := t.elements(to)
	for i := range count {
		if err := t.Elem.convert(t.index(first, i), list.Index(i), nil, fmt.Sprintf("%s[%d]", name, i)); err != nil {
			return err
		}
	}
	return nil
}

func (t *Type) convertMap(to Addr, from reflect.Value, name string) error {
	entries := reflect.MakeMapWithSize(t.Go, from.Len())
	for k, item := range from.Seq2() {
		key, value := t.Key.New(), t.Elem.New()
		err := errors.Join(
			t.Key.convert(key, k, nil, "a key of "+name),
			t.Elem.convert(value, item, nil, fmt.Sprintf("%s.%v", name, k)),
		)
		if err != nil {
			return err
		}
		entries.SetMapIndex(t.Key.At(key), t.Elem.At(value))
	}
	t.At(to).Set(entries)
	return nil
}

// Make returns a new object with the values of a map from names, set in the
// order of the properties. Its error lists every fault.
func (c *Class) Make(values reflect.Value) (Ref, error) {
	var faults []error
	given := make([]reflect.Value, len(c.Properties))
	for _, key := range sortedKeys(values) {
		switch p := c.Find(key.String()); {
		case p == nil:
			faults = append(faults, errors.New(c.NoProperty(key.String())))
		case given[p.index].IsValid():
			faults = append(faults, fmt.Errorf("%s is given twice", p.Name))
		default:
			given[p.index] = values.MapIndex(key)
		}
	}
	object := c.New()
	for i, p := range c.Properties {
		if given[i].IsValid() {
			faults = append(faults, p.Set(object.Addr, given[i].Interface()))
		}
	}
	return object, errors.Join(faults...)
}
