package render

import (
	"fmt"
	"math"
	"strings"
	"testing/fstest"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
)

// A Kind is a basic shape that fills a rectangle. Its geometry is kept once, in
// a base job that nothing can change.
type Kind uint8

// The kinds of shape.
const (
	Rectangle Kind = iota
	// Triangle has its tip at the middle of the top edge.
	Triangle
	// Circle is an ellipse in a rectangle that is not square. It has as many
	// sides as its size on the target needs.
	Circle
)

// EnumOptions makes a Kind a property that files spell by name.
func (Kind) EnumOptions() []string { return []string{"rectangle", "triangle", "circle"} }

const fewestSides, circleLevels = 8, 6

// bases holds the base jobs by kind, and from Circle on by level of detail.
var bases [int(Circle) + circleLevels]Job

func init() {
	files := fstest.MapFS{}
	for i := range bases {
		kind, sides := min(Kind(i), Circle), fewestSides<<max(i-int(Circle), 0)
		bases[i].takeOutline(kind.outline(sides))
		bases[i].forDrawing().mesh.traceRim()
		name := kind.EnumOptions()[kind]
		if kind == Circle {
			name += fmt.Sprint("_", sides)
		}
		lists := strings.ReplaceAll(fmt.Sprintf("attributes.position=%v\nelements=%v\n", bases[i].Attributes()["position"], bases[i].Elements()), " ", ", ")
		files["builtin/shapes/"+name+".resource"] = &fstest.MapFile{Data: []byte("_class = \"Job\"\n" + strings.ReplaceAll(lists, "=", " = "))}
	}
	resource.DefineBuiltIn(files)
}

// NewBaseJob returns a new job with a kind's geometry, to be the parent of
// others. Only a circle uses sides, which is kept from 3 to 4,096.
func NewBaseJob(kind Kind, sides int) *Job {
	j := NewJob(nil)
	j.takeOutline(kind.outline(min(max(sides, 3), MaxPoints)))
	return j
}

// outline runs clockwise within the unit square.
func (k Kind) outline(sides int) []cells.Vec2 {
	switch k {
	case Rectangle:
		return []cells.Vec2{{X: -0.5, Y: -0.5}, {X: 0.5, Y: -0.5}, {X: 0.5, Y: 0.5}, {X: -0.5, Y: 0.5}}
	case Triangle:
		return []cells.Vec2{{X: 0, Y: -0.5}, {X: 0.5, Y: 0.5}, {X: -0.5, Y: 0.5}}
	}
	points := make([]cells.Vec2, sides)
	for i := range points {
		points[i] = cells.Polar(2*math.Pi*float64(i)/float64(sides), 0.5)
	}
	return points
}

// takeOutline gives an empty job a fan of triangles that fills a convex outline.
func (j *Job) takeOutline(points []cells.Vec2) {
	for i, p := range points {
		j.attributes[positionAttribute] = append(j.attributes[positionAttribute], [4]float64{p.X, p.Y})
		if i >= 2 {
			j.elements = append(j.elements, 0, uint32(i-1), uint32(i))
		}
	}
	j.edited = edits.Add(1)
}

// resolution picks the coarsest circle that is within a quarter of a pixel of round.
func (k Kind) resolution(radius float64) *resolution {
	level := int(min(k, Circle))
	for sides := float64(fewestSides); k >= Circle && level < len(bases)-1 && radius*math.Pi*math.Pi/(2*sides*sides) > 0.25; sides *= 2 {
		level++
	}
	return &bases[level].resolved
}
