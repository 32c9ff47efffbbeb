package cells

import "github.com/tendon-engine/tendon/internal/adapt"

type adaptable[T any] = adapt.To[T] //nolint:unused // package adapt calls its method

// A Signal calls its listeners, in the order they connected, with a value.
// The zero Signal is ready to use.
//
// A listener connected during an emit first hears the next one. A listener
// disconnected during an emit hears nothing more, not even that emit.
type Signal[T any] struct {
	adaptable[T] //nolint:unused // as above
	list         *listeners[T]
}

// listeners never moves an element within its slice, so an emit under way can
// keep walking the slice it started with.
type listeners[T any] struct {
	all    []*listener[T]
	gone   int
	closed bool
}

type listener[T any] struct {
	call func(T) // nil once disconnected
	list *listeners[T]
}

// Connect adds a listener.
func (s *Signal[T]) Connect(call func(T)) Connection {
	if call == nil {
		panic("cells: Connect needs a function, not nil")
	}
	if s.list == nil {
		s.list = &listeners[T]{}
	}
	l := &listener[T]{call, s.list}
	s.list.all = append(s.list.all, l)
	return Connection{l}
}

// Once adds a listener that is disconnected just before its first call.
func (s *Signal[T]) Once(call func(T)) Connection {
	var c Connection
	c = s.Connect(func(value T) {
		c.Disconnect()
		call(value)
	})
	return c
}

// Emit calls the listeners. It allocates nothing.
func (s *Signal[T]) Emit(value T) {
	if s.list != nil {
		for _, l := range s.list.all {
			if l.call != nil {
				l.call(value)
			}
		}
	}
}

// DisconnectAll removes every listener, but lets an emit under way finish.
func (s *Signal[T]) DisconnectAll() {
	if s.list != nil {
		s.list.closed, s.list = true, nil
	}
}

func (l *listener[T]) connected() bool { return l.call != nil && !l.list.closed }

func (l *listener[T]) disconnect() {
	list := l.list
	l.call, l.list = nil, nil
	if list.gone++; list.gone*2 <= len(list.all) {
		return
	}
	kept := make([]*listener[T], 0, len(list.all)-list.gone)
	for _, other := range list.all {
		if other.connected() {
			kept = append(kept, other)
		}
	}
	list.all, list.gone = kept, 0
}

// An Event is a [Signal] that carries no value.
type Event struct {
	signal Signal[struct{}]
}

// Connect adds a listener.
func (e *Event) Connect(call func()) Connection {
	return e.signal.Connect(func(struct{}) { call() })
}

// Once adds a listener that is disconnected just before its first call.
func (e *Event) Once(call func()) Connection {
	return e.signal.Once(func(struct{}) { call() })
}

// Emit calls the listeners. It allocates nothing.
func (e *Event) Emit() { e.signal.Emit(struct{}{}) }

// DisconnectAll removes every listener, but lets an emit under way finish.
func (e *Event) DisconnectAll() { e.signal.DisconnectAll() }

// A Connection ties one listener to a signal. The zero Connection is
// disconnected.
type Connection struct {
	listener interface {
		connected() bool
		disconnect()
	}
}

// Connected reports whether the listener still hears the signal.
func (c Connection) Connected() bool { return c.listener != nil && c.listener.connected() }

// Disconnect removes the listener. A second call does nothing.
func (c Connection) Disconnect() {
	if c.Connected() {
		c.listener.disconnect()
	}
}
