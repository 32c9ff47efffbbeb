package class

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/internal/names"
)

var registry = struct {
	sync.RWMutex
	classes map[reflect.Type]*Class // finished or not
	types   map[reflect.Type]*Type
	named   map[string]*Class // by name, and by folded present and former names
	ready   sync.Map          // reflect.Type to finished *Class
}{
	classes: map[reflect.Type]*Class{},
	types:   map[reflect.Type]*Type{},
	named:   map[string]*Class{},
}

// For returns the class of a struct type. A class that was never defined
// leaves out the fields that cannot be properties.
func For(t reflect.Type) *Class {
	if c, ok := registry.ready.Load(t); ok {
		return c.(*Class)
	}
	registry.Lock()
	defer registry.Unlock()
	c := classOf(t)
	registry.ready.Store(t, c)
	return c
}

// classOf needs the lock. A class that refers to itself meets its own
// unfinished table here.
func classOf(t reflect.Type) *Class {
	c := registry.classes[t]
	if c == nil {
		c = &Class{Go: t, pointer: reflect.PointerTo(t), Role: roleOf(t)}
		c.nilPointer, registry.classes[t] = reflect.Zero(c.pointer).Interface(), c
		c.build()
	}
	return c
}

// Define names the class of a struct type. It must not run while the class,
// or one that embeds it, is in use on another goroutine.
func Define(t reflect.Type, definition Definition) error {
	registry.Lock()
	defer registry.Unlock()
	c := classOf(t)
	if c.Name != "" {
		return fmt.Errorf("%v is already defined as %q", t, c.Name)
	}
	all := append([]string{definition.Name}, definition.Was...)
	for _, name := range all {
		if names.Fold(name) == "" {
			return fmt.Errorf("%v needs a name", t)
		}
		if other := registry.named[names.Fold(name)]; other != nil {
			return fmt.Errorf("the name %q is taken by %v", name, other.Go)
		}
	}
	c.Definition = definition
	c.build()
	if err := c.Check(); err != nil {
		c.Definition = Definition{}
		c.build()
		return err
	}
	registry.named[c.Name] = c
	for _, name := range all {
		registry.named[names.Fold(name)] = c
	}
	for _, other := range slices.Collect(maps.Values(registry.classes)) {
		if other != c && other.Is(c) {
			other.build()
		}
	}
	return nil
}

// Check returns an error that names every field of c, or of a value class that
// it holds, that cannot be a property.
func (c *Class) Check() error {
	var faults []error
	seen := map[*Type]bool{}
	var visit func(c *Class)
	visit = func(c *Class) {
		faults = append(faults, c.faults...)
		for _, p := range c.Properties {
			for t := p.Type; t != nil && !seen[t]; t = t.Elem {
				if seen[t] = true; t.Kind == Struct && t.Class != c {
					visit(t.Class)
				}
			}
		}
	}
	visit(c)
	return errors.Join(faults...)
}

// Named returns the class with a present or former name.
func Named(name string) (*Class, error) {
	registry.RLock()
	defer registry.RUnlock()
	if c := registry.named[name]; c != nil {
		return c, nil
	}
	if c := registry.named[names.Fold(name)]; c != nil {
		return c, nil
	}
	suggestion := names.Suggest(name, func(yield func(string) bool) {
		for _, c := range registry.named {
			if !yield(c.Name) {
				return
			}
		}
	})
	return nil, errors.New("there is no class " + form.Quote(name) + cmp.Or(suggestion, "; a game names its classes with resource.Define"))
}
