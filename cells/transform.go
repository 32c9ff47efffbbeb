package cells

// A Transform maps points of one space into another. X and Y are where the
// unit axes point, and Origin is where (0, 0) lands.
type Transform struct{ X, Y, Origin Vec2 }

// Identity returns the transform that moves nothing.
func Identity() Transform { return Transform{X: Vec2{1, 0}, Y: Vec2{0, 1}} }

// NewTransform returns the transform that scales, then rotates, then moves.
func NewTransform(position Vec2, rotation float64, scale Vec2) Transform {
	x := Polar(rotation, 1)
	return Transform{x.Mul(scale.X), Vec2{-x.Y, x.X}.Mul(scale.Y), position}
}

// Apply maps a point.
func (t Transform) Apply(p Vec2) Vec2 {
	return Vec2{t.X.X*p.X + t.Y.X*p.Y + t.Origin.X, t.X.Y*p.X + t.Y.Y*p.Y + t.Origin.Y}
}

// Turn maps a direction, which ignores the origin.
func (t Transform) Turn(d Vec2) Vec2 {
	return Vec2{t.X.X*d.X + t.Y.X*d.Y, t.X.Y*d.X + t.Y.Y*d.Y}
}

// Mul returns the transform that applies inner first and then t.
func (t Transform) Mul(inner Transform) Transform {
	return Transform{t.Turn(inner.X), t.Turn(inner.Y), t.Apply(inner.Origin)}
}

// Inverse returns the transform that undoes t. If t flattens the plane there
// is none, and the result maps every point to (0, 0).
func (t Transform) Inverse() Transform {
	det := t.X.X*t.Y.Y - t.X.Y*t.Y.X
	if det == 0 {
		return Transform{}
	}
	inverse := Transform{X: Vec2{t.Y.Y / det, -t.X.Y / det}, Y: Vec2{-t.Y.X / det, t.X.X / det}}
	inverse.Origin = inverse.Turn(t.Origin).Mul(-1)
	return inverse
}
