package class

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/internal/names"
)

// A Host is the load that a decoder works for, seen from one file.
type Host interface {
	// Fault records an error at a value, and Full reports that no more fit.
	Fault(at form.Value, err error)
	Full() bool
	// Warn records a fault that does not keep the file from loading.
	Warn(at form.Value, err error)
	// Resolve returns the resource that a _file or _sub entry names. If it
	// fails it records why. The resource may be unfinished in a cycle.
	Resolve(entry form.Value, wanted reflect.Type) (Ref, bool)
	// Include is Resolve for a file that this one is built from. The resource
	// is finished, and reloading it reloads this file.
	Include(path form.Value) (Ref, bool)
	// Later runs a check once every file of the load is finished.
	Later(check func())
	// Outdated notes a key, or a string, that spells a former name.
	Outdated(at form.Value, isKey bool, present string)
}

// A Decoder turns a form's values into Go values. It reports every fault to
// its host and carries on.
type Decoder struct{ Host }

// Faultf records an error at a value.
func (d *Decoder) Faultf(at form.Value, format string, args ...any) {
	d.Fault(at, fmt.Errorf(format, args...))
}

// Class returns the class that a _class entry names, which must have the role.
func (d *Decoder) Class(entry form.Value, role Role) *Class {
	name, ok := d.Text(entry)
	if !ok {
		return nil
	}
	c, err := Named(name)
	if err == nil && c.Role != role {
		err = fmt.Errorf("%v is a %v, not a %v", c, c.Role, role)
	}
	if err != nil {
		d.Fault(entry, err)
		return nil
	}
	d.noteName(entry, false, c.Name)
	return c
}

func (d *Decoder) noteName(at form.Value, isKey bool, present string) {
	spelled := at.Text()
	if isKey {
		spelled = at.Key()
	}
	if spelled != present && names.Fold(spelled) != names.Fold(present) {
		d.Outdated(at, isKey, present)
	}
}

// Text returns the content of a value that must be a string.
func (d *Decoder) Text(v form.Value) (string, bool) {
	if v.Kind() != form.String {
		d.Faultf(v, "%s must be text, not %s", v.Name(), v.Describe())
	}
	return v.Text(), v.Kind() == form.String
}

// Properties decodes a table's entries. It passes over the reserved keys,
// which are the caller's, and gives links between nodes to link.
func (d *Decoder) Properties(c *Class, table form.Value, reserved []string, link func(*Property, form.Value)) Overlay {
	var values Overlay
	left := table.Len() + 1
	for v := range table.All() {
		left--
		key := v.Key()
		if d.Full() || (c.Body != nil || strings.HasPrefix(key, "_")) && d.isReserved(c, v, reserved) {
			continue
		}
		p := c.Find(key)
		if p == nil {
			if !c.isRetired(key) {
				d.Fault(v, errors.New(c.NoProperty(key)))
			}
			continue
		}
		if key != p.Name {
			if first := c.Entry(table, p); first != v {
				d.Faultf(v, "%s is given twice; it is also %q on line %d", p.Name, first.Key(), first.Position().Line)
			}
			d.noteName(v, true, p.Name)
		}
		if p.Type.Kind == NodeLink {
			link(p, v)
		} else if value := p.Type.New(); d.value(p.Type, value, v, &p.Hint) {
			if values == nil {
				values = make(Overlay, 0, min(left, len(c.Properties)))
			}
			values = values.Put(p, value)
		}
	}
	return values
}

func (d *Decoder) isReserved(c *Class, v form.Value, reserved []string) bool {
	key := v.Key()
	if key == localKey && c.Role == ResourceRole {
		return false
	}
	if slices.Contains(reserved, key) {
		return true
	}
	if !strings.HasPrefix(key, "_") {
		return slices.ContainsFunc(c.Body.Keys, func(name string) bool { return name == key })
	}
	d.Faultf(v, "the key %q means nothing here%s", key, names.Suggest(key, slices.Values(reserved)))
	return true
}

