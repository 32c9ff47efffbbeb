package scene

import (
	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene/render"
)

// A Node2D has a place in its parent's space, and a tint. Both pass to the
// nodes under it, as far as a node that is not 2D.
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
	// ZAsRelative, true by default, adds the parent's z-index to ZIndex.
	ZAsRelative cells.Cell[bool]
	// YSort draws the node and its children in the order of their y in its space.
	// The children of a child that has YSort too are sorted among them.
	YSort bool
	// Blend is for what the node itself draws.
	Blend render.Blend
	// ZIndex puts the node over all that have a lower one, wherever they are in the tree.
	ZIndex int `prop:"min=-4096,max=4096"`
	// Material gives a program and uniforms to what the node itself draws.
	Material *render.Job
}

func init() {
	resource.Define("Node2D", func() *Node2D { n := &Node2D{}; n.setDefaults(); return n })
}

func (n *Node2D) setDefaults() {
	n.Scale.Set(cells.V(1, 1))
	n.Modulate.Set(cells.White)
	n.Visible.Set(true)
	n.ZAsRelative.Set(true)
}

// AsNode2D returns n.
func (n *Node2D) AsNode2D() *Node2D { return n }

func (*Node2D) is2D() {}

// Move adds to the node's position.
func (n *Node2D) Move(by cells.Vec2) { n.Position.Set(n.Position.Get().Add(by)) }

// Rotate adds to the node's rotation.
func (n *Node2D) Rotate(by float64) { n.Rotation.Set(n.Rotation.Get() + by) }

// axes returns where the node's x and y axes point in its parent's space, given
// its rotation's sine and cosine. Keeping those would cost more than finding them.
func (n *Node2D) axes(sin, cos float64) (x, y cells.Vec2) {
	scale := n.Scale.Get()
	return cells.Vec2{X: cos * scale.X, Y: sin * scale.X}, cells.Vec2{X: -sin * scale.Y, Y: cos * scale.Y}
}

// Transform returns the transform from the node's space to its parent's.
func (n *Node2D) Transform() cells.Transform {
	x, y := n.axes(sincos(n.Rotation.Get()))
	return cells.Transform{X: x, Y: y, Origin: n.Position.Get()}
}

// GlobalTransform returns the transform from the node's space to the tree's.
func (n *Node2D) GlobalTransform() cells.Transform {
	t := n.Transform()
	for up := n.parent; up != nil && up.spatial() != nil; up = up.parent {
		t = up.spatial().Transform().Mul(t)
	}
	return t
}

// GlobalPosition returns the node's position in the tree's space.
func (n *Node2D) GlobalPosition() cells.Vec2 { return n.GlobalTransform().Origin }
