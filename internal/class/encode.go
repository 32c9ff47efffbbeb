package class

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/form"
)

// An Encoder spells Go values as TOML. It refuses what would not load again.
type Encoder struct {
	// Refer spells a reference to a resource.
	Refer func(Ref) (string, error)
	// Complete spells the properties that have their defaults too.
	Complete bool
	// Err is the first fault. After one, what the encoder returns is useless.
	Err error

	depth   int
	lenient bool // it only checks limits, and passes what merely cannot be saved
}

const spelledNil = "{ _nil = true }"

func (e *Encoder) fail(err error) string {
	if e.Err == nil {
		e.Err = err
	}
	return ""
}

func (e *Encoder) unsavable(format string, args ...any) string {
	if e.lenient {
		return ""
	}
	return e.fail(fmt.Errorf(format, args...))
}

// Property spells a value of a property for a line of its own.
func (e *Encoder) Property(p *Property, value Addr) string {
	const longLine = 80
	if t := p.Type; (t.Kind == Slice || t.Kind == Array) && !t.isNil(value) && !t.Elem.plain {
		items := e.items(t, value, p.Name)
		if line := form.List(items...); len(line) <= longLine {
			return line
		}
		return form.Column(items...)
	}
	return e.value(p.Type, value, &p.Hint, p.Name)
}

// ClassField spells the _class entry.
func (e *Encoder) ClassField(c *Class) form.Field {
	if c.Name == "" {
		e.unsavable("%v cannot be saved until resource.Define gives it a name", c.Go)
	}
	return form.Field{Key: "_class", Value: form.Quote(c.Name)}
}

// Check fails if a new object of the class would not take the values.
func (e *Encoder) Check(c *Class, values Overlay) {
	if e.Err != nil {
		return
	}
	for _, refusal := range values.Try(c) {
		e.fail(refusal.Err)
	}
	for _, p := range values.Missing(c) {
		e.fail(p.Type.mismatch(p.Name, &p.Hint, "nil", errMismatch))
	}
}

// Fields spells the class's name, if asked to, and the properties that differ
// from a new object's.
func (e *Encoder) Fields(object Ref, withClass bool) (fields []form.Field) {
	c := object.Class
	if withClass {
		fields = append(fields, e.ClassField(c))
	}
	for _, p := range c.Properties {
		switch value := p.Read(object.Addr); {
		case e.Err != nil || p.Type.Kind == NodeLink:
		case (!e.Complete || p.IsHidden()) && Overlay(nil).Holds(object, p, nil) && (!p.Hint.Required || !p.Type.isNil(value)):
		case c.Role == ValueRole:
			fields = append(fields, form.Field{Key: p.Name, Value: e.value(p.Type, value, &p.Hint, p.Name)})
		default:
			fields = append(fields, form.Field{Key: p.Name, Value: e.Property(p, value)})
		}
	}
	return fields
}

func (e *Encoder) value(t *Type, value Addr, hint *Hint, name string) string {
	switch {
	case e.Err != nil:
		return ""
	case t.isNil(value) && hint != nil && hint.Required:
		return e.fail(t.mismatch(name, hint, "nil", errMismatch))
	case t.isNil(value):
		return spelledNil
	case !t.within(value, hint):
		return e.fail(t.mismatch(name, hint, describe(t.At(value)), errMismatch))
	}
	switch t.Kind {
	case Bool:
		return strconv.FormatBool(*As[bool](value))
	case Int, Uint:
		if t.Kind == Int || t.At(value).Uint() <= math.MaxInt64 {
			return e.text(t, value, name)
		}
	case Float:
		return form.Number(t.At(value).Float(), t.Go.Bits())
	case Vec2:
		v := As[cells.Vec2](value)
		return numbers(v.X, v.Y)
	case Rect:
		r := As[cells.Rect](value)
		return numbers(r.Position.X, r.Position.Y, r.Size.X, r.Size.Y)
	case Color:
		c := As[cells.Color](value)
		if rounded, _ := cells.ParseColor(c.Hex()); !t.Equal(AddrOf(&rounded), value, nil) {
			return numbers(c.R, c.G, c.B, c.A)
		}
		return form.Quote(c.Hex())
	case Pointer:
		return e.value(t.Elem, *As[Addr](value), nil, name)
	case Slice, Array, Map, Struct, Interface, Reference:
		return e.nested(t, value, name)
	}
	return form.Quote(e.text(t, value, name))
}

