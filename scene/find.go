package scene

import (
	"iter"
	"reflect"
	"strings"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/names"
)

// Children yields the children of a node that are a T or embed one, in order.
// A child removed during the loop is skipped; one added may or may not be met.
func Children[T any](parent AnyNode) iter.Seq[T] {
	return func(yield func(T) bool) {
		for child := range parent.AsNode().each() {
			if typed, ok := as[T](child); ok && !yield(typed) {
				return
			}
		}
	}
}

// Find returns the node at a path such as "HUD/Score" or "../Player", if it is
// a T or embeds one.
func Find[T any](from AnyNode, path string) (found T, ok bool) {
	n := from.AsNode()
	for name := range strings.SplitSeq(path, "/") {
		switch name {
		case "", ".":
		case "..":
			n = n.parent
		default:
			n = n.child(name)
		}
		if n == nil {
			return found, false
		}
	}
	return as[T](n)
}

func (n *Node) child(name string) *Node {
	for child := range n.each() {
		if child.Name() == name {
			return child
		}
	}
	folded := names.Fold(name)
	for child := range n.each() {
		if names.Fold(child.Name()) == folded {
			return child
		}
	}
	return nil
}

// as returns a node as a T, which may be a class that it embeds.
func as[T any](n *Node) (typed T, ok bool) {
	if typed, ok = n.outer().(T); ok {
		return typed, true
	}
	if part, embeds := class.Outer(n).Into(reflect.TypeFor[T]()); embeds {
		return reflect.TypeAssert[T](part)
	}
	return typed, false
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
