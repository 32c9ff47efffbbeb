package resource

import (
	"strings"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/tween"
)

// Place returns the place of a property for a tween to move, or of one of its
// components, as in "position:x" or "modulate:a". T is float64 for any kind of
// number. A property that is not in a cell is written through its setter, and
// kept within its limits.
func Place[T tween.Value](object any, name string) (cells.Place[T], error) {
	name, component, _ := strings.Cut(name, ":")
	ref, p, err := propertyOf(object, name)
	if err != nil {
		return cells.Place[T]{}, err
	}
	return class.PlaceOf[T](ref.Addr, p, strings.ToLower(component))
}
