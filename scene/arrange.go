package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/tendon-engine/tendon/cells"
)

// Owner returns the root of the scene that the node is saved with, or nil. A node
// from a scene file has that scene's root; one that code adds has none.
func (n *Node) Owner() AnyNode {
	if n.owner == nil || !n.isUnder(n.owner) {
		return nil
	}
	return n.owner.outer()
}

// SetOwner makes the node a part of an ancestor's scene, or with nil of none.
func (n *Node) SetOwner(owner AnyNode) {
	if owner == nil {
		n.owner = nil
		return
	}
	if n.parent == nil || !n.parent.isUnder(owner.AsNode()) {
		panic(fmt.Sprintf("scene: the owner of %s must be above it; add it first", n.Name()))
	}
	n.owner = owner.AsNode()
}

// HasUniqueName reports whether "%Name" finds the node from anywhere in its owner's scene.
func (n *Node) HasUniqueName() bool { return n.flags&unique != 0 }

// MarkUniqueName sets what HasUniqueName reports. A file says it with _unique = true.
func (n *Node) MarkUniqueName(on bool) {
	if n.flags &^= unique; on {
		n.flags |= unique
	}
}

// MoveChild gives a child another place among its siblings, from 0. A negative
// index counts from the end. It does nothing for a node that is not a child.
func (n *Node) MoveChild(child AnyNode, index int) {
	c := child.AsNode()
	if c.parent != n {
		return
	}
	others := slices.DeleteFunc(slices.Collect(n.each()), func(other *Node) bool { return other == c })
	if index < 0 {
		index += len(others) + 1
	}
	n.setChildren(slices.Insert(others, min(max(index, 0), len(others)), c))
	if n.tree != nil {
		n.tree.outdated = true
	}
}

// Reparent makes the node the last child of another. A 2D node stays where it is
// on screen, as far as a position, a rotation and a scale can say that. It leaves
// and enters the tree, and keeps its tweens and connections.
func (n *Node) Reparent(parent AnyNode) {
	to := parent.AsNode()
	if to.isUnder(n) {
		panic(fmt.Sprintf("scene: %s cannot be its own ancestor", n.Name()))
	}
	if moved, ok := as[*Node2D](n); ok {
		space := cells.Identity()
		if above, ok := as[*Node2D](to); ok {
			space = above.GlobalTransform()
		}
		local := space.Inverse().Mul(moved.GlobalTransform())
		moved.Position.Set(local.Origin)
		moved.Rotation.Set(local.X.Angle())
		moved.Scale.Set(cells.V(local.X.Length(), math.Copysign(local.Y.Length(), local.X.X*local.Y.Y-local.X.Y*local.Y.X)))
	}
	if n.parent != nil {
		n.parent.RemoveChild(n)
	}
	if n.parent == nil && n.flags&freed == 0 { // unless its Exit moved or freed it
		to.AddChild(n.outer())
	}
}
