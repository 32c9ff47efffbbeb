package resource

import (
	"reflect"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/class"
)

// A Signal describes an exported [cells.Signal] or [cells.Event] field of a class.
type Signal struct {
	Name string
	// Value is the type that it carries, or nil for an event.
	Value reflect.Type
}

// Signals lists the signals of an object's class, those it embeds among them.
func Signals(object any) (signals []Signal) {
	if ref, ok := class.OfAny(object); ok {
		for _, s := range ref.Class.Signals {
			signals = append(signals, Signal{s.Name, s.Value})
		}
	}
	return signals
}

// Connect adds a listener to a signal by its name. The listener is a function
// that takes nothing, or the signal's value.
func Connect(object any, signal string, listener any) (cells.Connection, error) {
	ref, err := objectOf(object)
	if err != nil {
		return cells.Connection{}, err
	}
	s, err := ref.Class.Signal(signal)
	if err == nil {
		err = s.Accepts(reflect.TypeOf(listener), 0)
	}
	if err != nil {
		return cells.Connection{}, err
	}
	return s.Connect(ref.Addr, reflect.ValueOf(listener)), nil
}
