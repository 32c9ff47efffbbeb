package cells

import "math"

// A Vec2 is a point, a direction or a size. Files spell it [x, y].
type Vec2 struct{ X, Y float64 }

// V returns the vector (x, y).
func V(x, y float64) Vec2 { return Vec2{x, y} }

// Polar returns the vector with the given angle and length.
func Polar(angle, length float64) Vec2 {
	sin, cos := math.Sincos(angle)
	return Vec2{cos * length, sin * length}
}

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Mul returns v times factor.
func (v Vec2) Mul(factor float64) Vec2 { return Vec2{v.X * factor, v.Y * factor} }

// Dot returns the dot product.
func (v Vec2) Dot(w Vec2) float64 { return v.X*w.X + v.Y*w.Y }

// Length returns the distance from the origin.
func (v Vec2) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Distance returns the distance to w.
func (v Vec2) Distance(w Vec2) float64 { return v.Sub(w).Length() }

// Angle returns the angle from the positive x axis, from -π to π.
func (v Vec2) Angle() float64 { return math.Atan2(v.Y, v.X) }

// Normalized returns v with length 1. The zero vector stays zero.
func (v Vec2) Normalized() Vec2 {
	length := v.Length()
	if length == 0 {
		return Vec2{}
	}
	return Vec2{v.X / length, v.Y / length}
}

// Limited returns v, shortened to length if it is longer.
func (v Vec2) Limited(length float64) Vec2 {
	if v.Length() <= length {
		return v
	}
	return v.Normalized().Mul(length)
}

// Rotated returns v turned by angle.
func (v Vec2) Rotated(angle float64) Vec2 {
	sin, cos := math.Sincos(angle)
	return Vec2{v.X*cos - v.Y*sin, v.X*sin + v.Y*cos}
}

// Lerp returns v at weight 0 and w at weight 1.
func (v Vec2) Lerp(w Vec2, weight float64) Vec2 { return v.Add(w.Sub(v).Mul(weight)) }
