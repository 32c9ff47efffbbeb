package cells

// A Flag records what happened to a value.
type Flag uint8

const (
	// Unset marks a value that was never written. Such a cell takes the
	// default of its class.
	Unset Flag = iota
	// Seen marks a value whose last change was taken.
	Seen
	// Changed marks a value written since its last change was taken.
	Changed
)

// A Cell is a value with a change flag. The zero Cell holds the zero value.
type Cell[T any] struct {
	value T
	flag  Flag
}

// Of returns a cell that holds value, for use in a struct literal.
func Of[T any](value T) Cell[T] { return Cell[T]{value, Changed} }

// Get returns the value.
func (c *Cell[T]) Get() T { return c.value }

// Set stores value and marks the cell as changed.
func (c *Cell[T]) Set(value T) { c.value, c.flag = value, Changed }

// TakeChange reports whether the cell was written since the last call.
// There is one flag, so only the type that declares the cell may take it.
func (c *Cell[T]) TakeChange() bool {
	if c.flag != Changed {
		return false
	}
	c.flag = Seen
	return true
}

// Place returns the cell's address, which keeps its owner alive.
func (c *Cell[T]) Place() Place[T] { return Place[T]{Value: &c.value, Flag: &c.flag} }

// A Place is the address of a value and of its change flag.
type Place[T any] struct {
	Value *T
	Flag  *Flag
	// Access is set if Value is only a copy of a property that has a setter.
	Access Access
}

// An Access moves a place's copy to and from the property itself.
type Access interface {
	Load()
	Store()
	// Identity returns a pointer that is the same for all places of one number
	// of the property, counted as in X, Y or R, G, B, A.
	Identity(component int) any
}

// Get returns the value.
func (p Place[T]) Get() T {
	if p.Access != nil {
		p.Access.Load()
	}
	return *p.Value
}

// Set stores value and marks it as changed.
func (p Place[T]) Set(value T) {
	if *p.Value, *p.Flag = value, Changed; p.Access != nil {
		p.Access.Store()
	}
}

// Place returns p, so that a place serves wherever a cell does.
func (p Place[T]) Place() Place[T] { return p }

// X returns the place of a vector's x component.
func X(c *Cell[Vec2]) Place[float64] { return Place[float64]{Value: &c.value.X, Flag: &c.flag} }

// Y returns the place of a vector's y component.
func Y(c *Cell[Vec2]) Place[float64] { return Place[float64]{Value: &c.value.Y, Flag: &c.flag} }

// Alpha returns the place of a colour's opacity.
func Alpha(c *Cell[Color]) Place[float64] { return Place[float64]{Value: &c.value.A, Flag: &c.flag} }