func numbers(all ...float64) string {
	spelled := make([]string, len(all))
	for i, number := range all {
		spelled[i] = form.Number(number, 64)
	}
	return form.List(spelled...)
}

// text returns the content of the string, or of the key, that spells a value.
func (e *Encoder) text(t *Type, value Addr, name string) (text string) {
	switch t.Kind {
	case Int:
		return strconv.FormatInt(t.At(value).Int(), 10)
	case Uint:
		return strconv.FormatUint(t.At(value).Uint(), 10)
	case Duration:
		return As[time.Duration](value).String()
	case Bytes:
		return base64.StdEncoding.EncodeToString(*As[[]byte](value))
	case Enum:
		var ok bool
		if text, ok = t.enum.name(t.At(value)); !ok {
			e.fail(t.mismatch(name, nil, describe(t.At(value)), errMismatch))
		}
	case Text:
		marshaled, err := t.text(value).MarshalText()
		if err != nil {
			e.fail(fmt.Errorf("%s: %w", name, err))
		}
		text = string(marshaled)
	default:
		text = *As[string](value)
	}
	if !utf8.ValidString(text) {
		e.unsavable("%s is not valid UTF-8; keep raw data in a []byte", name)
	}
	return text
}

var errTooDeep = errors.New("a value object holds itself, or values are nested too deeply; make it a resource")

func (e *Encoder) nested(t *Type, value Addr, name string) string {
	if e.depth >= form.MaxDepth {
		return e.fail(fmt.Errorf("%s: %w", name, errTooDeep))
	}
	e.depth++
	defer func() { e.depth-- }()
	switch t.Kind {
	case Slice, Array:
		return form.List(e.items(t, value, name)...)
	case Map:
		entries := t.At(value)
		fields := make([]form.Field, 0, entries.Len())
		for _, key := range sortedKeys(entries) {
			fields = append(fields, e.entry(t, key, entries.MapIndex(key), name))
		}
		return form.Inline(fields...)
	case Struct:
		return form.Inline(e.Fields(Ref{t.Class, value}, false)...)
	}
	switch object, ok := t.object(value); {
	case !ok || object.Class.Role == NodeRole:
		return e.unsavable("%s holds %s, which is neither a resource nor a value object", name, describe(t.At(value).Elem()))
	case object.Class.Role == ValueRole:
		return form.Inline(e.Fields(object, true)...)
	default:
		spelled, err := e.Refer(object)
		if err != nil {
			e.fail(fmt.Errorf("%s: %w", name, err))
		}
		return spelled
	}
}

func (e *Encoder) items(t *Type, list Addr, name string) []string {
	first, count := t.elements(list)
	items := make([]string, count)
	name = "an item of " + name
	for i := range items {
		items[i] = e.value(t.Elem, t.index(first, i), nil, name)
	}
	return items
}

func (e *Encoder) entry(t *Type, key, item reflect.Value, name string) form.Field {
	text := e.text(t.Key, t.Key.box(key), "a key of "+name)
	value := e.value(t.Elem, t.Elem.box(item), nil, text)
	if strings.HasPrefix(text, "_") {
		text = "_" + text
	}
	return form.Field{Key: text, Value: value}
}

func sortedKeys(entries reflect.Value) []reflect.Value {
	keys := entries.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int {
		switch {
		case a.Kind() == reflect.String:
			return cmp.Compare(a.String(), b.String())
		case a.CanInt():
			return cmp.Compare(a.Int(), b.Int())
		case a.CanUint():
			return cmp.Compare(a.Uint(), b.Uint())
		}
		return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
	})
	return keys
}
