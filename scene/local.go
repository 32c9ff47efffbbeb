package scene

import (
	"errors"
	"slices"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/resource"
)

// A localSet holds the resources that each instance of a scene gets copies of:
// the local ones, and those that hold one.
type localSet struct {
	revision uint64
	copied   map[class.Ref]bool
}

func (b *blueprint) localResources() map[class.Ref]bool {
	revision := class.Revision.Load()
	if known := b.locals.Load(); known != nil && known.revision == revision {
		return known.copied
	}
	copied := localAmong(func(visit func(class.Ref)) {
		for i := range b.plans {
			b.plans[i].values.EachResource(visit)
		}
	})
	b.locals.Store(&localSet{revision, copied})
	return copied
}

// localUnder is [localAmong] for the resources of a node and those under it.
func localUnder(top *Node) map[class.Ref]bool {
	return localAmong(func(visit func(class.Ref)) { top.walk(func(n *Node) { class.Outer(n).EachResource(visit) }) })
}

// localAmong returns, of some resources and all that they reach, those that are
// local or hold one that is.
func localAmong(each func(visit func(class.Ref))) (copied map[class.Ref]bool) {
	holders := map[class.Ref][]class.Ref{}
	var queue, local []class.Ref
	var holder []class.Ref
	visit := func(held class.Ref) {
		known, seen := holders[held]
		if holders[held] = append(known, holder...); !seen {
			queue = append(queue, held)
		}
	}
	for each(visit); len(queue) > 0; queue = queue[1:] {
		if holder = queue[:1]; queue[0].IsLocal() {
			local = append(local, queue[0])
		}
		queue[0].EachResource(visit)
	}
	for ; len(local) > 0; local = local[1:] {
		if copied == nil {
			copied = map[class.Ref]bool{}
		}
		if !copied[local[0]] {
			copied[local[0]], local = true, append(local, holders[local[0]]...)
		}
	}
	return copied
}

// A scope holds one instance's copies of local resources.
type scope struct {
	class.Copier
	copies []localCopy
}

type localCopy struct {
	original, duplicate class.Ref
	values              class.Overlay // the original's, when it was last copied from
}

func (s *scope) localized(values class.Overlay) class.Overlay {
	values = slices.Clone(values)
	for i, entry := range values {
		values[i].Value = s.Value(entry.Property.Type, entry.Value)
	}
	return values
}

// valuesOf returns a plan's values, with this instance's copies in place of the
// local resources.
func (in *instance) valuesOf(p *plan, copied map[class.Ref]bool) class.Overlay {
	if copied == nil {
		return p.values
	}
	values := slices.Clone(p.values)
	for i, entry := range values {
		if entry.Property.MayHoldResources() {
			s := in.scope(in.nodes[p.scopeOf(entry.Property)])
			s.Copies = func(r class.Ref) bool { return copied[r] }
			values[i].Value = s.Value(entry.Property.Type, entry.Value)
		}
	}
	return values
}

func (in *instance) scope(root *Node) *scope {
	s := in.scopes[root]
	if s == nil {
		s = &scope{}
		s.Made = func(original, duplicate class.Ref) {
			s.copies = append(s.copies, localCopy{original, duplicate, original.Snapshot()})
		}
		if in.scopes == nil {
			in.scopes = map[*Node]*scope{}
		}
		in.scopes[root] = s
	}
	return s
}

// refreshCopies passes on to the copies what has changed in their originals.
func (in *instance) refreshCopies() (err error) {
	for _, s := range in.scopes {
		for i := 0; i < len(s.copies); i++ {
			c := s.copies[i]
			if !slices.ContainsFunc(c.original.Class.Properties, func(p *class.Property) bool { return !c.values.Holds(c.original, p, nil) }) {
				continue
			}
			now := c.original.Snapshot()
			s.copies[i].values = now
			_, refusal := s.localized(now).Reload(c.duplicate, s.localized(c.values))
			err = errors.Join(err, refusal)
			class.As[resource.Base](c.duplicate.Root()).Changed.Emit()
		}
	}
	return err
}
