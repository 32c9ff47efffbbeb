package render

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
)

// shading is what a canvas has taken from its material.
type shading struct {
	material *Job
	program  *program  // of the batch; nil for plain drawing
	values   []float64 // of the program's uniforms, one after another
	spare    []float64
	borrowed bool // the program is that of the last shape, not the material's
	dye      ink  // the material's colour, if it has one
	dyes     bool
	dyed     int // how many vertices need no more dye
	options  ebiten.DrawTrianglesShaderOptions
}

// SetMaterial gives what is drawn from now on a job's program and colour, and
// its uniforms as they are now. Nil returns to plain drawing. A batch goes on
// for as long as the program and the values of its uniforms stay the same.
func (c *Canvas) SetMaterial(job *Job) {
	if job != nil || c.shading.material != nil {
		c.changeMaterial(job)
	}
}

func (c *Canvas) changeMaterial(job *Job) {
	r, s := job.forDrawing(), &c.shading
	c.applyDye()
	c.shade(r)
	if s.material, s.dyes = job, r.color != nil; s.dyes {
		s.dye = inkOf(r.tint())
	}
}

// resumeMaterial undoes a shape's own program. That waits until something else
// is drawn, so that shapes with one program share a batch.
func (c *Canvas) resumeMaterial() {
	if c.shading.borrowed {
		c.changeMaterial(c.shading.material)
	}
}

// shade switches to a job's program and uniforms.
func (c *Canvas) shade(r *resolution) {
	s := &c.shading
	s.spare, s.borrowed = r.appendValues(s.spare[:0]), false
	if r.program != s.program || !slices.Equal(s.spare, s.values) {
		c.flush()
		s.program, s.values = r.program, append(s.values[:0], s.spare...)
	}
}

// applyDye multiplies the vertices drawn since the last call by the material's colour.
func (c *Canvas) applyDye() {
	s := &c.shading
	for i := s.dyed; s.dyes && i < len(c.vertices); i++ {
		v := &c.vertices[i]
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = v.ColorR*s.dye.r, v.ColorG*s.dye.g, v.ColorB*s.dye.b, v.ColorA*s.dye.a
	}
	s.dyed = len(c.vertices)
}

func (c *Canvas) flushShaded() {
	s := &c.shading
	s.options.Blend, s.options.Uniforms, s.options.Images[0] = c.options.Blend, s.program.load(s.values), c.source
	c.target.DrawTrianglesShader32(c.vertices, c.indices, s.program.compiled, &s.options)
	s.options = ebiten.DrawTrianglesShaderOptions{}
	clear(c.vertices) // only a job writes the custom values, so none may be left for others
}

// whiteAt returns the coordinate in the source for a point from 0 to 1 across a
// plain shape. Only a program can tell them apart.
func (c *Canvas) whiteAt(across float64) float32 {
	if c.shading.program == nil {
		return whiteMiddle
	}
	const inside = 0.998 // the far edges of an image are not part of it
	return float32(whiteMiddle + (across-0.5)*whiteSide*inside)
}

// tint returns the job's colour.
func (r *resolution) tint() cells.Color {
	if r.color == nil {
		return cells.White
	}
	return r.color.color.Get()
}
