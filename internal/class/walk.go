package class

import "github.com/tendon-engine/tendon/internal/form"

// reachesResources reports whether a value of the type may hold a resource.
func (t *Type) reachesResources() bool {
	if t.Elem != nil {
		t = t.Elem
	}
	return t.Kind >= Slice && t.Kind <= Reference
}

// EachResource visits the resources that an object's properties hold, without
// entering them. It stops at values nested more deeply than a file allows.
func (r Ref) EachResource(visit func(Ref)) { walkProperties(r, 0, visit) }

// EachResource visits the resources that an overlay's values hold.
func (o Overlay) EachResource(visit func(Ref)) {
	for _, entry := range o {
		entry.Property.Type.EachResource(entry.Value, visit)
	}
}

// MayHoldResources reports whether the property's type can reach a resource.
func (p *Property) MayHoldResources() bool { return p.Type.reachesResources() }

// EachResource visits the resources that a value holds.
func (t *Type) EachResource(value Addr, visit func(Ref)) { t.walk(value, 0, visit) }

func walkProperties(object Ref, depth int, visit func(Ref)) bool {
	for _, p := range object.Class.Properties {
		if p.Type.reachesResources() && !p.Type.walk(p.Read(object.Addr), depth+1, visit) {
			return false
		}
	}
	return true
}

func (t *Type) walk(value Addr, depth int, visit func(Ref)) bool {
	if !t.reachesResources() || t.isNil(value) {
		return true
	}
	if depth > form.MaxDepth {
		return false
	}
	switch t.Kind {
	case Pointer:
		return t.Elem.walk(*As[Addr](value), depth, visit)
	case Struct:
		return walkProperties(Ref{t.Class, value}, depth, visit)
	case Reference, Interface:
		object, ok := t.object(value)
		if ok && object.Class.Role == ResourceRole {
			visit(object)
		} else if ok && object.Class.Role == ValueRole {
			return walkProperties(object, depth, visit)
		}
	case Map:
		for _, item := range t.At(value).Seq2() {
			if !t.Elem.walk(t.Elem.box(item), depth+1, visit) {
				return false
			}
		}
	default:
		first, count := t.elements(value)
		for i := range count {
			if !t.Elem.walk(t.index(first, i), depth+1, visit) {
				return false
			}
		}
	}
	return true
}
