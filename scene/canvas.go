package scene

import (
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene/render"
)

// A Canvas draws whatever its function does, in its own space, every frame. A
// node class of your own can have a Draw method instead.
type Canvas struct {
	Node2D

	OnDraw func(*render.Canvas) `prop:"-"`
}

func init() { resource.Define("Canvas", func() *Canvas { return &Canvas{} }) }

// Draw calls OnDraw, if it is set.
func (n *Canvas) Draw(c *render.Canvas) {
	if n.OnDraw != nil {
		n.OnDraw(c)
	}
}