// Report records at a table what an object made from it refused or lacks.
func (d *Decoder) Report(c *Class, table form.Value, refusals []Refusal, missing []*Property) {
	for _, refusal := range refusals {
		at := c.Entry(table, refusal.Property)
		if !at.Exists() {
			at = table
		}
		d.Fault(at, refusal.Err)
	}
	for _, p := range missing {
		if v := c.Entry(table, p); !v.Exists() || IsNil(v) {
			d.Faultf(table, "%v needs %s, which is %s", c, p.Name, p.Type.expected(nil))
		}
	}
}

// IsNil reports whether v is { _nil = true }.
func IsNil(v form.Value) bool {
	mark := v.Get("_nil")
	return v.Len() == 1 && mark.Kind() == form.Bool && mark.Text() == "true"
}

// errReported stands for a fault that the host already has.
var errReported = errors.New("reported")

func (d *Decoder) value(t *Type, to Addr, v form.Value, hint *Hint) bool {
	err := d.read(t, to, v)
	if err == nil && !t.within(to, hint) {
		err = errMismatch
	}
	if err != nil && !errors.Is(err, errReported) && !d.Full() {
		err = t.mismatch(v.Name(), hint, v.Describe(), err)
		if v.Kind() == form.String && (t.Kind == Reference || t.Kind == Interface) {
			err = fmt.Errorf("%w; to name a file write { _file = %s }", err, form.Quote(v.Text()))
		}
		d.Fault(v, err)
		return false
	}
	return err == nil
}

func reported(ok bool) error {
	if !ok {
		return errReported
	}
	return nil
}

func (d *Decoder) read(t *Type, to Addr, v form.Value) error {
	kind := v.Kind()
	switch {
	case kind == form.Table && IsNil(v):
		return fits(t.nilable())
	case t.Kind == Pointer:
		*As[Addr](to) = t.Elem.New()
		return d.read(t.Elem, *As[Addr](to), v)
	case t.Kind == Int || t.Kind == Uint || t.Kind == Float:
		return fits(t.readNumber(to, v))
	case kind == form.Bool && t.Kind == Bool:
		*As[bool](to) = v.Text() == "true"
		return nil
	case kind == form.String || kind == form.Date && t.Kind == Text:
		err := t.parse(to, v.Text())
		if err == nil && t.Kind == Enum {
			present, _ := t.enum.name(t.At(to))
			d.noteName(v, false, present)
		}
		return err
	case kind == form.Array && (t.Kind == Slice || t.Kind == Array && v.Len() == t.Go.Len()):
		return d.items(t, to, v)
	case kind == form.Array:
		return t.readComponents(to, v)
	case kind == form.Table && t.Kind == Map:
		return d.entries(t, to, v)
	case kind == form.Table && (t.Kind == Struct || t.Kind == Interface || t.Kind == Reference):
		return d.object(t, to, v)
	}
	return errMismatch
}

func (t *Type) readNumber(to Addr, v form.Value) bool {
	switch {
	case t.Kind == Float:
		number, ok := v.Number(int(t.size) * 8)
		return ok && t.setNumber(to, number)
	case v.Kind() == form.Integer:
		return t.parseInteger(to, v.Text(), 0)
	case v.Kind() == form.String: // only for what TOML's integers cannot hold
		return t.Kind == Uint && t.parseInteger(to, v.Text(), 10) && t.At(to).Uint() >= 1<<63
	}
	number, ok := v.Number(64)
	return ok && t.setNumber(to, number)
}

func (t *Type) readComponents(to Addr, list form.Value) error {
	var numbers [4]float64
	count := 0
	for item := range list.All() {
		number, ok := item.Number(64)
		if !ok || count == len(numbers) {
			return errMismatch
		}
		numbers[count] = number
		count++
	}
	return fits(t.setComponents(to, numbers[:count]))
}

