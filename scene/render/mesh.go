package render

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
)

// A mesh is triangles ready to draw.
type mesh struct {
	points               []cells.Vec2
	uvs, colors, customs [][4]float64 // by point, or nil
	elements             []uint32
	bounds               cells.Rect
	// rim lists the points along each edge of the area, which lies to their
	// right. It is nil until it is traced.
	rim [][]uint32
}

func (m *mesh) measure() { m.bounds = boundsOf(m.points) }

func boundsOf(points []cells.Vec2) cells.Rect {
	if len(points) == 0 {
		return cells.Rect{}
	}
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = cells.V(min(low.X, p.X), min(low.Y, p.Y)), cells.V(max(high.X, p.X), max(high.Y, p.Y))
	}
	return cells.Rect{Position: low, Size: high.Sub(low)}
}

// turn is positive if the way from a through b to c bends clockwise.
func turn(a, b, c cells.Vec2) float64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

// outward returns the unit vector to the left of the way between two points.
func outward(from, to cells.Vec2) cells.Vec2 { return cells.V(to.Y-from.Y, from.X-to.X).Normalized() }

// traceRim returns the rim: the sides that no two triangles share, joined into loops.
func (m *mesh) traceRim() [][]uint32 {
	if m.rim != nil {
		return m.rim
	}
	var sides [][2]uint32
	exists := map[[2]uint32]bool{}
	for i := 0; i < len(m.elements); i += 3 {
		a, b, c := m.elements[i], m.elements[i+1], m.elements[i+2]
		if turn(m.points[a], m.points[b], m.points[c]) < 0 {
			b, c = c, b
		}
		for _, side := range [][2]uint32{{a, b}, {b, c}, {c, a}} {
			if !exists[side] {
				exists[side], sides = true, append(sides, side)
			}
		}
	}
	onward := make([][]uint32, len(m.points))
	for _, side := range sides {
		if !exists[[2]uint32{side[1], side[0]}] {
			onward[side[0]] = append(onward[side[0]], side[1])
		}
	}
	m.rim = [][]uint32{}
	for start := range onward {
		var loop []uint32
		for at := uint32(start); len(onward[at]) > 0; at, onward[at] = onward[at][0], onward[at][1:] {
			loop = append(loop, at)
		}
		if len(loop) >= 3 {
			m.rim = append(m.rim, loop)
		}
	}
	return m.rim
}

func (c *Canvas) shows(m *mesh, onto *cells.Transform) bool {
	half := m.bounds.Size.Mul(0.5)
	return c.reaches(onto.Apply(m.bounds.Position.Add(half)), onto.X.Mul(half.X), onto.Y.Mul(half.Y))
}

// fill draws a mesh whose points a transform maps onto the target.
func (c *Canvas) fill(m *mesh, onto *cells.Transform, color cells.Color, smooth bool) {
	c.useWhite()
	ink := c.ink(color)
	vertices, first := c.grow(len(m.points))
	for i, p := range m.points {
		ink.setPlain(&vertices[i], onto.Apply(p))
	}
	for i, own := range m.colors {
		c.ink(color.Mul(cells.Color{R: own[0], G: own[1], B: own[2], A: own[3]})).setPlain(&vertices[i], onto.Apply(m.points[i]))
	}
	if c.shading.program != nil {
		c.describe(m, vertices)
	}
	for _, element := range m.elements {
		c.indices = append(c.indices, first+element)
	}
	if smooth {
		for _, loop := range m.traceRim() {
			c.feather(m.points, loop, onto, first)
		}
	}
}

// describe gives vertices what only a program reads. Without the attribute, uv spans the bounds.
func (c *Canvas) describe(m *mesh, vertices []ebiten.Vertex) {
	for i, p := range m.points {
		v, from := &vertices[i], p.Sub(m.bounds.Position)
		uv := [4]float64{from.X / m.bounds.Size.X, from.Y / m.bounds.Size.Y}
		if m.uvs != nil {
			uv = m.uvs[i]
		}
		if v.SrcX, v.SrcY = c.whiteAt(uv[0]), c.whiteAt(uv[1]); m.customs != nil {
			custom := &m.customs[i]
			v.Custom0, v.Custom1, v.Custom2, v.Custom3 = float32(custom[0]), float32(custom[1]), float32(custom[2]), float32(custom[3])
		}
	}
}

// feather pulls a loop of the points just drawn in by half a pixel, and rings it
// with a band one pixel wide that fades to nothing.
func (c *Canvas) feather(points []cells.Vec2, loop []uint32, onto *cells.Transform, first uint32) {
	band, outer := c.grow(len(loop))
	facing := math.Copysign(1, onto.X.X*onto.Y.Y-onto.X.Y*onto.Y.X)
	point := onto.Apply(points[loop[0]])
	before := outward(onto.Apply(points[loop[len(loop)-1]]), point)
	for i, at := range loop {
		next := i + 1
		if next == len(loop) {
			next = 0
		}
		following := onto.Apply(points[loop[next]])
		after := outward(point, following)
		const sharpest = 0.1 // keeps a needle's tip from reaching far out
		out := before.Add(after).Mul(facing * 0.5 / max(1+before.Dot(after), sharpest))
		inner, faded := &c.vertices[first+at], &band[i]
		*faded = *inner
		inner.DstX, inner.DstY = float32(point.X-out.X), float32(point.Y-out.Y)
		ink{}.set(faded, float32(point.X+out.X), float32(point.Y+out.Y), inner.SrcX, inner.SrcY)
		c.indices = append(c.indices, first+at, outer+uint32(i), outer+uint32(next), first+at, outer+uint32(next), first+loop[next])
		point, before = following, after
	}
}
