package scene

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/resource"
)

// A PackOption changes what [Pack] makes.
type PackOption int

// Inherited packs an instance as a scene that inherits the instance's own, and
// holds only what differs.
const Inherited PackOption = 1

// Pack returns a new scene of a node and those that it owns (see
// [Node.SetOwner]), as they are now. An instance becomes a reference to its scene
// plus what differs. A link or a connection that leads out of the scene is left
// out, and siblings of one name are numbered.
func Pack(root AnyNode, options ...PackOption) (*Scene, error) {
	p, err := pack(adopt(root), slices.Contains(options, Inherited))
	if err != nil {
		return nil, err
	}
	scene := resource.New[*Scene]()
	scene.blueprint.Store(p.blueprint)
	return scene, nil
}

// Save packs a tree and saves it. If root is an instance of the scene at that
// path, the file's text is edited as any resource's is, and the other instances
// follow. If root is an instance of no scene, it becomes one of this.
func Save(s *resource.Session, root AnyNode, path string, options ...resource.SaveOption) error {
	top := adopt(root)
	p, err := pack(top, false)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	scene, own := resource.New[*Scene](), top.instance()
	scene.blueprint.Store(p.blueprint)
	if own != nil && own.scene.isAt(s, path) {
		scene, path = own.scene, own.scene.Path()
		scene.pending = p
		defer func() { scene.pending = nil }()
	}
	if err := s.SaveAs(scene, path, options...); err != nil {
		return err
	}
	if own == nil || own.scene == scene {
		p.rebind(scene)
	}
	return nil
}

func (s *Scene) isAt(session *resource.Session, path string) bool {
	loaded, _ := resource.Load[*Scene](session, path) // a file that does not load is at most this one's
	return loaded == s || s.Path() == path || loaded != nil && loaded.Path() == s.Path()
}

// A packer makes a blueprint of a live tree.
type packer struct {
	builder
	root    *Node
	origins map[*Node]origin
	nodes   []*Node // by plan; nil for an inner node that is gone
	planOf  map[*Node]int32
	given   map[*Node]int32           // the plans that inner scenes have for their nodes
	named   map[*Node]map[string]bool // the names of a node's children, once two are alike
	copier  class.Copier
	numbers map[childKey]int
	err     error
}

func pack(root *Node, inherits bool) (*packer, error) {
	p := &packer{
		builder: newBuilder(0), root: root, origins: originsAround(root), planOf: map[*Node]int32{},
		given: map[*Node]int32{}, named: map[*Node]map[string]bool{}, numbers: map[childKey]int{},
	}
	copied := localUnder(root)
	p.copier.Copies = func(r class.Ref) bool { return copied[r] && !class.HasFile(r) }
	var base *Scene
	if in := p.origins[root].rooted(); in != nil && inherits {
		base = in.scene
	} else if in != nil {
		base = in.blueprint.plans[0].scene
	} else if inherits {
		return nil, errors.New("only an instance of a scene can inherit it")
	}
	p.addOwn(root, -1, base)
	if root.walk(p.checkInPlace); p.err != nil {
		return nil, p.err
	}
	for at, n := range p.nodes {
		if n != nil {
			p.addTies(int32(at), n)
		}
	}
	p.declared = slices.DeleteFunc(p.declared, p.saysNothing(inherits))
	slices.SortStableFunc(p.declared, func(a, b declaration) int { return int(a.plan - b.plan) })
	return p, p.err
}

// checkInPlace refuses a node of an inner scene that was given another parent,
// which no file can say.
func (p *packer) checkInPlace(n *Node) {
	_, packed := p.planOf[n]
	if at, ok := p.given[n]; ok && !packed && !n.Freed() && !n.parent.Freed() && n.parent != p.nodes[p.plans[at].parent] && p.err == nil {
		p.err = fmt.Errorf("%s was moved from its place in %s; move it back, or call SetOwner to make it a node of this scene",
			n.Path(), p.plans[p.plans[at].owner].scene.Path())
	}
}

// addOwn adds a node that the scene itself declares, as an instance of scene if that is set.
func (p *packer) addOwn(n *Node, parent int32, scene *Scene) {
	key, c := p.freeName(n, parent), class.Outer(n).Class
	var at int32
	switch {
	case scene != nil && scene.blueprint.Load().plans[0].class == c:
		at = p.spread(scene, scene.blueprint.Load(), key)
		if o, size := p.origins[n], p.plans[at].size; o.plan().size == size || o.at == 0 && o.scene == scene && len(o.nodes) == int(size) {
			for i := int32(1); i < size; i++ {
				p.given[o.nodes[o.at+i]] = at + i
			}
		}
	case scene != nil:
		p.err = fmt.Errorf("%s is %s, but the root of %s no longer is", n.Path(), c.Indefinite(), scene.Path())
		return
	case c.Name == "":
		p.err = fmt.Errorf("%s is a %v, which cannot be saved until resource.Define gives it a name", n.Path(), c.Go)
		return
	default:
		at = p.add(plan{name: key.name, class: c, parent: parent})
	}
	p.nodes = append(p.nodes, make([]*Node, len(p.plans)-len(p.nodes))...)
	p.fill(n, at, false)
}

