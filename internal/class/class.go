package class

import (
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/internal/names"
)

// A Role is one of the three kinds of class.
type Role uint8

// The roles.
const (
	ValueRole Role = iota
	ResourceRole
	NodeRole
)

func (r Role) String() string { return [...]string{"value class", "resource", "node"}[r] }

// A Class describes one struct type.
type Class struct {
	Definition
	Go         reflect.Type
	Role       Role
	Properties []*Property // in the order of declaration
	Required   []*Property
	Signals    []*Signal
	HasReader  bool // files of another format make it, so it may have state outside its properties
	// Traits is for the package that the class's objects belong to.
	Traits atomic.Value

	pointer    reflect.Type
	nilPointer any
	root       reflect.Type // the struct that holds the header
	headerAt   uintptr
	embeds     []embedding // direct
	ancestors  []embedding // at any depth
	byName     map[string]*Property
	byFold     map[string]*Property // former names too; nil for a retired property
	faults     []error
	defaults   atomic.Pointer[defaults]
}

// A Definition is what a program declares about a class beyond its fields.
type Definition struct {
	Name      string // "" until the class is defined
	Was       []string
	Retired   []string
	Computed  []Computed
	Construct func() Addr
	ByValue   bool // behind an interface it is the struct, not a pointer
	Body      *Body
}

// A Computed is a property made of two functions.
type Computed struct {
	Name     string
	Get, Set reflect.Value // func(*T) V and func(*T, V) error
}

// A Body reads the tables of a file that are not properties, such as a scene's nodes.
type Body struct {
	Keys []string
	// Decode returns the function that gives the object what was read. It is
	// called only if the whole load has no fault.
	Decode func(d *Decoder, object Ref, root form.Value) (commit func())
	// Patch edits a file's text to spell the object's body. It may return a
	// second edit, to make on the result of the first.
	Patch func(w *BodyWriter, object Ref, root form.Value) func(*form.Form) []byte
	// Each visits the resources that the body holds.
	Each func(object Ref, visit func(Ref))
	// Share gives a copy the same body as its original.
	Share func(to, from Ref)
}

// A BodyWriter is the save that a body is part of.
type BodyWriter struct {
	*Patcher
	// Path is the file being written.
	Path string
	// Follow must be given the values that the text holds, for the resources in them.
	Follow func(Overlay)
	// Include spells the path of a file that this one is built from.
	Include func(Ref) string
}

type embedding struct {
	class  *Class
	offset uintptr
}

// String returns the class's name, or its Go type's if it was not defined.
func (c *Class) String() string {
	if c.Name != "" {
		return c.Name
	}
	if c.Go.Name() != "" {
		return c.Go.Name()
	}
	return "the struct"
}

// Is reports whether c is other or embeds it.
func (c *Class) Is(other *Class) bool {
	return c == other || slices.ContainsFunc(c.ancestors, func(e embedding) bool { return e.class == other })
}

// Find returns the property that name stands for, or nil.
func (c *Class) Find(name string) *Property {
	const fewEnoughToScan = 12
	if len(c.Properties) <= fewEnoughToScan {
		for _, p := range c.Properties {
			if p.Name == name {
				return p
			}
		}
	} else if p := c.byName[name]; p != nil {
		return p
	}
	return c.byFold[names.Fold(name)]
}

func (c *Class) isRetired(name string) bool {
	p, known := c.byFold[names.Fold(name)]
	return known && p == nil
}

// NoProperty returns the message for a name that [Class.Find] does not know.
func (c *Class) NoProperty(name string) string {
	return c.String() + " has no property " + form.Quote(name) + names.Suggest(name, func(yield func(string) bool) {
		for _, p := range c.Properties {
			if !p.IsHidden() && !yield(p.Name) {
				return
			}
		}
	})
}
