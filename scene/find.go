package scene

import (
	"iter"
	"reflect"
	"slices"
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
// a T or embeds one. A leading / starts at the tree's root, and "%Score" is the
// node with that unique name in the same scene.
func Find[T any](from AnyNode, path string) (found T, ok bool) {
	n := from.AsNode()
	for strings.HasPrefix(path, "/") && n.parent != nil {
		n = n.parent
	}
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
	if name, ok := strings.CutPrefix(name, "%"); ok {
		if found := n.findUnique(n, name); found != nil || n.Owner() == nil {
			return found
		}
		return n.owner.findUnique(n.owner, name)
	}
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

func (n *Node) findUnique(owner *Node, name string) *Node {
	for child := range n.each() {
		if child.flags&unique != 0 && child.owner == owner && child.Name() == name {
			return child
		}
		if found := child.findUnique(owner, name); found != nil {
			return found
		}
	}
	return nil
}

// Ancestor returns the nearest node above one that is a T or embeds one.
func Ancestor[T any](from AnyNode) (found T, ok bool) {
	for n := from.AsNode().parent; n != nil && !ok; n = n.parent {
		found, ok = as[T](n)
	}
	return found, ok
}

// Path returns the node's path from the top of its tree, with a leading /.
func (n *Node) Path() string {
	var parts []string
	for ; n.parent != nil; n = n.parent {
		parts = append(parts, n.Name())
	}
	slices.Reverse(parts)
	return "/" + strings.Join(parts, "/")
}
