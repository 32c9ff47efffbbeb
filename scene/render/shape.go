package render

import (
	"math"

	"github.com/tendon-engine/tendon/cells"
)

// A Kind is a basic shape that fills a rectangle.
type Kind uint8

// The kinds of shape.
const (
	Rectangle Kind = iota
	// Triangle has its tip at the middle of the top edge.
	Triangle
	// Circle is an ellipse in a rectangle that is not square.
	Circle
)

// EnumOptions makes a Kind a property that files spell by name.
func (Kind) EnumOptions() []string { return []string{"rectangle", "triangle", "circle"} }

// The outlines run clockwise within the square from -1 to 1, and are kept once.
var (
	rectangle = []cells.Vec2{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}
	triangle  = []cells.Vec2{{X: 0, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}
	circles   = [...][]cells.Vec2{circle(8), circle(16), circle(32), circle(64), circle(128), circle(256)}
)

func circle(sides int) []cells.Vec2 {
	points := make([]cells.Vec2, sides)
	for i := range points {
		points[i] = cells.Polar(2*math.Pi*float64(i)/float64(sides), 1)
	}
	return points
}

// outline picks the coarsest circle that is within a quarter of a pixel of round.
func (k Kind) outline(right, down cells.Vec2) []cells.Vec2 {
	switch k {
	case Rectangle:
		return rectangle
	case Triangle:
		return triangle
	}
	radius := max(right.Length(), down.Length())
	for _, points := range circles {
		if sides := float64(len(points)); radius*math.Pi*math.Pi/(2*sides*sides) <= 0.25 {
			return points
		}
	}
	return circles[len(circles)-1]
}

// Shape fills a shape within a rectangle. With smooth, its edge fades over one pixel.
func (c *Canvas) Shape(kind Kind, within cells.Rect, color cells.Color, smooth bool) {
	center, right, down := c.place(within)
	if !c.contains(center) && !c.reaches(center, right, down) {
		return
	}
	c.useWhite()
	ink, outline := inkOf(color.Mul(c.Tint)), kind.outline(right, down)
	vertices, first := c.grow(len(outline))
	for i, p := range outline {
		ink.setPlain(&vertices[i], center.Add(right.Mul(p.X)).Add(down.Mul(p.Y)))
	}
	for i := first + 2; i < first+uint32(len(outline)); i++ {
		c.indices = append(c.indices, first, i-1, i)
	}
	if smooth {
		c.feather(cells.Transform{X: right, Y: down, Origin: center}, outline, first, ink)
	}
}

// feather pulls the outline just drawn in by half a pixel, and rings it with a
// band one pixel wide that fades to nothing.
func (c *Canvas) feather(t cells.Transform, outline []cells.Vec2, inner uint32, color ink) {
	count := uint32(len(outline))
	_, outer := c.grow(len(outline))
	facing := math.Copysign(1, t.X.X*t.Y.Y-t.X.Y*t.Y.X)
	normal := func(from, to cells.Vec2) cells.Vec2 {
		along := to.Sub(from).Normalized().Mul(facing)
		return cells.V(along.Y, -along.X)
	}
	point := t.Apply(outline[0])
	before := normal(t.Apply(outline[count-1]), point)
	for i := range count {
		next := (i + 1) % count
		following := t.Apply(outline[next])
		after := normal(point, following)
		const sharpest = 0.1 // keeps a needle's tip from reaching far out
		out := before.Add(after).Mul(0.5 / max(1+before.Dot(after), sharpest))
		color.setPlain(&c.vertices[inner+i], point.Sub(out))
		ink{}.setPlain(&c.vertices[outer+i], point.Add(out))
		c.indices = append(c.indices, inner+i, outer+i, outer+next, inner+i, outer+next, inner+next)
		point, before = following, after
	}
}

// Rect fills a rectangle.
func (c *Canvas) Rect(r cells.Rect, color cells.Color) { c.Shape(Rectangle, r, color, false) }

// Circle fills a circle, with a smooth edge.
func (c *Canvas) Circle(center cells.Vec2, radius float64, color cells.Color) {
	c.Shape(Circle, cells.Rect{Position: center}.Grown(radius), color, true)
}

// Line draws a line with square ends and smooth edges.
func (c *Canvas) Line(from, to cells.Vec2, width float64, color cells.Color) {
	outer, along := c.Transform, to.Sub(from)
	across := cells.V(-along.Y, along.X).Normalized()
	c.Transform = outer.Mul(cells.Transform{X: along, Y: across, Origin: from})
	c.Shape(Rectangle, cells.R(0, -width/2, 1, width), color, true)
	c.Transform = outer
}
