package scene

import (
	"fmt"
	"iter"
	"slices"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/tween"
)

type header = class.NodeHeader

// A Node has a name, a parent and children, and nothing to draw.
type Node struct {
	header

	traits *traits // nil until it is adopted
	parent *Node
	owner  *Node
	tree   *Tree
	name   string
	extras *extras
	// What drawing reads comes last, next to the fields of a Node2D.
	children []*Node // with nil where one was removed
	index    int32   // in its parent's children
	holes    int32
	flags    flags
	role     role
	mode     ProcessMode
}

// AnyNode is a pointer to a struct that embeds [Node].
type AnyNode interface {
	class.Node
	// AsNode returns the embedded Node.
	AsNode() *Node
}

type flags uint8

const (
	updates       flags = 1 << iota
	holdsUpdaters       // it, or a node under it, may update
	ready
	exiting
	queued
	freed
	unique
)

// extras is what few nodes need.
type extras struct {
	instance    *instance
	groups      []string // may be shared with a scene
	tweens      []tween.Tween
	connections []cells.Connection
	wires       []liveWire // from its own signals
}

func init() {
	resource.Define("Node", func() *Node { return &Node{} }, resource.Computed("process_mode", (*Node).ProcessMode,
		func(n *Node, mode ProcessMode) error { n.SetProcessMode(mode); return nil }))
}

func (n *Node) extra() *extras {
	if n.extras == nil {
		n.extras = &extras{}
	}
	return n.extras
}

// AsNode returns n.
func (n *Node) AsNode() *Node { return n }

// Name returns the node's name, or its class's if it was given none.
func (n *Node) Name() string {
	if n.name == "" && class.Known(n) {
		return class.Outer(n).Class.String()
	}
	return n.name
}

// Rename changes the node's name. Siblings may share one; a path finds the first.
func (n *Node) Rename(name string) { n.name = name }

// Tree returns the tree that the node is in, or nil.
func (n *Node) Tree() *Tree { return n.tree }

// Parent returns the node's parent, or nil.
func (n *Node) Parent() AnyNode {
	if n.parent == nil {
		return nil
	}
	return n.parent.outer()
}

// Freed reports whether the node was freed, or is queued to be.
func (n *Node) Freed() bool { return n.flags&(queued|freed) != 0 }

// AddChild makes child the node's last child, and brings it into the tree if
// the node is in one. It panics if child has a parent, was freed, or is above n.
func (n *Node) AddChild(child AnyNode) {
	c := adopt(child)
	switch {
	case c.parent != nil:
		panic(fmt.Sprintf("scene: %s already has a parent; call RemoveChild first", c.Name()))
	case c.flags&freed != 0:
		panic(fmt.Sprintf("scene: %s was freed; make a new node", c.Name()))
	case c == n || c.tree != nil || len(c.children) > 0 && n.isUnder(c):
		panic(fmt.Sprintf("scene: %s cannot be its own ancestor", c.Name()))
	}
	n.outer()
	n.link(c)
	if n.tree != nil && n.flags&exiting == 0 {
		n.tree.enter(c)
		n.tree.makeReady(c)
	}
}

func (n *Node) isUnder(ancestor *Node) bool {
	for n != nil && n != ancestor {
		n = n.parent
	}
	return n != nil
}

func (n *Node) link(child *Node) {
	child.parent, child.index = n, int32(len(n.children))
	n.children = append(n.children, child)
	if child.flags&holdsUpdaters != 0 {
		for up := n; up != nil && up.flags&holdsUpdaters == 0; up = up.parent {
			up.flags |= holdsUpdaters
		}
	}
}

// RemoveChild takes a child out of the node, and out of the tree, without
// freeing it. It does nothing for a node that is not a child. Free a node that
// you will not add again, or its tweens keep it in memory.
func (n *Node) RemoveChild(child AnyNode) {
	c := child.AsNode()
	if c.parent == n && c.tree != nil {
		c.tree.exit(c)
	}
	if c.parent == n { // unless its Exit moved it
		n.unlink(c)
	}
}

// unlink never moves a child within the slice, so a walk under way is safe.
func (n *Node) unlink(child *Node) {
	n.children[child.index], child.parent = nil, nil
	n.holes++
	for last := len(n.children) - 1; last >= 0 && n.children[last] == nil; last-- {
		n.children, n.holes = n.children[:last], n.holes-1
	}
	if holes := int(n.holes); holes > 8 && 2*holes > len(n.children) {
		n.setChildren(slices.AppendSeq(make([]*Node, 0, 2*(len(n.children)-holes)), n.each()))
	}
}

func (n *Node) setChildren(children []*Node) {
	n.children, n.holes = children, 0
	for i, child := range children {
		child.index = int32(i)
	}
}

func (n *Node) each() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, child := range n.children {
			if child != nil && child.parent == n && !yield(child) {
				return
			}
		}
	}
}

// Free removes the node from its parent and frees it with everything under it,
// which ends their tweens and connections.
func (n *Node) Free() {
	if n.parent != nil {
		n.parent.RemoveChild(n)
	} else if n.tree != nil {
		n.tree.exit(n)
	}
	n.dispose()
}

func (n *Node) dispose() {
	n.flags |= freed
	if n.traits != nil {
		class.Outer(n).DisconnectAll()
	}
	if e := n.extras; e != nil {
		for _, connection := range e.connections {
			connection.Disconnect()
		}
		for _, running := range e.tweens {
			running.Kill()
		}
		*e = extras{groups: e.groups}
	}
	for _, child := range n.children {
		if child != nil {
			child.dispose()
		}
	}
}

// QueueFree frees the node at the end of the tick, or now if it is in no tree.
func (n *Node) QueueFree() {
	switch {
	case n.Freed():
	case n.tree == nil:
		n.Free()
	default:
		n.flags |= queued
		n.tree.doomed = append(n.tree.doomed, n)
	}
}

// Own ends a connection when the node is freed. Use it for a listener of
// something that outlives the node.
func (n *Node) Own(connection cells.Connection) {
	if n.flags&freed != 0 {
		connection.Disconnect()
		return
	}
	n.extra().connections = appendPruned(n.extra().connections, connection, cells.Connection.Connected)
}

// Tween returns a new tween that is held while the node is paused or out of the
// tree, and ends when it is freed. Outside a tree it returns one that does nothing.
func (n *Node) Tween() tween.Tween {
	if n.tree == nil {
		return tween.Tween{}
	}
	t := n.tree.tweens.New()
	if n.tree.paused || n.tree.hasModes {
		t.Suspend(n.Paused())
	}
	n.extra().tweens = appendPruned(n.extra().tweens, t, tween.Tween.Running)
	return t
}

// appendPruned drops the dead items before it lets a list grow.
func appendPruned[T any](list []T, item T, alive func(T) bool) []T {
	if len(list) == cap(list) {
		list = slices.DeleteFunc(list, func(old T) bool { return !alive(old) })
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}
