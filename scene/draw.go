package scene

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/scene/render"
)

// A placement is what a node passes down while the tree is drawn.
type placement struct {
	transform cells.Transform
	tint      cells.Color
}

func drawChildren(c *render.Canvas, parent *Node, above *placement) {
	const run = 32
	for rest := parent.children; len(rest) > 0; rest = rest[min(run, len(rest)):] {
		siblings := rest[:min(run, len(rest))]
		fetch(siblings)
		drawSiblings(c, siblings, above)
	}
}

// fetch reads a little from every cache line of some nodes. In a loop this
// short the processor waits for all of them at once, not for one after another,
// which otherwise is half the cost of drawing a large tree.
//
//go:noinline
func fetch(nodes []*Node) (sum int) {
	for _, n := range nodes {
		if n != nil && n.spatial != nil {
			s := n.spatial
			sum += len(n.children) + int(*s.Position.Place().Flag) + int(*s.Scale.Place().Flag) + int(s.cosLessOne)
		}
	}
	for _, n := range nodes {
		if n != nil && n.spatial != nil {
			n.spatial.takeRotation()
		}
	}
	return sum
}

func drawSiblings(c *render.Canvas, siblings []*Node, above *placement) {
	for _, child := range siblings {
		if child == nil {
			continue
		}
		n := child.spatial
		if n == nil {
			drawChildren(c, child, above)
			continue
		}
		if !n.Visible.Get() {
			continue
		}
		x, y := n.axes()
		t, position := &above.transform, n.Position.Get()
		c.Transform.X = t.X.Mul(x.X).Add(t.Y.Mul(x.Y))
		c.Transform.Y = t.X.Mul(y.X).Add(t.Y.Mul(y.Y))
		c.Transform.Origin = t.X.Mul(position.X).Add(t.Y.Mul(position.Y)).Add(t.Origin)
		tint := n.Modulate.Get()
		c.Tint.R, c.Tint.G = above.tint.R*tint.R, above.tint.G*tint.G
		c.Tint.B, c.Tint.A = above.tint.B*tint.B, above.tint.A*tint.A
		if len(child.children) > 0 {
			drawBranch(c, child)
		} else if child.drawer != nil {
			child.drawer.Draw(c)
		}
	}
}

func drawBranch(c *render.Canvas, n *Node) {
	here := placement{c.Transform, c.Tint}
	if n.drawer != nil {
		n.drawer.Draw(c)
	}
	drawChildren(c, n, &here)
}
