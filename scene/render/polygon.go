package render

import (
	"slices"

	"github.com/tendon-engine/tendon/cells"
)

// MaxPoints is the most corners that a polygon can have.
const MaxPoints = 4096

// A Polygon is an outline cut into triangles. It may be concave, and run either
// way round; one that crosses itself is filled only roughly. The zero Polygon is
// empty. Drawn within [cells.UnitSquare], its points are in the canvas's space.
type Polygon struct {
	given    []cells.Vec2
	mesh     mesh
	rim      [1][]uint32
	corners  []corner
	resolved resolution
}

// A corner is a point of the outline that is left to cut.
type corner struct {
	before, after uint32
	isEar         bool // the triangle with its neighbours lies inside the outline
}

// Polygon fills an outline. A [Polygon] that you keep is cut up only once.
func (c *Canvas) Polygon(points []cells.Vec2, color cells.Color, smooth bool) {
	c.polygon.Set(points)
	c.Shape(&c.polygon, cells.UnitSquare(), color, smooth)
}

func (p *Polygon) resolution(float64) *resolution {
	if len(p.mesh.elements) == 0 {
		return &nothing
	}
	p.resolved.mesh, p.mesh.rim = &p.mesh, p.rim[:]
	return &p.resolved
}

// Set cuts an outline up, unless the polygon already holds just that. It is
// empty for more than [MaxPoints] points, or for any that is not finite.
func (p *Polygon) Set(points []cells.Vec2) {
	if slices.Equal(points, p.given) {
		return
	}
	m := &p.mesh
	p.given, m.points, m.elements = append(p.given[:0], points...), appendPath(m.points[:0], points, true), m.elements[:0]
	if m.measure(); len(m.points) < 3 || len(m.points) > MaxPoints || !finite(m.bounds.Size.X, m.bounds.Size.Y) {
		return
	}
	area, count := 0.0, uint32(len(m.points))
	p.rim[0], p.corners = p.rim[0][:0], p.corners[:0]
	for i := range count {
		area += turn(m.points[0], m.points[i], m.points[(i+1)%count])
		p.rim[0], p.corners = append(p.rim[0], i), append(p.corners, corner{before: (i + count - 1) % count, after: (i + 1) % count})
	}
	if area < 0 {
		slices.Reverse(m.points)
	}
	p.clipEars()
}

// appendPath appends points to an empty list, without those that repeat their neighbour.
func appendPath(path, points []cells.Vec2, closed bool) []cells.Vec2 {
	path = slices.Compact(append(path, points...))
	if last := len(path) - 1; closed && last > 0 && path[0] == path[last] {
		return path[:last]
	}
	return path
}

func (p *Polygon) clipEars() {
	for i := range p.corners {
		p.testEar(uint32(i))
	}
	at := uint32(0)
	for left := len(p.corners); left >= 3; left-- {
		for tried := 0; tried < left && !p.corners[at].isEar; tried++ {
			at = p.corners[at].after
		}
		before, after := p.corners[at].before, p.corners[at].after
		p.mesh.elements = append(p.mesh.elements, before, at, after)
		p.corners[before].after, p.corners[after].before = after, before
		p.testEar(before)
		p.testEar(after)
		at = after
	}
}

func (p *Polygon) testEar(at uint32) {
	points, k := p.mesh.points, &p.corners[at]
	a, b, c := points[k.before], points[at], points[k.after]
	k.isEar = turn(a, b, c) >= 0
	for i := p.corners[k.after].after; k.isEar && i != k.before; i = p.corners[i].after {
		q := points[i]
		k.isEar = turn(c, a, q) < 0 || turn(a, b, q) < 0 || turn(b, c, q) < 0 || q == a || q == c || turn(a, b, c) == 0
	}
}
