package scene

import (
	"fmt"
	"reflect"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/scene/render"
)

// The methods that a node class may have.
type (
	enterer interface{ Enter() }
	readier interface{ Ready() }
	exiter  interface{ Exit() }
	updater interface{ Update(dt float64) }
	drawer  interface{ Draw(*render.Canvas) }
	spatial interface{ is2D() }
)

// traits is what the tree needs to know of a node class. It is kept once for the
// class, because small nodes are quick to make and to walk.
type traits struct {
	class *class.Class
	// These are nil pointers of the class, for [class.Around].
	self   AnyNode
	drawer drawer
	flags  flags
	role   role
}

// A role is what a node does in drawing.
type role uint8

const (
	flatRole role = iota // it is not 2D
	plainRole
	spriteRole // exactly a Sprite
	shapeRole  // exactly a Shape
	groupRole
	sceneryRole
)

// traitsOf panics for a class with a hook that the tree would never call.
func traitsOf(c *class.Class) *traits {
	if known, ok := c.Traits.Load().(*traits); ok {
		return known
	}
	checkHooks(c)
	t := &traits{class: c, self: reflect.Zero(reflect.PointerTo(c.Go)).Interface().(AnyNode)}
	t.drawer, _ = t.self.(drawer)
	if _, ok := t.self.(updater); ok {
		t.flags = updates | holdsUpdaters
	}
	switch t.self.(type) {
	case *Sprite:
		t.role = spriteRole
	case *Shape:
		t.role = shapeRole
	case interface{ isShapeGroup() }:
		t.role = groupRole
	case interface{ isScenery() }:
		t.role = sceneryRole
	case spatial:
		t.role = plainRole
	}
	c.Traits.Store(t)
	return t
}

// adopt returns the Node in a struct, and makes it know that struct. The cells
// that a struct literal left unset get their defaults here.
func adopt(node AnyNode) *Node {
	object, n := class.Of(node), node.AsNode()
	if n.traits == nil || n.traits.class != object.Class {
		object.FillUnsetCells()
		n.bind(object)
	}
	return n
}

func (n *Node) bind(object class.Ref) {
	t := traitsOf(object.Class)
	n.traits, n.role, n.flags = t, t.role, n.flags|t.flags
}

// outer returns the outermost struct that is known to embed the node.
func (n *Node) outer() AnyNode {
	if n.traits == nil {
		adopt(n)
	}
	return class.Around(n.traits.self, n.traits.class, class.AddrOf(n))
}

// drawer returns the node as something to draw, or nil.
func (n *Node) drawer() drawer {
	if n.role == flatRole || n.traits.drawer == nil {
		return nil
	}
	return class.Around(n.traits.drawer, n.traits.class, class.AddrOf(n))
}

// inRole returns the struct that starts with the node. The node's role must say
// that it is a T.
func inRole[T Node2D | Sprite | Shape | Scenery](n *Node) *T { return class.As[T](class.AddrOf(n)) }

// spatial returns the Node2D that the node is a part of, or nil.
func (n *Node) spatial() *Node2D {
	if n.role == flatRole {
		return nil
	}
	return inRole[Node2D](n)
}

func checkHooks(c *class.Class) {
	t := reflect.PointerTo(c.Go)
	_, hasUpdate := t.MethodByName("Update")
	_, hasDraw := t.MethodByName("Draw")
	switch {
	case hasUpdate && !t.Implements(reflect.TypeFor[updater]()):
		panic(fmt.Sprintf("scene: the Update method of %v must be Update(dt float64)", t))
	case hasDraw && !t.Implements(reflect.TypeFor[drawer]()):
		panic(fmt.Sprintf("scene: the Draw method of %v must be Draw(*render.Canvas)", t))
	case hasDraw && !t.Implements(reflect.TypeFor[spatial]()):
		panic(fmt.Sprintf("scene: %v has a Draw method, so it must embed a Node2D", t))
	}
}
