package scene

import (
	"iter"
	"slices"
)

// AddToGroup puts the node in a group.
func (n *Node) AddToGroup(group string) {
	if !n.InGroup(group) {
		n.extra().groups = append(slices.Clip(n.extra().groups), group)
	}
}

// RemoveFromGroup takes the node out of a group.
func (n *Node) RemoveFromGroup(group string) {
	if n.InGroup(group) {
		n.extras.groups = slices.DeleteFunc(slices.Clone(n.extras.groups), func(g string) bool { return g == group })
	}
}

// InGroup reports whether the node is in a group.
func (n *Node) InGroup(group string) bool {
	return n.extras != nil && slices.Contains(n.extras.groups, group)
}

// Groups returns the names of the node's groups, sorted.
func (n *Node) Groups() []string {
	if n.extras == nil {
		return nil
	}
	return slices.Sorted(slices.Values(n.extras.groups))
}

// Group yields the nodes of a tree that are in a group and are a T or embed
// one, in tree order. It is as safe against changes as [Children].
func Group[T any](tree *Tree, group string) iter.Seq[T] {
	return func(yield func(T) bool) { yieldGroup(&tree.root, group, yield) }
}

func yieldGroup[T any](parent *Node, group string, yield func(T) bool) bool {
	for child := range parent.each() {
		if child.InGroup(group) {
			if typed, ok := as[T](child); ok && !yield(typed) {
				return false
			}
		}
		if child.tree != nil && !yieldGroup(child, group, yield) {
			return false
		}
	}
	return true
}
