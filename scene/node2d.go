package scene

import (
	"math"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene/render"
)

// A Node2D has a place in its parent's space, and a tint. Both pass to the
// nodes under it, also through nodes that are not 2D.
type Node2D struct {
	Node

	// Position is in pixels.
	Position cells.Cell[cells.Vec2]
	// Rotation is in radians, clockwise.
	Rotation cells.Cell[float64]
	// Scale is (1, 1) by default.
	Scale cells.Cell[cells.Vec2]
	// Modulate multiplies the colours of the node and those under it. It is
	// white by default.
	Modulate cells.Cell[cells.Color]
	// Visible, true by default, hides the node and those under it when false.
	Visible cells.Cell[bool]

	sin, cosLessOne float64 // of Rotation; both are 0 for a zero Node2D
}

func init() {
	resource.Define("Node2D", func() *Node2D { n := &Node2D{}; n.setDefaults(); return n })
}

func (n *Node2D) setDefaults() {
	n.Scale.Set(cells.V(1, 1))
	n.Modulate.Set(cells.White)
	n.Visible.Set(true)
}

// AsNode2D returns n.
func (n *Node2D) AsNode2D() *Node2D { return n }

// Move adds to the node's position.
func (n *Node2D) Move(by cells.Vec2) { n.Position.Set(n.Position.Get().Add(by)) }

// Rotate adds to the node's rotation.
func (n *Node2D) Rotate(by float64) { n.Rotation.Set(n.Rotation.Get() + by) }

// axes returns where the node's x and y axes point in its parent's space.
func (n *Node2D) axes() (x, y cells.Vec2) {
	if n.Rotation.TakeChange() {
		sin, cos := math.Sincos(n.Rotation.Get())
		n.sin, n.cosLessOne = sin, cos-1
	}
	scale, cos := n.Scale.Get(), n.cosLessOne+1
	return cells.V(cos*scale.X, n.sin*scale.X), cells.V(-n.sin*scale.Y, cos*scale.Y)
}

// Transform returns the transform from the node's space to its parent's.
func (n *Node2D) Transform() cells.Transform {
	x, y := n.axes()
	return cells.Transform{X: x, Y: y, Origin: n.Position.Get()}
}

// GlobalTransform returns the transform from the node's space to the tree's.
func (n *Node2D) GlobalTransform() cells.Transform {
	t := n.Transform()
	for up := n.parent; up != nil; up = up.parent {
		if up.spatial != nil {
			t = up.spatial.Transform().Mul(t)
		}
	}
	return t
}

// GlobalPosition returns the node's position in the tree's space.
func (n *Node2D) GlobalPosition() cells.Vec2 { return n.GlobalTransform().Origin }

// A placement is what a node passes down while the tree is drawn.
type placement struct {
	transform cells.Transform
	tint      cells.Color
}

func drawChildren(c *render.Canvas, parent *Node, above *placement) {
	for _, child := range parent.children {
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
		c.Tint = above.tint.Mul(n.Modulate.Get())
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
