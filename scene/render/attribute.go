package render

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/names"
)

// The attributes are the fields of Ebitengine's vertices.
const (
	positionAttribute = iota
	uvAttribute
	colorAttribute
	customAttribute
	attributeCount
)

const maxVertices, maxElements = 1 << 20, 1 << 22

var (
	attributeNames  = [attributeCount]string{"position", "uv", "color", "custom"}
	attributeWidths = [attributeCount]int{2, 2, 4, 4}
)

// attributes holds a value for each vertex, or nil, by attribute. The slices never change.
type attributes [attributeCount][][4]float64

// Attributes returns the job's own attributes.
func (j *Job) Attributes() (all map[string][][]float64) {
	for i, values := range j.attributes {
		for _, value := range values {
			if all == nil {
				all = map[string][][]float64{}
			}
			all[attributeNames[i]] = append(all[attributeNames[i]], slices.Clone(value[:attributeWidths[i]]))
		}
	}
	return all
}

// SetAttributes replaces the job's own attributes. Each has a value for every
// vertex, so all must be equally long, the inherited ones too:
//
//	position  x, y        in sizes of the shape: its edges are at -0.5 and 0.5
//	uv        u, v        from 0 to 1, for a program's source position
//	color     r, g, b, a  multiplies the shape's colour
//	custom    4 numbers   the fourth argument of a program's Fragment
func (j *Job) SetAttributes(all map[string][][]float64) error {
	var own attributes
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if err := own.read(name, all[name]); err != nil {
			return err
		}
	}
	return j.edit(func() error {
		_, err := own.over(j.parent).vertices()
		if err == nil {
			j.attributes = own
		}
		return err
	})
}

func (a *attributes) read(name string, values [][]float64) error {
	at := slices.Index(attributeNames[:], name)
	switch {
	case at < 0:
		return fmt.Errorf("an attribute is position, uv, color or custom, not %q%s", name, names.Suggest(name, slices.Values(attributeNames[:])))
	case len(values) > maxVertices:
		return fmt.Errorf("%s has more than %d vertices", name, maxVertices)
	}
	for i, value := range values {
		if len(value) != attributeWidths[at] || !finite(value...) {
			return fmt.Errorf("%s[%d] must be %d finite numbers, not %v", name, i, attributeWidths[at], value)
		}
		a[at] = append(a[at], [4]float64{})
		copy(a[at][i][:], value)
	}
	return nil
}

func finite(numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(n float64) bool { return math.IsNaN(n) || math.IsInf(n, 0) })
}

// over returns a, with what it lacks taken from a job and its ancestors.
func (a attributes) over(j *Job) attributes {
	for ; j != nil; j = j.parent {
		for i := range a {
			if a[i] == nil {
				a[i] = j.attributes[i]
			}
		}
	}
	return a
}

// vertices returns the length that all attributes must share.
func (a attributes) vertices() (count int, err error) {
	first := 0
	for i, values := range a {
		if count == 0 {
			first, count = i, len(values)
		} else if values != nil && len(values) != count {
			return 0, fmt.Errorf("%s has %d vertices, but %s has %d", attributeNames[first], count, attributeNames[i], len(values))
		}
	}
	return count, nil
}

// Elements returns the job's own elements.
func (j *Job) Elements() (elements []int) {
	for _, element := range j.elements {
		elements = append(elements, int(element))
	}
	return elements
}

// SetElements sets the numbers of the vertices, from 0, that make each triangle.
// It refuses one past the vertices that the job has, so set those first.
func (j *Job) SetElements(elements []int) error {
	if len(elements)%3 != 0 || len(elements) > maxElements {
		return fmt.Errorf("there must be three for each triangle, and at most %d, not %d", maxElements, len(elements))
	}
	var own []uint32
	for i, element := range elements {
		if element < 0 || element >= maxVertices {
			return fmt.Errorf("element %d is %d, which is no vertex", i, element)
		}
		own = append(own, uint32(element))
	}
	return j.edit(func() error {
		count, _ := j.attributes.over(j.parent).vertices()
		err := checkElements(own, count)
		if err == nil {
			j.elements = own
		}
		return err
	})
}

// checkElements leaves a job with no vertices to get them from its children.
func checkElements(elements []uint32, vertices int) error {
	if i := slices.IndexFunc(elements, func(e uint32) bool { return int(e) >= vertices }); i >= 0 && vertices > 0 {
		return fmt.Errorf("element %d is %d, but the last vertex is %d", i, elements[i], vertices-1)
	}
	return nil
}

// A builtMesh is kept by the job that last adds to the geometry, for all that inherit it.
type builtMesh struct {
	asOf  uint64
	mesh  *mesh // nil if it has no triangles, or a fault
	fault error
}

func hasGeometry(j *Job) bool {
	return j.elements != nil || slices.ContainsFunc(j.attributes[:], func(values [][4]float64) bool { return values != nil })
}

var errNoTriangles = errors.New("to be drawn as a shape, a job needs positions and elements")

func (j *Job) buildMesh() (*mesh, error) {
	merged, m := j.attributes.over(j.parent), &mesh{}
	if from := j.nearest(func(up *Job) bool { return up.elements != nil }); from != nil {
		m.elements = from.elements
	}
	count, err := merged.vertices()
	if err == nil {
		err = checkElements(m.elements, count)
	}
	if err != nil || m.elements == nil || merged[positionAttribute] == nil {
		return nil, err
	}
	for _, p := range merged[positionAttribute] {
		m.points = append(m.points, cells.V(p[0], p[1]))
	}
	m.uvs, m.colors, m.customs = merged[uvAttribute], merged[colorAttribute], merged[customAttribute]
	m.measure()
	return m, nil
}
