package class

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/names"
)

// localKey is the one property that the engine gives every resource.
const localKey = "_local"

var errorType = reflect.TypeFor[error]()

func roleOf(t reflect.Type) Role {
	switch pointer := reflect.PointerTo(t); {
	case pointer.Implements(reflect.TypeFor[Resource]()):
		return ResourceRole
	case pointer.Implements(reflect.TypeFor[Node]()):
		return NodeRole
	}
	return ValueRole
}

// isGeneric reports whether t is an instance of a generic type of package cells.
func isGeneric(t reflect.Type, name string) bool {
	return t.PkgPath() == reflect.TypeFor[cells.Event]().PkgPath() && strings.HasPrefix(t.Name(), name+"[")
}

// build fills in the table. It reads embedded structs itself, because their
// own tables may be unfinished.
func (c *Class) build() {
	c.Properties, c.Required, c.Signals, c.embeds, c.ancestors, c.faults = nil, nil, nil, nil, nil, nil
	c.byName, c.byFold = map[string]*Property{}, map[string]*Property{}
	c.root = nil
	c.defaults.Store(nil)
	c.addStruct(c, 0)
	if c.Role != ValueRole && c.root == nil {
		panic(fmt.Sprintf("resource: %v embeds a pointer to a %v; embed the struct itself", c.Go, c.Role))
	}
}

// addStruct adds the members of part, which is c or is embedded in it at offset.
func (c *Class) addStruct(part *Class, offset uintptr) {
	for field := range part.Go.Fields() {
		at, t := offset+field.Offset, field.Type
		tag := field.Tag.Get("prop")
		var err error
		switch {
		case t == reflect.TypeFor[ResourceHeader]() || t == reflect.TypeFor[NodeHeader]():
			if c.Role == ValueRole || c.root != nil {
				err = errors.New("a class embeds one resource or one node, not more")
				break
			}
			if c.root, c.headerAt = part.Go, at; c.Role == ResourceRole {
				c.append(&Property{Name: localKey, Type: typeOf(reflect.TypeFor[bool]()), Hint: unlimited(), offset: at + t.Field(1).Offset})
			}
		case t == reflect.TypeFor[cells.Event]() || isGeneric(t, "Signal"):
			if field.IsExported() && tag != "-" {
				c.Signals = append(c.Signals, newSignal(field, at))
			}
		case field.Anonymous && t.Kind() == reflect.Struct && (roleOf(t) != ValueRole || tag == "" && isMixin(t)):
			embedded := embedding{classOf(t), at}
			if c.ancestors = append(c.ancestors, embedded); part == c {
				c.embeds = append(c.embeds, embedded)
			}
			c.addStruct(embedded.class, at)
		case field.IsExported() && tag != "-":
			err = c.addField(field, at)
		}
		if err != nil {
			c.faults = append(c.faults, fmt.Errorf("field %v.%s: %w", part.Go, field.Name, err))
		}
	}
	for _, computed := range part.Computed {
		if err := c.addComputed(computed, embedding{part, offset}); err != nil {
			c.faults = append(c.faults, fmt.Errorf("computed property %q of %v: %w", computed.Name, part.Go, err))
		}
	}
	for _, name := range part.Retired {
		if err := c.claim(name, nil); err != nil {
			c.faults = append(c.faults, fmt.Errorf("retired property of %v: %w", part.Go, err))
		}
	}
}

// isMixin reports whether an embedded struct gives its properties to the outer one.
func isMixin(t reflect.Type) bool { return kindOf(t) == Struct && !isGeneric(t, "Cell") }

func (c *Class) addField(field reflect.StructField, offset uintptr) error {
	p := &Property{Name: names.Snake(field.Name), offset: offset, Hint: unlimited()}
	t := field.Type
	if isGeneric(t, "Cell") {
		p.InCell, p.flagAt = true, offset+t.Field(1).Offset
		t = t.Field(0).Type
	}
	if p.Type = typeOf(t); p.Type.fault != nil {
		return fmt.Errorf(`%w; unexport the field or tag it prop:"-"`, p.Type.fault)
	}
	if p.Type.Kind == NodeLink && c.Role != NodeRole {
		return errors.New(`only a node can point at a node; unexport the field or tag it prop:"-"`)
	}
	if err := p.readTag(field.Tag.Get("prop")); err != nil {
		return err
	}
	switch method, ok := c.pointer.MethodByName("Set" + field.Name); {
	case ok && isSetter(method.Type, t):
		p.setter, p.receiver = method.Func, embedding{c, 0}
	case ok && method.Type.NumIn() == 2 && isNumber(t) && isNumber(method.Type.In(1)):
		return fmt.Errorf("to be its setter, %s must take a %v and return nothing or an error", method.Name, t)
	}
	return c.add(p)
}

func isNumber(t reflect.Type) bool { return basicKind(t) >= Int && basicKind(t) <= Float }

func isSetter(method, value reflect.Type) bool {
	returnsAtMostError := method.NumOut() == 0 || method.NumOut() == 1 && method.Out(0) == errorType
	return method.NumIn() == 2 && method.In(1) == value && !method.IsVariadic() && returnsAtMostError
}

func (c *Class) addComputed(computed Computed, receiver embedding) error {
	if computed.Get.Type().In(0) != receiver.class.pointer {
		return fmt.Errorf("its functions must take a %v", receiver.class.pointer)
	}
	t := typeOf(computed.Get.Type().Out(0))
	if t.fault != nil {
		return t.fault
	}
	return c.add(&Property{
		Name: computed.Name, Type: t, Hint: unlimited(),
		getter: computed.Get, setter: computed.Set, receiver: receiver,
	})
}

func (c *Class) add(p *Property) error {
	if p.Name == "" || p.Name[0] == '_' {
		return errors.New("a property's name cannot be empty or start with _")
	}
	for _, name := range slices.Concat([]string{p.Name}, p.was) {
		if err := c.claim(name, p); err != nil {
			return err
		}
	}
	c.append(p)
	return nil
}

func (c *Class) append(p *Property) {
	if p.Hint.Required {
		c.Required = append(c.Required, p)
	}
	p.index = len(c.Properties)
	p.direct = !p.setter.IsValid() && p.Type.plain
	p.quickSetter = quickSetter(p.Type, p.setter)
	p.plainFloat = p.direct && p.Type.Kind == Float && p.Type.size == 8
	c.Properties, c.byName[p.Name] = append(c.Properties, p), p
}

func (c *Class) claim(name string, p *Property) error {
	if other, taken := c.byFold[names.Fold(name)]; taken && other != p {
		return fmt.Errorf("%v has another property called %q", c.Go, name)
	}
	c.byFold[names.Fold(name)] = p
	return nil
}
