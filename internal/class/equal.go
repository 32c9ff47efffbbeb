package class

import (
	"bytes"

	"github.com/tendon-engine/tendon/internal/form"
)

// Equal compares two values. Resources are compared by same, or by identity if
// that is nil. Floats are compared by their bits, so NaN equals itself. Values
// nested more deeply than a file allows are never equal.
func (t *Type) Equal(was, now Addr, same func(was, now Ref) bool) bool {
	return comparison{same: same}.equal(t, was, now)
}

type comparison struct {
	same  func(was, now Ref) bool
	depth int
}

func (c comparison) equal(t *Type, was, now Addr) bool {
	if t.plain {
		return bytes.Equal(was.bytes(t.size), now.bytes(t.size))
	}
	if t.isNil(was) || t.isNil(now) {
		return t.isNil(was) == t.isNil(now)
	}
	switch t.Kind {
	case String, Enum:
		return *As[string](was) == *As[string](now)
	case Bytes:
		return bytes.Equal(*As[[]byte](was), *As[[]byte](now))
	case Text:
		a, errA := t.text(was).MarshalText()
		b, errB := t.text(now).MarshalText()
		return bytes.Equal(a, b) && (errA == nil) == (errB == nil)
	case Pointer:
		return c.equal(t.Elem, *As[Addr](was), *As[Addr](now))
	case NodeLink:
		return *As[Addr](was) == *As[Addr](now)
	case Struct:
		return c.equalProperties(t.Class, was, now)
	case Reference, Interface:
		return c.equalObjects(t, was, now)
	}
	if c.depth++; c.depth > form.MaxDepth {
		return false
	}
	if t.Kind == Map {
		return c.equalMaps(t, was, now)
	}
	a, count := t.elements(was)
	b, otherCount := t.elements(now)
	for i := 0; i < count && count == otherCount; i++ {
		if !c.equal(t.Elem, t.index(a, i), t.index(b, i)) {
			return false
		}
	}
	return count == otherCount
}

func (c comparison) equalObjects(t *Type, was, now Addr) bool {
	a, okA := t.object(was)
	b, okB := t.object(now)
	switch {
	case !okA || !okB:
		x, y := t.At(was), t.At(now)
		return x.Comparable() && y.Comparable() && x.Equal(y)
	case a.Class != b.Class:
		return false
	case a.Class.Role == ValueRole:
		return c.equalProperties(a.Class, a.Addr, b.Addr)
	case a.Class.Role == ResourceRole && c.same != nil:
		return c.same(a, b)
	}
	return a == b
}

func (c comparison) equalProperties(class *Class, was, now Addr) bool {
	if c.depth++; c.depth > form.MaxDepth {
		return false
	}
	for _, p := range class.Properties {
		if !c.equal(p.Type, p.Read(was), p.Read(now)) {
			return false
		}
	}
	return true
}

func (c comparison) equalMaps(t *Type, was, now Addr) bool {
	a, b := t.At(was), t.At(now)
	if a.Len() != b.Len() {
		return false
	}
	for key, item := range a.Seq2() {
		if other := b.MapIndex(key); !other.IsValid() || !c.equal(t.Elem, t.Elem.box(item), t.Elem.box(other)) {
			return false
		}
	}
	return true
}

func (t *Type) text(a Addr) textValue { return a.pointer(t.Go).Interface().(textValue) }

// HasFile reports whether a resource has a file of its own. Package resource sets it.
var HasFile func(Ref) bool

// A likeness compares some resources by their properties.
type likeness struct {
	copied  func(Ref) bool // which; by default those that have no file
	assumed map[[2]Ref]bool
}

// Alike returns a function for [Type.Equal] under which a copy of one of the
// given resources counts as the same until it differs.
func Alike(copied func(Ref) bool) func(was, now Ref) bool { return (&likeness{copied: copied}).same }

func (l *likeness) same(was, now Ref) bool {
	pair := [2]Ref{was, now}
	if alike, known := l.assumed[pair]; was == now || known {
		return alike || was == now
	}
	if l.copied == nil && HasFile(was) || l.copied != nil && !l.copied(was) || HasFile(now) || was.Class.Opaque() {
		return false
	}
	if l.assumed == nil {
		l.assumed = map[[2]Ref]bool{}
	}
	l.assumed[pair] = true
	l.assumed[pair] = comparison{same: l.same}.equalProperties(was.Class, was.Addr, now.Addr)
	return l.assumed[pair]
}

// Opaque reports whether an object of the class cannot be made again from its properties.
func (c *Class) Opaque() bool { return c.HasReader && len(c.Properties) == 1 || c.Body != nil }
