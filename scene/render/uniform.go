package render

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tendon-engine/tendon/cells"
)

// colorUniform goes into the vertices and not to the program, so jobs that
// differ only in it share a batch. Kage's own uniforms start with a capital.
const colorUniform = "color"

// A uniform keeps its numbers in the cell that suits their count, if one does.
type uniform struct {
	size   int
	number cells.Cell[float64]
	vector cells.Cell[cells.Vec2]
	color  cells.Cell[cells.Color]
	others []float64
}

func (u *uniform) set(values []float64) {
	switch u.size = len(values); u.size {
	case 1:
		u.number.Set(values[0])
	case 2:
		u.vector.Set(cells.V(values[0], values[1]))
	case 4:
		u.color.Set(cells.Color{R: values[0], G: values[1], B: values[2], A: values[3]})
	default:
		u.others = append(u.others[:0], values...)
	}
}

func (u *uniform) appendTo(values []float64) []float64 {
	switch u.size {
	case 1:
		return append(values, u.number.Get())
	case 2:
		return append(values, u.vector.Get().X, u.vector.Get().Y)
	case 4:
		c := u.color.Get()
		return append(values, c.R, c.G, c.B, c.A)
	}
	return append(values, u.others...)
}

// Uniforms returns the job's own uniforms.
func (j *Job) Uniforms() map[string][]float64 {
	if len(j.uniforms) == 0 {
		return nil
	}
	all := map[string][]float64{}
	for name, u := range j.uniforms {
		all[name] = u.appendTo(nil)
	}
	return all
}

// SetUniforms replaces the job's own uniforms; see [Job.SetUniform]. A name
// keeps its cell, also if it goes and comes back.
func (j *Job) SetUniforms(all map[string][]float64) error {
	return j.edit(func() (err error) {
		p := j.program()
		for _, name := range slices.Sorted(maps.Keys(all)) {
			err = errors.Join(err, checkUniform(p, name, all[name]))
		}
		if err != nil {
			return err
		}
		maps.DeleteFunc(j.uniforms, func(name string, _ *uniform) bool { return all[name] == nil })
		for name, values := range all {
			j.own(name).set(values)
		}
		return nil
	})
}

// SetUniform gives one uniform its numbers: a matrix's by column, and a bool's
// as 0 or 1. If the job has a program, they must fit what that declares. The
// uniform "color" needs no program: its r, g, b and a tint all that the job draws.
func (j *Job) SetUniform(name string, values ...float64) error {
	return j.edit(func() error {
		err := checkUniform(j.program(), name, values)
		if err == nil {
			j.own(name).set(values)
		}
		return err
	})
}

func checkUniform(p *program, name string, values []float64) error {
	switch {
	case len(values) == 0:
		return fmt.Errorf("the uniform %s has no numbers", name)
	case name == colorUniform && len(values) != 4:
		return fmt.Errorf("the uniform color is r, g, b and a, so its length must be 4, not %d", len(values))
	case name == colorUniform || p == nil:
		return nil
	}
	return p.check(name, values)
}

func (j *Job) own(name string) *uniform {
	if j.uniforms == nil {
		j.uniforms, j.everOwned = map[string]*uniform{}, map[string]*uniform{}
	}
	if j.everOwned[name] == nil {
		j.everOwned[name] = &uniform{}
	}
	j.uniforms[name] = j.everOwned[name]
	return j.uniforms[name]
}

// uniform returns the job's uniform of a name, its own or inherited, or nil.
func (j *Job) uniform(name string) *uniform {
	if from := j.nearest(func(up *Job) bool { return up.uniforms[name] != nil }); from != nil {
		return from.uniforms[name]
	}
	return nil
}

// Uniform returns the cell of a job's float, vec2 or vec4, to set or to tween.
// If the job has no such uniform of its own it gets one, with the value that it
// inherited. After an error the cell is one that nothing reads.
func Uniform[T float64 | cells.Vec2 | cells.Color](j *Job, name string) (*cells.Cell[T], error) {
	if j == nil {
		return new(cells.Cell[T]), fmt.Errorf("there is no job to have the uniform %s", name)
	}
	if u := j.uniforms[name]; u != nil {
		if cell, size := cellOf[T](u); size == u.size {
			return cell, nil
		}
	}
	unread, size := cellOf[T](&uniform{})
	values := make([]float64, size)
	if inherited := j.uniform(name); inherited != nil && inherited.size == size {
		values = inherited.appendTo(values[:0])
	} else if name == colorUniform {
		values = slices.Repeat([]float64{1}, size)
	}
	if err := j.SetUniform(name, values...); err != nil {
		return unread, err
	}
	cell, _ := cellOf[T](j.uniforms[name])
	return cell, nil
}

func cellOf[T any](u *uniform) (cell *cells.Cell[T], size int) {
	if cell, ok := any(&u.number).(*cells.Cell[T]); ok {
		return cell, 1
	}
	if cell, ok := any(&u.vector).(*cells.Cell[T]); ok {
		return cell, 2
	}
	return any(&u.color).(*cells.Cell[T]), 4
}
