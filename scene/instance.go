package scene

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/class"
)

// An instance ties the nodes that one Instantiate made to their plans. Its
// root holds it, and it holds the scene, so that the scene keeps reloading.
type instance struct {
	scene       *Scene
	blueprint   *blueprint
	nodes       []*Node // by plan
	connections []cells.Connection
}

func (b *blueprint) instantiate(scene *Scene) (_ *instance, err error) {
	count := len(b.plans)
	lists := make([]*Node, 2*count-1) // the nodes, then each one's children
	root := &struct {
		instance instance
		extras   extras
	}{instance: instance{scene: scene, blueprint: b, nodes: lists[:count:count]}}
	in, free := &root.instance, lists[count:]
	for i := range b.plans {
		p := &b.plans[i]
		n, refusal := p.build()
		if refusal != nil {
			return nil, refusal
		}
		in.nodes[i], n.children, free = n, free[:0:p.children], free[p.children:]
		if i > 0 {
			in.nodes[p.parent].link(n)
		}
	}
	root.extras.instance, root.extras.groups, in.nodes[0].extras = in, b.plans[0].groups, &root.extras
	for _, l := range b.links {
		err = errors.Join(err, in.point(l))
	}
	in.connect()
	return in, err
}

// build makes the plan's node, without its children.
func (p *plan) build() (n *Node, err error) {
	object := p.class.New()
	n = class.As[Node](object.Root())
	n.name = p.name
	n.bind(object)
	if p.groups != nil {
		n.extra().groups = p.groups
	}
	for _, refusal := range p.values.Apply(object.Addr) {
		err = errors.Join(err, fmt.Errorf("%s: %w", p.name, refusal.Err))
	}
	return n, err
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

func (in *instance) connect() {
	for _, w := range in.blueprint.wires {
		if in.matches(w.from) && in.matches(w.to) {
			listener := in.nodes[w.to]
			connection := w.signal.Connect(class.Outer(in.nodes[w.from]).Addr, w.method, reflect.ValueOf(listener.self))
			listener.Own(connection)
			in.connections = append(in.connections, connection)
		}
	}
}
