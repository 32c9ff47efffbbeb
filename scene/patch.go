package scene

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/tendon-engine/tendon/internal/class"
)

// patchInstances brings the instances in the tree up to date with their scenes.
func (t *Tree) patchInstances() {
	if count := class.Revision.Load(); count != t.reloads {
		t.reloads = count
		patchUnder(&t.root, pairings{})
	}
}

func patchUnder(n *Node, known pairings) {
	if in := n.instance(); in != nil {
		in.update(known)
	}
	for child := range n.each() {
		patchUnder(child, known)
	}
}

// pairings remembers, for an old blueprint and a new one, which old plan each
// new plan continues, or -1.
type pairings map[[2]*blueprint][]int32

// A plan continues one that has the same name under the same parent.
func (p pairings) of(old, now *blueprint) []int32 {
	if pairing, ok := p[[2]*blueprint{old, now}]; ok {
		return pairing
	}
	byName := make(map[childKey]int32, len(old.plans))
	for i, plan := range old.plans {
		byName[childKey{plan.parent, plan.name}] = int32(i)
	}
	pairing := make([]int32, len(now.plans))
	for i := 1; i < len(pairing); i++ {
		parent := pairing[now.plans[i].parent]
		match, ok := byName[childKey{parent, now.plans[i].name}]
		if pairing[i] = match; !ok || parent < 0 {
			pairing[i] = -1
		}
	}
	if p != nil {
		p[[2]*blueprint{old, now}] = pairing
	}
	return pairing
}

// A patch carries one instance from an old blueprint to its scene's present one.
type patch struct {
	*instance
	was     instance
	pairing []int32
	copied  map[class.Ref]bool
	added   []int32 // the plans that got new nodes
	err     error
}

// update applies only what differs between the blueprints. Nodes that the game
// added, freed or moved stay as it left them.
func (in *instance) update(known pairings) {
	if err := in.refreshCopies(); err != nil {
		slog.Error("a copy of a local resource could not take all of its reload", "path", in.scene.Path(), "error", err)
	}
	now := in.scene.blueprint.Load()
	if now == in.blueprint {
		return
	}
	if was := in.blueprint.plans[0].class; now.plans[0].class != was {
		if !now.warned.Swap(true) {
			slog.Warn("the root's class changed, so live instances stay as they are", "path", in.scene.Path(), "from", was, "to", now.plans[0].class)
		}
		return
	}
	p := patch{instance: in, was: *in, pairing: known.of(in.blueprint, now), copied: now.localResources()}
	if p.copied != nil && in.scopes == nil {
		in.scopes = map[*Node]*scope{}
	}
	p.was.scopes, in.blueprint, in.nodes = in.scopes, now, make([]*Node, len(now.plans))
	for i := range now.plans {
		p.carry(int32(i))
	}
	p.relink()
	p.rewire()
	p.rearrange()
	if p.err != nil {
		slog.Error("a live instance could not take all of its reloaded scene", "path", in.scene.Path(), "error", p.err)
	}
}

// carry gives a plan its node: the old one with the changes applied, or a new one.
func (p *patch) carry(i int32) {
	plan, paired := &p.blueprint.plans[i], p.pairing[i]
	if paired >= 0 {
		n, old := p.was.nodes[paired], &p.was.blueprint.plans[paired]
		switch object := class.Outer(n); {
		case n.flags&freed != 0:
			p.nodes[i] = n
			return
		case object.Class == plan.class:
			if p.nodes[i] = n; old.class == plan.class {
				p.carryValues(n, old, plan)
			}
			return
		}
	}
	p.added, p.err = append(p.added, i), errors.Join(p.err, p.build(i, p.copied))
}

func (p *patch) carryValues(n *Node, old, now *plan) {
	if _, err := p.valuesOf(now, p.copied).Reload(class.Outer(n), p.was.valuesOf(old, p.copied)); err != nil {
		p.err = errors.Join(p.err, fmt.Errorf("%s: %w", now.name, err))
	}
	if old.unique != now.unique {
		n.MarkUniqueName(now.unique)
	}
	if now.parent >= 0 && n.owner == p.was.nodes[old.owner] {
		n.owner = p.nodes[now.owner]
	}
	if n.name == old.name {
		n.name = now.name
	}
	for _, group := range old.groups {
		if !slices.Contains(now.groups, group) {
			n.RemoveFromGroup(group)
		}
	}
	for _, group := range now.groups {
		if !slices.Contains(old.groups, group) {
			n.AddToGroup(group)
		}
	}
}

