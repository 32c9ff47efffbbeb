package class

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/tendon-engine/tendon/cells"
)

var componentNames = map[Kind][]string{Vec2: {"x", "y"}, Color: {"r", "g", "b", "a"}}

// PlaceOf returns the place of a property or, if component is not "", of one of
// its numbers. T is float64 for any kind of number.
func PlaceOf[T float64 | cells.Vec2 | cells.Color](object Addr, p *Property, component string) (place cells.Place[T], err error) {
	kind, first := p.Type.Kind, 0
	if component != "" {
		if first = slices.Index(componentNames[kind], component); first < 0 {
			return place, fmt.Errorf("%s has no component %q", p.Name, component)
		}
		kind = Float
	} else if kind == Int || kind == Uint {
		kind = Float
	}
	if wanted := kindOf(reflect.TypeFor[T]()); kind != wanted {
		return place, fmt.Errorf("%s is a %v, which cannot be moved as a %v", p.Name, p.Type.Go, reflect.TypeFor[T]())
	}
	offset := uintptr(first) * 8
	switch isFloats := componentNames[p.Type.Kind] != nil || p.Type.Kind == Float && p.Type.size == 8; {
	case isFloats && p.InCell:
		return cells.Place[T]{Value: As[T](object.plus(p.offset + offset)), Flag: p.flag(object)}, nil
	case isFloats && !p.HasSetter() && !p.Hint.limited():
		return cells.Place[T]{Value: As[T](object.plus(p.offset + offset)), Flag: new(cells.Flag)}, nil
	}
	a := &access{object: object, property: p, first: first, value: p.Type.New()}
	return cells.Place[T]{Value: As[T](AddrOf(&a.numbers[first])), Flag: &a.flag, Access: a}, nil
}

// An access is the place of a property that is not simply float64s in memory.
type access struct {
	object   Addr
	property *Property
	first    int
	numbers  [4]float64
	value    Addr
	flag     cells.Flag
}

func (a *access) Load() {
	t, value := a.property.Type, a.property.Read(a.object)
	if componentNames[t.Kind] != nil {
		t.assign(AddrOf(&a.numbers), value)
	} else {
		a.numbers[0], _ = realNumber(t.At(value))
	}
}

// Store keeps a number within the property's limits, as an overshooting curve
// would not. A value that the setter refuses is passed over.
func (a *access) Store() {
	p, t := a.property, a.property.Type
	number := min(max(a.numbers[0], p.Hint.Min), p.Hint.Max)
	if componentNames[t.Kind] != nil {
		t.assign(a.value, AddrOf(&a.numbers))
	} else if t.Kind != Float {
		number = math.Round(number)
	}
	if componentNames[t.Kind] != nil || t.setNumber(a.value, number) {
		_ = p.Write(a.object, a.value)
	}
}

func (a *access) Identity(component int) any {
	if p := a.property; !p.IsComputed() {
		return As[byte](a.object.plus(p.offset + uintptr(a.first+component)*8))
	}
	return &a.numbers[a.first+component]
}
