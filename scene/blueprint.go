package scene

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tendon-engine/tendon/internal/class"
)

// A blueprint is a scene with the scenes inside it spread out. It never changes.
type blueprint struct {
	plans    []plan // parents before their children
	wires    []wire
	links    []link
	declared []declaration // what its own file says, in order
	depth    int32

	warned atomic.Bool // that instances with another root cannot follow it
	locals atomic.Pointer[localSet]
}

// A plan describes one node.
type plan struct {
	name     string
	class    *class.Class
	values   class.Overlay
	groups   []string
	scene    *Scene   // of which it is an instance, or which it inherits
	scopes   []scoped // for the values that an inner scene gave
	parent   int32    // -1 for the root
	owner    int32
	children int32
	size     int32 // of an instance, in plans
	place    int32 // its _index plus 1, or 0 for after its earlier siblings
	unique   bool
	inner    bool // it comes from another scene
	within   bool // and is not that scene's root
}

// A scoped value belongs to the instance whose root is the plan scope. That is
// where its local resources are copied once.
type scoped struct {
	property *class.Property
	scope    int32
}

// A declaration is one [[node]] of the scene's own file.
type declaration struct {
	plan     int32
	table    int32 // its index in the text
	override bool
	base     *plan // as another scene gave it; nil for a new node
}

// A wire is a connection between two plans.
type wire struct {
	hookup
	from, to int32
	table    int32 // its index in the scene's own file, or noTable
	own      bool
}

const noTable = -1

// A link is a property of one plan that points at another, or at none if to is -1.
type link struct {
	from, to int32
	property *class.Property
	own      bool
}

func (b *blueprint) size() int { return len(b.plans) + len(b.wires) }

// steps returns the names that lead from the root to a plan.
func (b *blueprint) steps(at int32) (names []string) {
	for ; at > 0; at = b.plans[at].parent {
		names = append(names, b.plans[at].name)
	}
	slices.Reverse(names)
	return names
}

// path returns the path from one plan to another.
func (b *blueprint) path(from, to int32) string {
	up, down := b.steps(from), b.steps(to)
	for len(up) > 0 && len(down) > 0 && up[0] == down[0] {
		up, down = up[1:], down[1:]
	}
	if len(up)+len(down) == 0 {
		return "."
	}
	return strings.Join(append(slices.Repeat([]string{".."}, len(up)), down...), "/")
}

// A builder makes a blueprint, from a file or from a tree.
type builder struct {
	*blueprint
	byName   map[childKey]int32
	unlisted map[int32]bool // the roots of instances whose nodes byName lacks so far
	depths   []int32
	linked   map[linkKey]int // indexes links
}

type childKey struct {
	parent int32
	name   string
}

type linkKey struct {
	from     int32
	property *class.Property
}

func newBuilder(nodes int) builder {
	return builder{
		blueprint: &blueprint{plans: make([]plan, 0, nodes), declared: make([]declaration, 0, nodes)},
		byName:    make(map[childKey]int32, nodes), unlisted: map[int32]bool{}, depths: make([]int32, 0, nodes), linked: map[linkKey]int{},
	}
}

func (b *builder) add(p plan) int32 {
	at := b.addUnlisted(p)
	b.byName[childKey{p.parent, p.name}] = at
	return at
}

func (b *builder) addUnlisted(p plan) int32 {
	at, depth := int32(len(b.plans)), int32(1)
	if p.parent >= 0 {
		b.plans[p.parent].children++
		depth += b.depths[p.parent]
	}
	p.children = 0
	b.plans, b.depths, b.depth = append(b.plans, p), append(b.depths, depth), max(b.depth, depth)
	return at
}

// spread copies in the plans of an instance, and returns that of its root.
func (b *builder) spread(scene *Scene, inner *blueprint, root childKey) int32 {
	first := int32(len(b.plans))
	b.plans, b.depths = slices.Grow(b.plans, len(inner.plans)), slices.Grow(b.depths, len(inner.plans))
	b.byName[root], b.unlisted[first] = first, true
	for i, p := range inner.plans {
		p.parent, p.owner, p.inner, p.scopes = p.parent+first, p.owner+first, true, p.scopesAt(first)
		if p.within = i > 0; i == 0 {
			p.parent, p.name, p.owner, p.scene, p.size, p.unique = root.parent, root.name, 0, scene, int32(len(inner.plans)), false
		}
		b.addUnlisted(p)
	}
	for _, w := range inner.wires {
		b.wires = append(b.wires, wire{w.hookup, w.from + first, w.to + first, noTable, false})
	}
	for _, l := range inner.links {
		if l.from, l.own = l.from+first, false; l.to >= 0 {
			l.to += first
		}
		b.setLink(l)
	}
	return first
}

// scopesAt returns the plan's scopes once its scene is spread out from first.
func (p *plan) scopesAt(first int32) (scopes []scoped) {
	for _, entry := range p.values {
		if entry.Property.MayHoldResources() {
			scopes = append(scopes, scoped{entry.Property, first + p.scopeOf(entry.Property)})
		}
	}
	return scopes
}

func (p *plan) scopeOf(property *class.Property) int32 {
	if i := slices.IndexFunc(p.scopes, func(s scoped) bool { return s.property == property }); i >= 0 {
		return p.scopes[i].scope
	}
	return 0
}

// lay puts the scene's own values over a plan's.
func (p *plan) lay(values class.Overlay) {
	if p.values = p.values.With(values); p.scopes != nil {
		p.scopes = slices.DeleteFunc(slices.Clone(p.scopes), func(s scoped) bool {
			_, own := values.Value(p.class, s.property)
			return own
		})
	}
}

func (b *builder) setLink(l link) {
	if i, overrides := b.linked[linkKey{l.from, l.property}]; overrides {
		b.links[i] = l
	} else {
		b.linked[linkKey{l.from, l.property}], b.links = len(b.links), append(b.links, l)
	}
}

// linkOf returns the plan that a property points at, or -1.
func (b *builder) linkOf(from int32, property *class.Property) int32 {
	if i, ok := b.linked[linkKey{from, property}]; ok {
		return b.links[i].to
	}
	return -1
}

// exactChild lists an instance's nodes when a path first leads into it.
func (b *builder) exactChild(key childKey) (int32, bool) {
	if len(b.unlisted) > 0 && b.unlisted[key.parent] {
		for at := key.parent + 1; at < key.parent+b.plans[key.parent].size; at++ {
			b.byName[childKey{b.plans[at].parent, b.plans[at].name}] = at
		}
		delete(b.unlisted, key.parent)
	}
	at, ok := b.byName[key]
	return at, ok
}

// declare notes that the scene's own file has a table for a plan, before its
// values are laid over it.
func (b *builder) declare(at, table int32, override bool) {
	d := declaration{plan: at, table: table, override: override}
	if b.plans[at].inner {
		d.base = new(b.plans[at])
	}
	b.declared = append(b.declared, d)
}
