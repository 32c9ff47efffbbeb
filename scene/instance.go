package scene

import (
	"errors"
	"fmt"

	"github.com/tendon-engine/tendon/internal/class"
)

// An instance ties the nodes that one Instantiate made to their plans. Its
// root holds it, and it holds the scene, so that the scene keeps reloading.
type instance struct {
	scene     *Scene
	blueprint *blueprint
	nodes     []*Node // by plan
	scopes    map[*Node]*scope
}

func (b *blueprint) instantiate(scene *Scene) (_ *instance, err error) {
	count := len(b.plans)
	lists := make([]*Node, 2*count-1) // the nodes, then each one's children
	root := &struct {
		instance instance
		extras   extras
	}{instance: instance{scene: scene, blueprint: b, nodes: lists[:count:count]}}
	in, free, copied := &root.instance, lists[count:], b.localResources()
	for i := range b.plans {
		p := &b.plans[i]
		if err := in.build(int32(i), copied); err != nil {
			return nil, err
		}
		n := in.nodes[i]
		if n.children, free = free[:0:p.children], free[p.children:]; i > 0 {
			in.nodes[p.parent].link(n)
			p.takePlace(n)
		}
	}
	root.extras.instance, root.extras.groups, in.nodes[0].extras = in, b.plans[0].groups, &root.extras
	for _, l := range b.links {
		err = errors.Join(err, in.point(l))
	}
	for _, w := range b.wires {
		in.nodes[w.from].wire(w.hookup, in.nodes[w.to])
	}
	return in, err
}

func (p *plan) takePlace(n *Node) {
	if p.place > 0 && n.parent != nil {
		n.parent.MoveChild(n, int(p.place-1))
	}
}

// build makes a plan's node, without its children.
func (in *instance) build(at int32, copied map[class.Ref]bool) (err error) {
	p := &in.blueprint.plans[at]
	object := p.class.New()
	n := class.As[Node](object.Root())
	n.name, in.nodes[at] = p.name, n
	if n.bind(object); at > 0 {
		n.owner = in.nodes[p.owner]
	}
	if p.unique {
		n.flags |= unique
	}
	if p.groups != nil {
		n.extra().groups = p.groups
	}
	for _, refusal := range in.valuesOf(p, copied).Apply(object.Addr) {
		err = errors.Join(err, fmt.Errorf("%s: %w", p.name, refusal.Err))
	}
	return err
}

// matches reports whether a plan's node has the plan's class. They differ after
// a reload changed the class of a node that the game had freed.
func (in *instance) matches(plan int32) bool {
	return class.Outer(in.nodes[plan]).Class == in.blueprint.plans[plan].class
}

func (in *instance) point(l link) error {
	var target class.Ref
	if !in.matches(l.from) || l.to >= 0 && !in.matches(l.to) {
		return nil
	}
	if l.to >= 0 {
		target = class.Outer(in.nodes[l.to])
	}
	return l.property.Link(class.Outer(in.nodes[l.from]).Addr, target)
}

func (n *Node) instance() *instance {
	if n.extras == nil {
		return nil
	}
	return n.extras.instance
}

// An origin is the plan that a node was made from.
type origin struct {
	*instance
	at int32
}

func (o origin) plan() *plan { return &o.blueprint.plans[o.at] }

// originsAround brings the instances at, above and under a node up to date, and
// returns the origins of their nodes.
func originsAround(n *Node) map[*Node]origin {
	origins := map[*Node]origin{}
	note := func(n *Node) {
		if in := n.instance(); in != nil {
			in.update(nil)
			for at, made := range in.nodes {
				origins[made] = origin{in, int32(at)}
			}
		}
	}
	for up := n.parent; up != nil; up = up.parent {
		note(up)
	}
	n.walk(note)
	return origins
}

// walk visits a node and then those under it.
func (n *Node) walk(visit func(*Node)) {
	visit(n)
	for child := range n.each() {
		child.walk(visit)
	}
}

// rooted returns the instance whose root the node is, also if that lies within
// another's plans, or nil.
func (o origin) rooted() *instance {
	if o.instance == nil || o.at == 0 {
		return o.instance
	}
	p := o.plan()
	if p.scene == nil || int32(len(p.scene.blueprint.Load().plans)) != p.size {
		return nil
	}
	return &instance{scene: p.scene, blueprint: p.scene.blueprint.Load(), nodes: o.nodes[o.at:][:p.size]}
}

// placeholder returns a freed node that stands for a plan whose own is gone.
func (p *plan) placeholder() *Node {
	object := p.class.New()
	n := class.As[Node](object.Root())
	n.bind(object)
	n.flags |= freed
	return n
}
