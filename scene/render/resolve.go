package render

import (
	"cmp"
	"errors"
	"log/slog"
	"slices"
)

// A resolution is a job with all that it inherits, ready to draw.
type resolution struct {
	checked uint64 // the count of edits when it was last found up to date
	asOf    uint64 // the last edit of the job or an ancestor

	shader   *Shader
	loaded   *program   // the shader's, which a reload replaces
	program  *program   // the same, unless that has a fault
	bindings []*uniform // by declaration of the program; nil for zeros
	color    *uniform
	mesh     *mesh

	fault   error
	logged  string
	scratch []float64
}

// nothing is the resolution of no job. It never changes.
var nothing resolution

// forDrawing returns the job's resolution, and logs a fault that is new.
func (j *Job) forDrawing() *resolution {
	if j == nil {
		return &nothing
	}
	r := &j.resolved
	now, reloaded := edits.Load(), r.shader != nil && r.shader.program != r.loaded
	if r.checked != now || reloaded {
		if last := j.lastEdit(); last != r.asOf || reloaded {
			j.resolve()
			j.log(r.fault)
			r.asOf = last
		}
		r.checked = now
	}
	return r
}

func (j *Job) log(fault error) {
	if fault == nil {
		j.resolved.logged = ""
	} else if message := fault.Error(); message != j.resolved.logged {
		j.resolved.logged = message
		path := ""
		if from := j.nearest(func(up *Job) bool { return up.Path() != "" }); from != nil {
			path = from.Path()
		}
		slog.Error("a job is broken: "+message, "path", path)
	}
}

func (j *Job) lastEdit() (last uint64) {
	for ; j != nil; j = j.parent {
		last = max(last, j.edited)
	}
	return last
}

// program returns the job's program, its own or inherited, if it has a usable one.
func (j *Job) program() *program {
	if from := j.nearest(hasProgram); from != nil {
		if p := from.shader.program; p != nil && p.fault == nil {
			return p
		}
	}
	return nil
}

func (j *Job) resolve() {
	r := &j.resolved
	r.asOf, r.checked = 0, 0 // so that the next draw logs a fault found here
	r.shader, r.loaded, r.mesh, r.fault = nil, nil, nil, nil
	r.program, r.color, r.bindings = j.program(), j.uniform(colorUniform), r.bindings[:0]
	if from := j.nearest(hasGeometry); from != nil {
		if last := from.lastEdit(); last != from.built.asOf {
			from.built.mesh, from.built.fault = from.buildMesh()
			from.built.asOf = last
		}
		r.mesh, r.fault = from.built.mesh, from.built.fault
	}
	if from := j.nearest(hasProgram); from != nil {
		if r.shader, r.loaded = from.shader, from.shader.program; r.program != nil {
			r.fault = errors.Join(r.fault, j.bind(from))
		} else if r.loaded != nil {
			r.fault = errors.Join(r.fault, r.loaded.fault)
		}
	}
}

// bind finds a uniform for each that the program declares. It may leave unused
// those from above the program's job, which may be meant for another program.
func (j *Job) bind(programsJob *Job) error {
	r := &j.resolved
	var faults []error
	check := func(name string, u *uniform) {
		r.scratch = u.appendTo(r.scratch[:0])
		if err := checkUniform(r.program, name, r.scratch); err != nil {
			faults = append(faults, err)
		}
	}
	for i := range r.program.declared {
		d := &r.program.declared[i]
		u := j.uniform(d.name)
		if u != nil {
			if check(d.name, u); u.size != d.size {
				u = nil
			}
		}
		r.bindings = append(r.bindings, u)
	}
	for up := j; up != programsJob.parent; up = up.parent {
		for name, u := range up.uniforms {
			if r.program.find(name) < 0 {
				check(name, u)
			}
		}
	}
	slices.SortFunc(faults, func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })
	return errors.Join(faults...)
}

// appendValues appends the numbers of all the program's uniforms.
func (r *resolution) appendValues(values []float64) []float64 {
	for i, u := range r.bindings {
		if u != nil {
			values = u.appendTo(values)
			continue
		}
		for range r.program.declared[i].size {
			values = append(values, 0)
		}
	}
	return values
}

func (j *Job) resolution(float64) *resolution {
	r := j.forDrawing()
	if j != nil && r.mesh == nil && r.fault == nil {
		j.log(errNoTriangles)
	}
	return r
}
