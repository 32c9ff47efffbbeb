package render

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/tendon-engine/tendon/resource"
)

// A Job says how to draw something: with a program, vertex attributes, uniforms
// and elements. What it lacks it takes from its parent, and so on upwards.
// Attributes and uniforms merge by name, and the child's win. A change to a job
// shows in all that inherit from it. The zero Job is empty.
//
// Its properties are parent, program, attributes, uniforms and elements.
// Setters copy what they are given, and getters return copies of the job's own
// values, without the inherited ones.
type Job struct {
	resource.Base

	parent     *Job
	shader     *Shader
	attributes attributes
	uniforms   map[string]*uniform
	everOwned  map[string]*uniform
	elements   []uint32

	isParent bool   // it is one, or has been
	edited   uint64 // the count of edits at its last one
	resolved resolution
	built    builtMesh
}

// edits counts the changes to all jobs, apart from new values of uniforms.
// While it stands still, no job needs to look at its ancestors.
var edits atomic.Uint64

// editing is held by setters: those of a job that is being loaded, on any
// goroutine, read ancestors that the game may be changing.
var editing sync.Mutex

func init() {
	resource.Define("Job", func() *Job { return &Job{} },
		resource.Computed("parent", (*Job).Parent, (*Job).SetParent),
		resource.Computed("program", (*Job).Program, (*Job).SetProgram),
		resource.Computed("attributes", (*Job).Attributes, (*Job).SetAttributes),
		resource.Computed("uniforms", (*Job).Uniforms, (*Job).SetUniforms),
		resource.Computed("elements", (*Job).Elements, (*Job).SetElements))
}

// NewJob returns a job that has nothing but a parent, which may be nil.
func NewJob(parent *Job) *Job {
	j := resource.New[*Job]()
	_ = j.SetParent(parent) // a new job closes no cycle
	return j
}

// edit runs a change, and if that succeeds outdates what was worked out from the job.
func (j *Job) edit(change func() error) error {
	editing.Lock()
	defer editing.Unlock()
	err := change()
	if err == nil {
		j.edited = edits.Add(1)
	}
	return err
}

// nearest returns the first of j and its ancestors that passes a test, or nil.
func (j *Job) nearest(has func(*Job) bool) *Job {
	for j != nil && !has(j) {
		j = j.parent
	}
	return j
}

// Parent returns the job that j inherits from, or nil.
func (j *Job) Parent() *Job { return j.parent }

// SetParent refuses a parent that is j or inherits from it.
func (j *Job) SetParent(parent *Job) error {
	return j.edit(func() error {
		if parent == j || j.isParent && parent.nearest(func(up *Job) bool { return up == j }) != nil {
			return errCycle
		}
		if j.parent = parent; parent != nil {
			parent.isParent = true
		}
		return nil
	})
}

var errCycle = errors.New("a job cannot inherit from itself, or from one that inherits from it")

// Validate refuses a file that inherits from itself, before a reload changes anything.
func (j *Job) Validate() error {
	editing.Lock()
	defer editing.Unlock()
	if own := j.Path(); own != "" && j.parent.nearest(func(up *Job) bool { return up.Path() == own }) != nil {
		return errCycle
	}
	return nil
}

// Program returns the job's own shader, or nil.
func (j *Job) Program() *Shader { return j.shader }

// SetProgram refuses a shader whose uniforms are too many, or of unclear size.
func (j *Job) SetProgram(shader *Shader) error {
	return j.edit(func() error {
		if shader != nil && shader.program != nil && shader.program.fault != nil {
			return shader.program.fault
		}
		j.shader = shader
		return nil
	})
}

func hasProgram(j *Job) bool { return j.shader != nil }

// Check returns what is wrong with the job and all it inherits. Setters refuse
// what they can see, but a later change to an ancestor or a shader can still
// break a job. Drawing then logs the error once: broken geometry draws nothing,
// and a uniform of the wrong size is zero.
func (j *Job) Check() error {
	j.resolve()
	return j.resolved.fault
}
