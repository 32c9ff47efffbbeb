// Package adapt makes a typed listener for a signal whose type is known only at
// run time. Unlike one that reflect makes, calling it allocates nothing.
package adapt

// To is embedded in a signal of T.
type To[T any] struct{}

func (To[T]) adapt(call func()) (listener, value any) {
	slot := new(T)
	return func(value T) {
		*slot = value
		call()
		var zero T
		*slot = zero
	}, slot
}

// Listener returns a func(T) for a signal of T, and a *T. The function stores
// its argument there and runs call. For anything else it returns call itself.
func Listener(signal any, call func()) (listener, value any) {
	if s, ok := signal.(interface{ adapt(func()) (any, any) }); ok {
		return s.adapt(call)
	}
	return call, nil
}
