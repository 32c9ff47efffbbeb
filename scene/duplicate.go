package scene

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/tendon-engine/tendon/internal/class"
)

// Duplicate returns a copy of a node and all under it, in no tree. The copies
// have the same properties, groups and saved connections, and their own local
// resources. What pointed within the branch points within the copy. A copy of a
// scene's instance follows that scene's reloads too.
func Duplicate[T AnyNode](node T) T {
	top := adopt(node)
	origins, twins := originsAround(top), map[*Node]*Node{}
	copied := localUnder(top)
	copier := class.Copier{Copies: func(r class.Ref) bool { return copied[r] }}
	top.walk(func(n *Node) {
		object := copier.Node(class.Outer(n))
		twin := class.As[Node](object.Root())
		twin.bind(object)
		twin.name, twin.owner, twins[n] = n.name, cmp.Or(twins[n.owner], n.owner), twin
		if twin.MarkUniqueName(n.HasUniqueName()); n.Groups() != nil {
			twin.extra().groups = n.Groups()
		}
		if n != top {
			twins[n.parent].link(twin)
		}
	})
	top.walk(func(n *Node) {
		twins[n].copyTies(n, twins)
		if in := origins[n].rooted(); in != nil && (n == top || n.instance() != nil || twins[origins[n].nodes[0]] == nil && twins[n.owner] == nil) {
			twins[n].extra().instance = in.among(twins)
		}
	})
	twin, _ := class.Outer(twins[top]).Into(reflect.TypeOf(node))
	return twin.Interface().(T)
}

// copyTies gives a twin the links and the connections of its original.
func (n *Node) copyTies(original *Node, twins map[*Node]*Node) {
	from := class.Outer(original)
	for _, p := range from.Class.Properties {
		if p.Type.Kind != class.NodeLink {
			continue
		}
		if target, ok := p.Target(from.Addr); ok {
			node := class.As[Node](target.Root())
			_ = p.Link(class.Outer(n).Addr, class.Outer(cmp.Or(twins[node], node))) // a setter that refuses leaves it nil
		}
	}
	for _, w := range original.wires() {
		if w.connection.Connected() {
			n.wire(w.hookup, cmp.Or(twins[w.to], w.to))
		}
	}
}

// among returns an instance like this one, of the nodes' twins.
func (in *instance) among(twins map[*Node]*Node) *instance {
	nodes := slices.Clone(in.nodes)
	for i, n := range nodes {
		if nodes[i] = twins[n]; nodes[i] == nil {
			nodes[i] = in.blueprint.plans[i].placeholder()
		}
	}
	return &instance{scene: in.scene, blueprint: in.blueprint, nodes: nodes}
}
