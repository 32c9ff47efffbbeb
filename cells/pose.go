package cells

import "math"

// A Pose is a position, an angle and a size. A struct that embeds one gains its
// cells and methods, and a class also the properties position, angle and size.
type Pose struct {
	// Position is the middle, in pixels.
	Position Cell[Vec2]
	// Angle is in radians, clockwise.
	Angle Cell[float64]
	// Size is the width and the height before turning, in pixels.
	Size Cell[Vec2]
}

// Move adds to the position.
func (p *Pose) Move(by Vec2) { p.Position.Set(p.Position.Get().Add(by)) }

// Rotate adds to the angle.
func (p *Pose) Rotate(by float64) { p.Angle.Set(p.Angle.Get() + by) }

// Transform returns the transform that puts [UnitSquare] in the pose.
func (p *Pose) Transform() Transform {
	return NewTransform(p.Position.Get(), p.Angle.Get(), p.Size.Get())
}

// UnitSquare returns the square of side 1 around (0, 0).
func UnitSquare() Rect { return Centered(V(1, 1)) }

// Centered returns the rectangle of a size around (0, 0).
func Centered(size Vec2) Rect { return Rect{size.Mul(-0.5), size} }

// Bounds returns the smallest upright rectangle that holds r once it is mapped.
func (t Transform) Bounds(r Rect) Rect {
	size := V(math.Abs(t.X.X*r.Size.X)+math.Abs(t.Y.X*r.Size.Y), math.Abs(t.X.Y*r.Size.X)+math.Abs(t.Y.Y*r.Size.Y))
	return Rect{t.Apply(r.Center()).Sub(size.Mul(0.5)), size}
}
