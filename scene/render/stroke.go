package render

import (
	"math"
	"slices"

	"github.com/tendon-engine/tendon/cells"
)

// A Stroke says how to draw a line. Its ends are cut square at their points. Its
// bends are pointed, or cut off where the tip would be more than a width away.
type Stroke struct {
	// Width lies half on each side.
	Width float64
	Color cells.Color
	// Closed joins the last point to the first.
	Closed bool
	// Smooth fades the edges over one pixel.
	Smooth bool
}

// Line draws a line with square ends and smooth edges.
func (c *Canvas) Line(from, to cells.Vec2, width float64, color cells.Color) {
	c.Polyline([]cells.Vec2{from, to}, Stroke{Width: width, Color: color, Smooth: true})
}

// Polyline draws a line through points.
func (c *Canvas) Polyline(points []cells.Vec2, stroke Stroke) {
	r := &c.ribbon
	r.bounds = boundsOf(points).Grown(2 * stroke.Width)
	if !(stroke.Width > 0) || !c.shows(&r.mesh, &c.Transform) {
		return
	}
	if r.path = appendPath(r.path[:0], points, stroke.Closed); len(r.path) >= 2 {
		r.build(stroke.Width/2, stroke.Closed && len(r.path) > 2)
		if stroke.Smooth {
			stroke.Color = thinned(stroke.Color, stroke.Width*max(c.Transform.X.Length(), c.Transform.Y.Length()))
		}
		c.fill(&r.mesh, &c.Transform, stroke.Color, stroke.Smooth)
	}
}

// Outline draws a line along the edges of what [Canvas.Shape] would fill.
func (c *Canvas) Outline(g Geometry, within cells.Rect, stroke Stroke) {
	r, _ := c.placed(g, within.Grown(stroke.Width/2))
	if r.mesh == nil {
		return
	}
	stroke.Closed = true
	onto := cells.Transform{X: cells.V(within.Size.X, 0), Y: cells.V(0, within.Size.Y), Origin: within.Center()}
	for _, loop := range r.mesh.traceRim() {
		c.points = c.points[:0]
		for _, at := range loop {
			c.points = append(c.points, onto.Apply(r.mesh.points[at]))
		}
		c.Polyline(c.points, stroke)
	}
}

// A ribbon is the mesh of a line. Its memory serves one line after another.
type ribbon struct {
	mesh
	path  []cells.Vec2
	sides [2][]uint32 // the points along its left and its right
}

func (r *ribbon) build(halfWidth float64, closed bool) {
	r.points, r.elements, r.sides[0], r.sides[1] = r.points[:0], r.elements[:0], r.sides[0][:0], r.sides[1][:0]
	last := len(r.path) - 1
	for i, at := range r.path {
		before, after := r.path[(i+last)%len(r.path)], r.path[(i+1)%len(r.path)]
		switch {
		case !closed && i == 0:
			r.cross(at, outward(at, after).Mul(halfWidth))
		case !closed && i == last:
			r.cross(at, outward(before, at).Mul(halfWidth))
		default:
			r.bend(before, at, after, halfWidth)
		}
	}
	if closed {
		r.join(r.sides[0][0], r.sides[1][0])
	}
	if slices.Reverse(r.sides[1]); closed {
		r.rim = r.sides[:]
	} else {
		r.sides[0] = append(r.sides[0], r.sides[1]...)
		r.rim = r.sides[:1]
	}
	r.measure()
}

// cross adds a point on each side.
func (r *ribbon) cross(at, left cells.Vec2) {
	r.add(0, at.Add(left))
	r.add(1, at.Sub(left))
}

// add adds a point to one side, with the triangle that reaches it.
func (r *ribbon) add(side int, point cells.Vec2) {
	index := uint32(len(r.points))
	if len(r.sides[0]) > 0 && len(r.sides[1]) > 0 {
		r.elements = append(r.elements, r.newest(0), r.newest(1), index)
	}
	r.points, r.sides[side] = append(r.points, point), append(r.sides[side], index)
}

func (r *ribbon) newest(side int) uint32 { return r.sides[side][len(r.sides[side])-1] }

func (r *ribbon) join(left, right uint32) {
	r.elements = append(r.elements, r.newest(0), r.newest(1), left, left, r.newest(1), right)
}

func (r *ribbon) bend(before, at, after cells.Vec2, halfWidth float64) {
	in, out := outward(before, at), outward(at, after)
	closeness := 1 + in.Dot(out) // 2 going straight on, 0 turning back
	const pointedFrom = 0.5 - 1e-9
	if closeness >= pointedFrom {
		r.cross(at, in.Add(out).Mul(halfWidth/closeness))
		return
	}
	outer := 0
	if turn(before, at, after) < 0 {
		outer, in, out = 1, in.Mul(-1), out.Mul(-1)
	}
	room := math.Hypot(min(at.Distance(before), at.Distance(after)), halfWidth)
	r.add(1-outer, at.Sub(in.Add(out).Mul(halfWidth/max(closeness, 1e-9)).Limited(room)))
	r.add(outer, at.Add(in.Mul(halfWidth)))
	r.add(outer, at.Add(out.Mul(halfWidth)))
}
