package scene

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/names"
)

// A hookup is a signal of one class, and the method of another that it calls.
type hookup struct {
	signal *class.Signal
	method string        // as a file spells it
	call   reflect.Value // takes the receiver first
}

func (h hookup) is(other hookup) bool {
	return h.signal.Name == other.signal.Name && h.method == other.method
}

// A liveWire is a connection that a scene file can hold.
type liveWire struct {
	hookup
	to         *Node
	connection cells.Connection
}

func hookUp(from, to *class.Class, signal, method string) (h hookup, signalErr, methodErr error) {
	h.signal, signalErr = from.Signal(signal)
	found, methodErr := to.Method(method)
	if signalErr == nil && methodErr == nil {
		if err := h.signal.Accepts(found.Type, 1); err != nil {
			methodErr = fmt.Errorf("%s does not fit: %w", found.Name, err)
		}
	}
	h.method, h.call = names.Snake(found.Name), found.Func
	return h, signalErr, methodErr
}

// Connect makes a node's signal call another's exported method, both by name. It
// is saved with their scene, and ends when either is freed. Connecting the same
// again gives the same connection.
func Connect(from AnyNode, signal string, to AnyNode, method string) (cells.Connection, error) {
	for _, node := range []AnyNode{from, to} {
		if _, ok := class.OfAny(node); !ok {
			return cells.Connection{}, fmt.Errorf("%s cannot be connected to %s, because a node is nil", signal, method)
		}
	}
	source, listener := adopt(from), adopt(to)
	h, signalErr, methodErr := hookUp(class.Outer(source).Class, class.Outer(listener).Class, signal, method)
	if err := cmp.Or(signalErr, methodErr); err != nil {
		return cells.Connection{}, err
	}
	return source.wire(h, listener), nil
}

func (n *Node) wires() []liveWire {
	if n.extras == nil {
		return nil
	}
	return n.extras.wires
}

// wired returns the node's connection like this one, which may be none.
func (n *Node) wired(h hookup, to *Node) cells.Connection {
	if i := slices.IndexFunc(n.wires(), func(w liveWire) bool { return w.to == to && w.is(h) && w.connection.Connected() }); i >= 0 {
		return n.extras.wires[i].connection
	}
	return cells.Connection{}
}

func (n *Node) wire(h hookup, to *Node) cells.Connection {
	connection := n.wired(h, to)
	if !connection.Connected() && n.flags&freed == 0 {
		connection = h.signal.Connect(class.Outer(n).Addr, h.call, reflect.ValueOf(to.outer()))
		to.Own(connection)
		n.extra().wires = appendPruned(n.wires(), liveWire{h, to, connection}, func(w liveWire) bool { return w.connection.Connected() })
	}
	return connection
}