var pathSigns = strings.NewReplacer("/", "_", `\`, "_", "%", "_")

func (p *packer) freeName(n *Node, parent int32) childKey {
	name := pathSigns.Replace(strings.ToValidUTF8(n.Name(), "_"))
	if !validName(name) {
		name = "Node"
	}
	wanted := childKey{parent, name}
	for key := wanted; ; key.name = name + strconv.Itoa(p.numbers[wanted]+1) {
		if _, taken := p.exactChild(key); !taken && (key == wanted || !p.childNames(n.parent)[key.name]) {
			return key
		}
		p.numbers[wanted]++
	}
}

func (p *packer) childNames(n *Node) map[string]bool {
	if p.named[n] == nil {
		p.named[n] = map[string]bool{}
		for child := range n.each() {
			p.named[n][child.Name()] = true
		}
	}
	return p.named[n]
}

// fill records what a node has that its plan lacks, and goes on to its children.
func (p *packer) fill(n *Node, at int32, override bool) {
	p.nodes[at], p.planOf[n] = n, at
	p.declare(at, noTable, override)
	plan := &p.plans[at]
	plan.lay(p.differences(n, plan))
	if own := slices.Concat(plan.groups, n.Groups()); len(own) > 0 {
		plan.groups = slices.Compact(slices.Sorted(slices.Values(own)))
	}
	if !override && at > 0 && n.HasUniqueName() {
		key := childKey{0, "%" + plan.name}
		if other, taken := p.byName[key]; taken {
			p.err = fmt.Errorf("%s and %s have the same unique name", p.nodes[other].Path(), n.Path())
		}
		plan.unique, p.byName[key] = true, at
	}
	p.fillChildren(n, at)
}

func (p *packer) fillChildren(n *Node, at int32) {
	var packed []int32
	lastGiven := 0
	for child := range n.each() {
		inner, found := p.given[child]
		if !found || p.plans[inner].parent != at {
			inner, found = p.exactChild(childKey{at, child.Name()})
		}
		switch o := p.origins[child]; {
		case child.Freed():
		case found && p.nodes[inner] == nil && o.instance != nil && p.plans[inner].class == class.Outer(child).Class && (child.owner != p.root || p.plans[inner].owner == 0):
			p.fill(child, inner, true)
			lastGiven = len(packed)
		case child.owner == p.root && o.rooted() != nil:
			p.addOwn(child, at, o.rooted().scene)
		case child.owner == p.root:
			p.addOwn(child, at, nil)
		}
		if plan, ok := p.planOf[child]; ok {
			packed = append(packed, plan)
		}
	}
	for i, child := range packed[:lastGiven] {
		if !p.plans[child].within {
			p.plans[child].place = int32(i + 1)
		}
	}
}

// differences returns the values in which a node differs from a plan. A copy of
// a local resource counts as its original for as long as it is like it.
func (p *packer) differences(n *Node, base *plan) (values class.Overlay) {
	object, o := class.Outer(n), p.origins[n]
	var alike func(was, now class.Ref) bool
	if o.instance != nil {
		if copied := o.blueprint.localResources(); copied != nil {
			alike = class.Alike(func(r class.Ref) bool { return copied[r] })
		}
	}
	for _, property := range object.Class.Properties {
		if base.values.Holds(object, property, alike) {
			continue
		}
		if alike != nil && o.plan().class == object.Class && o.plan().values.Holds(object, property, alike) {
			original, _ := o.plan().values.Value(object.Class, property)
			values = values.Put(property, original)
		} else {
			values = values.Put(property, p.copier.Value(property.Type, property.Read(object.Addr)))
		}
	}
	return values
}

// addTies records the links and the connections that stay within the scene.
func (p *packer) addTies(at int32, n *Node) {
	object := class.Outer(n)
	for _, property := range object.Class.Properties {
		if property.Type.Kind != class.NodeLink {
			continue
		}
		to := int32(-1)
		if target, ok := property.Target(object.Addr); ok {
			if packed, ok := p.planOf[class.As[Node](target.Root())]; ok {
				to = packed
			}
		}
		if given := p.linkOf(at, property); to != given && (to >= 0 || p.nodes[given] != nil) {
			p.setLink(link{at, to, property, true})
		}
		if property.Hint.Required && p.linkOf(at, property) < 0 {
			p.err = fmt.Errorf("%s needs %s to point at a node of the scene", n.Path(), property.Name)
		}
	}
	for _, w := range n.wires() {
		to, packed := p.planOf[w.to]
		given := func(other wire) bool { return other.from == at && other.to == to && other.is(w.hookup) }
		if packed && w.connection.Connected() && (!p.plans[at].inner || !slices.ContainsFunc(p.wires, given)) {
			p.wires = append(p.wires, wire{w.hookup, at, to, noTable, true})
		}
	}
}

// saysNothing returns the test for an override that the file neither needs nor has.
func (p *packer) saysNothing(inherits bool) func(declaration) bool {
	needed := map[*Node]bool{}
	for _, l := range p.links {
		needed[p.nodes[l.from]] = needed[p.nodes[l.from]] || l.own
	}
	if in := p.root.instance(); in != nil && !inherits {
		for _, d := range in.blueprint.declared {
			needed[in.nodes[d.plan]] = needed[in.nodes[d.plan]] || d.override
		}
	}
	return func(d declaration) bool {
		plan := &p.plans[d.plan]
		return d.override && !needed[p.nodes[d.plan]] && slices.Equal(plan.values, d.base.values) && len(plan.groups) == len(d.base.groups)
	}
}

// rebind makes the packed nodes one instance of the scene that they were saved as.
func (p *packer) rebind(scene *Scene) {
	in := &instance{scene: scene, blueprint: p.blueprint, nodes: p.nodes, scopes: map[*Node]*scope{}}
	for i, n := range p.nodes {
		if n == nil {
			p.nodes[i] = p.plans[i].placeholder()
			continue
		}
		if n.name = p.plans[i].name; n.instance() != nil {
			maps.Copy(in.scopes, n.instance().scopes)
			n.extras.instance = nil
		}
	}
	p.root.extra().instance = in
	in.update(nil)
}
