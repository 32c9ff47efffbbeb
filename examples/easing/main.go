// Easing is a gallery of the tween curves: a column for each transition, a row for each ease.
package main

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/tween"
)

// A Gallery fills itself with plots.
type Gallery struct {
	scene.Node2D
	Plot  *scene.Scene `prop:"required"`
	Pitch cells.Vec2
}

// A Plot draws one curve, and runs a dot along it.
type Plot struct {
	scene.Node2D
	Transition tween.Transition
	Ease       tween.Ease
	Size       cells.Vec2
	Seconds    float64      `prop:"min=0.1"`
	Dot        *scene.Shape `prop:"required"`
	Caption    *scene.Label `prop:"required"`
}

// Ready adds a plot for each curve.
func (g *Gallery) Ready() {
	for column, transition := range tween.Linear.EnumOptions() {
		for row, ease := range tween.In.EnumOptions() {
			if plot, err := scene.Instantiate[*Plot](g.Plot); err == nil {
				plot.Transition, plot.Ease = tween.Transition(column), tween.Ease(row)
				plot.Position.Set(cells.V(float64(column)*g.Pitch.X, float64(row)*g.Pitch.Y))
				plot.Caption.Text.Set(transition + "\n" + ease)
				g.AddChild(plot)
			}
		}
	}
}

// Ready sends the dot there and back.
func (p *Plot) Ready() {
	p.Tween().Loops(tween.Forever).PingPong().
		Then(tween.To(cells.X(&p.Dot.Position), p.Size.X, p.Seconds)).
		With(tween.To(cells.Y(&p.Dot.Position), -p.Size.Y, p.Seconds).Ease(p.Transition, p.Ease))
}

// Draw draws the curve.
func (p *Plot) Draw(c *render.Canvas) {
	const pieces = 64
	c.Rect(cells.R(0, -p.Size.Y, p.Size.X, p.Size.Y), cells.White.Faded(0.07))
	var from cells.Vec2
	for i := 1.0; i <= pieces; i++ {
		to := cells.V(p.Size.X*i/pieces, -p.Size.Y*p.Transition.At(p.Ease, i/pieces))
		c.Line(from, to, 1.5, cells.White.Faded(0.8))
		from = to
	}
}

func init() {
	resource.Define("Gallery", func() *Gallery { return &Gallery{} })
	resource.Define("Plot", func() *Plot { return &Plot{Seconds: 1} })
}

func main() { engine.Run(nil) }