// rewire makes and ends the connections that only one of the blueprints has.
func (p *patch) rewire() {
	type key struct {
		from, to       *Node
		signal, method string
	}
	keyOf := func(in *instance, w wire) key { return key{in.nodes[w.from], in.nodes[w.to], w.signal.Name, w.method} }
	if len(p.blueprint.wires)+len(p.was.blueprint.wires) == 0 {
		return
	}
	stays := map[key]bool{}
	for _, w := range p.was.blueprint.wires {
		stays[keyOf(&p.was, w)] = false
	}
	for _, w := range p.blueprint.wires {
		k := keyOf(p.instance, w)
		if _, had := stays[k]; !had && p.matches(w.from) && p.matches(w.to) {
			k.from.wire(w.hookup, k.to)
		}
		stays[k] = true
	}
	for _, w := range p.was.blueprint.wires {
		if k := keyOf(&p.was, w); !stays[k] {
			k.from.wired(w.hookup, k.to).Disconnect()
		}
	}
}

// relink points again the properties whose targets differ.
func (p *patch) relink() {
	type source struct {
		node     *Node
		property *class.Property
	}
	targets := func(in *instance) map[source]*Node {
		all := make(map[source]*Node, len(in.blueprint.links))
		for _, l := range in.blueprint.links {
			if l.to >= 0 {
				all[source{in.nodes[l.from], l.property}] = in.nodes[l.to]
			}
		}
		return all
	}
	if len(p.blueprint.links)+len(p.was.blueprint.links) == 0 {
		return
	}
	before, after := targets(&p.was), targets(p.instance)
	for _, l := range p.blueprint.links {
		if key := (source{p.nodes[l.from], l.property}); after[key] != nil && before[key] != after[key] {
			p.err = errors.Join(p.err, p.point(l))
		}
	}
	for _, l := range p.was.blueprint.links {
		if key := (source{p.was.nodes[l.from], l.property}); before[key] != nil && after[key] == nil && p.was.matches(l.from) {
			p.err = errors.Join(p.err, l.property.Link(class.Outer(key.node).Addr, class.Ref{}))
		}
	}
}

// rearrange frees the nodes that lost their plans, attaches the new ones, and
// puts siblings in the file's order.
func (p *patch) rearrange() {
	if len(p.added) == 0 && len(p.nodes) == len(p.was.nodes) && slices.IsSorted(p.pairing) &&
		slices.EqualFunc(p.blueprint.plans, p.was.blueprint.plans, func(a, b plan) bool { return a.place == b.place }) {
		return
	}
	rank := make(map[*Node]int, len(p.nodes))
	for i, n := range p.nodes {
		rank[n] = i
	}
	var tops []int32 // a new branch is whole before it enters the tree
	for _, i := range p.added {
		if old := p.pairing[i]; old >= 0 {
			handOver(p.was.nodes[old], p.nodes[i])
		}
		parent := p.blueprint.plans[i].parent
		if _, isNew := slices.BinarySearch(p.added, parent); isNew {
			p.nodes[parent].link(p.nodes[i])
		} else {
			tops = append(tops, i)
		}
	}
	for _, n := range p.was.nodes {
		if _, stays := rank[n]; !stays && n.flags&freed == 0 {
			n.Free()
		}
	}
	for _, i := range tops {
		if parent := p.nodes[p.blueprint.plans[i].parent]; parent.flags&freed != 0 {
			p.nodes[i].Free()
		} else {
			parent.AddChild(p.nodes[i].outer())
		}
	}
	for _, n := range p.nodes {
		sortChildren(n, rank)
	}
	for i, n := range p.nodes {
		p.blueprint.plans[i].takePlace(n)
	}
	if tree := p.nodes[0].tree; tree != nil {
		tree.outdated = true
	}
}

// handOver moves a node's children to the node of another class that replaces it.
func handOver(from, to *Node) {
	for child := range from.each() {
		from.RemoveChild(child)
		to.link(child)
	}
}

// sortChildren orders the children that have a rank, within the places they take.
func sortChildren(n *Node, rank map[*Node]int) {
	if len(n.children) < 2 {
		return
	}
	children := slices.Collect(n.each())
	ranked := slices.DeleteFunc(slices.Clone(children), func(child *Node) bool { return rank[child] == 0 })
	slices.SortFunc(ranked, func(a, b *Node) int { return rank[a] - rank[b] })
	for i, child := range children {
		if rank[child] != 0 {
			children[i], ranked = ranked[0], ranked[1:]
		}
	}
	n.setChildren(children)
}
