package cells

// A Rect is an upright rectangle. Position is its top left corner. Files
// spell it [x, y, width, height].
type Rect struct{ Position, Size Vec2 }

// R returns the rectangle with its top left corner at (x, y).
func R(x, y, width, height float64) Rect { return Rect{Vec2{x, y}, Vec2{width, height}} }

// End returns the bottom right corner.
func (r Rect) End() Vec2 { return r.Position.Add(r.Size) }

// Center returns the middle.
func (r Rect) Center() Vec2 { return r.Position.Add(r.Size.Mul(0.5)) }

// Contains reports whether p is inside. The right and bottom edges are outside.
func (r Rect) Contains(p Vec2) bool {
	end := r.End()
	return p.X >= r.Position.X && p.Y >= r.Position.Y && p.X < end.X && p.Y < end.Y
}

// Overlaps reports whether the rectangles share more than an edge.
func (r Rect) Overlaps(s Rect) bool {
	rEnd, sEnd := r.End(), s.End()
	return r.Position.X < sEnd.X && s.Position.X < rEnd.X && r.Position.Y < sEnd.Y && s.Position.Y < rEnd.Y
}

// Grown returns r with every edge moved out by margin, or in if it is negative.
func (r Rect) Grown(margin float64) Rect {
	return R(r.Position.X-margin, r.Position.Y-margin, r.Size.X+2*margin, r.Size.Y+2*margin)
}

// Clamp returns the point of r nearest to p.
func (r Rect) Clamp(p Vec2) Vec2 {
	end := r.End()
	return Vec2{min(max(p.X, r.Position.X), end.X), min(max(p.Y, r.Position.Y), end.Y)}
}
