package class

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/internal/names"
)

// mismatch words why the value called name, shown as got, was refused.
func (t *Type) mismatch(name string, hint *Hint, got string, cause error) error {
	if !errors.Is(cause, errMismatch) {
		return fmt.Errorf("%s cannot be %s: %w", name, got, cause)
	}
	suggestion := ""
	if t.Kind == Enum {
		suggestion = names.Suggest(strings.Trim(got, `"'`), slices.Values(t.enum.names))
	}
	return fmt.Errorf("%s must be %s, not %s%s", name, t.expected(hint), got, suggestion)
}

// expected says in words what the type takes.
func (t *Type) expected(hint *Hint) string {
	switch t.Kind {
	case Int, Uint:
		return "a whole number" + t.bounds(hint)
	case Float:
		return "a number" + t.bounds(hint)
	case Duration:
		return `a duration such as "1.5s"` + t.bounds(hint)
	case String:
		if hint != nil && hint.limited() {
			return "text" + t.bounds(hint) + " characters"
		}
	case Enum:
		return alternatives(t.enum.names)
	case Array:
		return fmt.Sprintf("a list of %d", t.Go.Len())
	case Struct:
		return "a table for " + t.Class.String()
	case Pointer:
		return t.Elem.expected(hint)
	case Reference, NodeLink, Interface:
		return Indefinite(t.Go)
	}
	return map[Kind]string{
		Bool: "true or false", String: "text", Text: "text", Bytes: "bytes in base64", Slice: "a list", Map: "a table",
		Vec2: "a vector such as [40, 30]", Rect: "a rectangle such as [0, 0, 40, 30]",
		Color: `a colour such as "#c0392b" or [1, 0.5, 0, 1]`,
	}[t.Kind]
}

// Indefinite returns "a Stats" or "an Enemy" for a pointer or interface type.
func Indefinite(t reflect.Type) string {
	name := t.Name()
	if t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct {
		name = For(t.Elem()).String()
	}
	if name == "" {
		return "a resource or a value object"
	}
	if strings.ContainsRune("AEIOUaeiou", rune(name[0])) {
		return "an " + name
	}
	return "a " + name
}

// Indefinite returns the class's name with "a" or "an".
func (c *Class) Indefinite() string { return Indefinite(c.pointer) }

func (t *Type) bounds(hint *Hint) string {
	low, high := math.Inf(-1), math.Inf(1)
	switch bits := int(t.size) * 8; {
	case t.Kind == Uint && bits < 64:
		low, high = 0, math.Ldexp(1, bits)-1
	case t.Kind == Uint:
		low = 0
	case t.Kind == Float && bits < 64:
		low, high = -math.MaxFloat32, math.MaxFloat32
	case t.Kind == Int && bits < 64:
		low, high = -math.Ldexp(1, bits-1), math.Ldexp(1, bits-1)-1
	}
	if hint != nil {
		low, high = max(low, hint.Min), min(high, hint.Max)
	}
	spell := func(limit float64) string {
		switch t.Kind {
		case Duration:
			return time.Duration(math.Round(limit * float64(time.Second))).String()
		case Float:
			return form.Number(limit, t.Go.Bits())
		}
		return form.Number(limit, 64)
	}
	switch {
	case !math.IsInf(low, 0) && !math.IsInf(high, 0):
		return " from " + spell(low) + " to " + spell(high)
	case !math.IsInf(low, 0):
		return " of at least " + spell(low)
	case !math.IsInf(high, 0):
		return " of at most " + spell(high)
	}
	return ""
}

func alternatives(options []string) string {
	quoted := make([]string, len(options))
	for i, option := range options {
		quoted[i] = form.Quote(option)
	}
	if last := len(quoted) - 1; last > 0 {
		return strings.Join(quoted[:last], ", ") + " or " + quoted[last]
	}
	return strings.Join(quoted, "")
}

// describe shows a Go value in an error message.
func describe(v reflect.Value) string {
	switch {
	case !v.IsValid():
		return "nil"
	case v.Kind() == reflect.String:
		return fmt.Sprintf("%.60q", v.String())
	case v.CanInt() || v.CanUint() || v.CanFloat() || v.Kind() == reflect.Bool:
		return fmt.Sprint(v)
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		return fmt.Sprintf("a list of %d", v.Len())
	case v.Kind() == reflect.Pointer && v.Type().Elem().Kind() == reflect.Struct:
		return Indefinite(v.Type())
	}
	return "a " + v.Type().String()
}
