package scene

import (
	"fmt"
	"reflect"
	"sync"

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
	spatial interface{ AsNode2D() *Node2D }
)

// adopt returns the Node in a struct, and makes it know that struct. The cells
// that a struct literal left unset get their defaults here.
func adopt(node AnyNode) *Node {
	object, n := class.Of(node), node.AsNode()
	if n.self == nil || reflect.TypeOf(n.self).Elem() != object.Class.Go {
		checkHooks(object.Class)
		object.FillUnsetCells()
		n.bind(object)
	}
	return n
}

// outer returns the outermost struct that is known to embed the node.
func (n *Node) outer() AnyNode {
	if n.self == nil {
		adopt(n)
	}
	return n.self
}

func (n *Node) bind(object class.Ref) {
	n.self = object.Interface().(AnyNode)
	if s, ok := n.self.(spatial); ok {
		n.spatial = s.AsNode2D()
		n.drawer, _ = n.self.(drawer)
	}
	if _, ok := n.self.(updater); ok {
		n.flags |= updates | holdsUpdaters
	}
}

// checkHooks panics for an Update or a Draw that the tree would silently never call.
func checkHooks(c *class.Class) {
	if _, done := checked.Load(c); done {
		return
	}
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
	checked.Store(c, true)
}

var checked sync.Map
