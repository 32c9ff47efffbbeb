package class

import (
	"encoding"
	"fmt"
	"reflect"
	"time"

	"github.com/tendon-engine/tendon/cells"
)

// A Kind says how values of a type are read, written, compared and copied.
type Kind uint8

// The kinds of type that a property can have.
const (
	Unsupported Kind = iota
	Bool
	Int
	Uint
	Float
	String
	Enum
	Duration
	Vec2
	Color
	Rect
	Text // a text marshaler
	Bytes
	Slice
	Array
	Map
	Struct    // a value object
	Pointer   // to anything that is kept by value
	Interface // holds a value object or a resource
	Reference // a pointer to a resource
	NodeLink  // a pointer to another node of the same scene
)

// A Type describes the values of a property.
type Type struct {
	Kind      Kind
	Go        reflect.Type
	Key, Elem *Type
	Class     *Class // of a Struct, a Reference or a NodeLink

	size  uintptr
	plain bool // it holds no pointers, so its bytes are all there is
	enum  *enum
	fault error
}

type textValue interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

func kindOf(t reflect.Type) Kind {
	switch t {
	case reflect.TypeFor[time.Duration]():
		return Duration
	case reflect.TypeFor[cells.Vec2]():
		return Vec2
	case reflect.TypeFor[cells.Color]():
		return Color
	case reflect.TypeFor[cells.Rect]():
		return Rect
	}
	kind := basicKind(t)
	switch pointer := reflect.PointerTo(t); {
	case (kind == Int || kind == Uint || kind == String) && pointer.Implements(reflect.TypeFor[enumerated]()):
		return Enum
	case roleOf(t) == ValueRole && pointer.Implements(reflect.TypeFor[textValue]()):
		return Text
	case kind == Slice && t.Elem() == reflect.TypeFor[byte]():
		return Bytes
	case kind == Pointer && t.Elem().Kind() == reflect.Struct:
		return [...]Kind{ValueRole: Pointer, ResourceRole: Reference, NodeRole: NodeLink}[roleOf(t.Elem())]
	}
	return kind
}

func basicKind(t reflect.Type) Kind {
	switch zero := reflect.Zero(t); {
	case zero.CanInt():
		return Int
	case zero.CanUint():
		return Uint
	case zero.CanFloat():
		return Float
	}
	return map[reflect.Kind]Kind{
		reflect.Bool: Bool, reflect.String: String, reflect.Slice: Slice, reflect.Array: Array,
		reflect.Map: Map, reflect.Struct: Struct, reflect.Pointer: Pointer, reflect.Interface: Interface,
	}[t.Kind()]
}

// typeOf needs the registry's lock.
func typeOf(goType reflect.Type) *Type {
	t := registry.types[goType]
	if t == nil {
		t = &Type{Kind: kindOf(goType), Go: goType, size: goType.Size()}
		registry.types[goType] = t
		t.fault = t.build()
	}
	return t
}

func (t *Type) build() error {
	switch t.Kind {
	case Unsupported:
		return fmt.Errorf("a %v cannot be saved", t.Go)
	case Bool, Int, Uint, Float, Duration, Vec2, Color, Rect:
		t.plain = true
	case Enum:
		t.enum, t.plain = newEnum(t.Go), t.Go.Kind() != reflect.String
	case Struct:
		return t.buildStruct()
	case Reference, NodeLink:
		t.Class = classOf(t.Go.Elem())
	case Map:
		t.Key = typeOf(t.Go.Key())
		if k := t.Key.Kind; k != String && k != Int && k != Uint && k != Enum && k != Text {
			return fmt.Errorf("a map's keys must be text, whole numbers or enums, not %v", t.Key.Go)
		}
		fallthrough
	case Slice, Array, Pointer:
		t.Elem = typeOf(t.Go.Elem())
		if t.Elem.Kind == NodeLink || t.Kind == Pointer && t.Elem.nilable() {
			return fmt.Errorf("a %v cannot be saved", t.Go)
		}
		t.plain = t.Kind == Array && t.Elem.plain
		return t.Elem.fault
	}
	return nil
}

func (t *Type) buildStruct() error {
	if role := roleOf(t.Go); role != ValueRole {
		return fmt.Errorf("a %v is held by pointer: write *%v", role, t.Go)
	}
	if isGeneric(t.Go, "Cell") || isGeneric(t.Go, "Signal") {
		return fmt.Errorf("a %v must be a field of its own", t.Go)
	}
	t.Class = classOf(t.Go)
	return nil
}

func (t *Type) nilable() bool {
	switch t.Kind {
	case Bytes, Slice, Map, Pointer, Interface, Reference, NodeLink:
		return true
	}
	return false
}

// New returns the address of a zero value.
func (t *Type) New() Addr { return target(reflect.New(t.Go)) }

// At returns the value at an address, settable.
func (t *Type) At(a Addr) reflect.Value { return a.pointer(t.Go).Elem() }

// Alias returns the same value at an address of its own, as Go's = would copy it.
func (t *Type) Alias(value Addr) Addr { return t.box(t.At(value)) }

// box returns the address of a copy of v.
func (t *Type) box(v reflect.Value) Addr {
	pointer := reflect.New(t.Go)
	pointer.Elem().Set(v)
	return target(pointer)
}

// assign is Go's = on the values at two addresses.
func (t *Type) assign(to, from Addr) {
	switch {
	case t.plain && t.size == 8:
		*As[[8]byte](to) = *As[[8]byte](from)
	case t.plain:
		copy(to.bytes(t.size), from.bytes(t.size))
	case t.Kind == String:
		*As[string](to) = *As[string](from)
	case t.Kind == Reference || t.Kind == Pointer || t.Kind == NodeLink:
		*As[Addr](to) = *As[Addr](from)
	default:
		t.At(to).Set(t.At(from))
	}
}

func (t *Type) isNil(a Addr) bool { return t.nilable() && As[Addr](a).IsNil() }

// elements returns the first element and the length of a slice or an array.
func (t *Type) elements(a Addr) (Addr, int) {
	if t.Kind == Array {
		return a, t.Go.Len()
	}
	return a.items()
}

// index returns the address of element i, given that of the first.
func (t *Type) index(first Addr, i int) Addr { return first.plus(uintptr(i) * t.Elem.size) }

// object returns what a Reference or an Interface that is not nil holds.
// A struct held by value is returned as a copy.
func (t *Type) object(a Addr) (Ref, bool) {
	if t.Kind == Reference {
		return t.Class.outermost(*As[Addr](a)), true
	}
	held := t.At(a).Elem()
	if held.Kind() == reflect.Struct {
		boxed := reflect.New(held.Type())
		boxed.Elem().Set(held)
		held = boxed
	}
	return OfAny(held.Interface())
}

// hold stores an object in a Reference, a NodeLink or an Interface, if it fits.
func (t *Type) hold(a Addr, object Ref) bool {
	if object.Class == t.Class {
		*As[Addr](a) = object.Addr
		return true
	}
	value, ok := object.Into(t.Go)
	if !ok {
		return false
	}
	if object.Class.ByValue && object.Class.Go.AssignableTo(t.Go) {
		value = value.Elem()
	}
	t.At(a).Set(value)
	return true
}