func (d *Decoder) items(t *Type, to Addr, list form.Value) error {
	if t.Kind == Slice {
		t.makeSlice(to, list.Len())
	}
	first, _ := t.elements(to)
	i, ok := 0, true
	for item := range list.All() {
		ok = d.value(t.Elem, t.index(first, i), item, nil) && ok
		i++
	}
	return reported(ok)
}

// readKey undoes the extra _ that a key starting with one is written with.
func (t *Type) readKey(v form.Value) (Addr, error) {
	text, escaped := strings.CutPrefix(v.Key(), "_")
	if escaped && !strings.HasPrefix(text, "_") {
		return Addr{}, fmt.Errorf("a key that starts with _ is written with one more: %q", "_"+v.Key())
	}
	key := t.Key.New()
	if err := t.Key.parseKey(key, text); err != nil {
		return Addr{}, t.Key.mismatch("the key", nil, form.Quote(text), err)
	}
	return key, nil
}

func (d *Decoder) entries(t *Type, to Addr, table form.Value) error {
	entries, ok := reflect.MakeMapWithSize(t.Go, table.Len()), true
	for v := range table.All() {
		key, err := t.readKey(v)
		if err == nil && entries.MapIndex(t.Key.At(key)).IsValid() {
			err = fmt.Errorf("the key %q is given twice", v.Key())
		}
		value := t.Elem.New()
		if err != nil {
			d.Fault(v, err)
		}
		if err != nil || !d.value(t.Elem, value, v, nil) {
			ok = false
			continue
		}
		if t.Key.Kind == Enum {
			if present, _ := t.Key.enum.name(t.Key.At(key)); !strings.HasPrefix(present, "_") {
				d.noteName(v, true, present)
			}
		}
		entries.SetMapIndex(t.Key.At(key), t.Elem.At(value))
	}
	t.At(to).Set(entries)
	return reported(ok)
}

// referenceIn returns the entry of a table that is only a _sub, or a _file with
// perhaps a _uid.
func referenceIn(table form.Value) form.Value {
	switch {
	case table.Len() == 1 && table.Get("_sub").Exists():
		return table.Get("_sub")
	case table.Len() == 1, table.Len() == 2 && table.Get("_uid").Kind() == form.String:
		return table.Get("_file")
	}
	return form.Value{}
}

var valueObjectKeys = []string{"_class"}

func (d *Decoder) object(t *Type, to Addr, table form.Value) error {
	if entry := referenceIn(table); entry.Exists() && t.Kind != Struct {
		resource, ok := d.Resolve(entry, t.Go)
		if ok && !t.hold(to, resource) {
			d.Faultf(table, "%s must be %s, but %s is %s", table.Name(), t.expected(nil), entry.Describe(), resource.Class.Indefinite())
			return errReported
		}
		return reported(ok)
	}
	c, named := t.Class, table.Get("_class")
	switch {
	case t.Kind == Reference:
		d.Faultf(table, `%s must be { _file = "path" }, { _sub = "name" } or { _nil = true }`, table.Name())
		return errReported
	case named.Exists():
		if c = d.Class(named, ValueRole); c == nil {
			return errReported
		}
		if t.Kind == Struct && c != t.Class || t.Kind == Interface && !c.Fits(t.Go) {
			d.Faultf(named, "%s must be %s, not %s", table.Name(), t.expected(nil), c.Indefinite())
			return errReported
		}
	case t.Kind == Interface:
		d.Faultf(table, "%s needs a _class, a _file or a _sub", table.Name())
		return errReported
	}
	object, values := c.New(), d.Properties(c, table, valueObjectKeys, nil)
	d.Report(c, table, values.Apply(object.Addr), values.Missing(c))
	if t.Kind == Struct {
		t.assign(to, object.Addr)
	} else {
		t.hold(to, object)
	}
	return nil
}
