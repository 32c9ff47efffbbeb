package scene

import (
	"image"
	"math"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource/texture"
	"github.com/tendon-engine/tendon/scene/render"
)

const maxZ = 4096

// ahead is how many nodes before its turn a node is prefetched.
const ahead = 20

// A placement is what a node passes down while the tree is walked.
type placement struct {
	transform cells.Transform
	stretch   float64 // no length grows by more, along either axis of the target
	tint      cells.Color
	look      look // its z-index, and what the nearest shape group gives
	sorts     bool // the children are sorted by their height
	height    height
}

func (p *placement) measure() {
	t := &p.transform
	p.stretch = max(math.Abs(t.X.X)+math.Abs(t.Y.X), math.Abs(t.X.Y)+math.Abs(t.Y.Y))
}

// A role is what a node does for those under it.
type role uint8

const (
	unknownRole role = iota
	plainRole
	groupRole
	sceneryRole
)

type anyScenery interface{ asScenery() *Scenery }

// role looks at the class only once, because asking for an interface sometimes allocates.
func (n *Node2D) role() role {
	if n.knownRole == unknownRole {
		switch n.self.(type) {
		case interface{ isShapeGroup() }:
			n.knownRole = groupRole
		case anyScenery:
			n.knownRole = sceneryRole
		default:
			n.knownRole = plainRole
		}
	}
	return n.knownRole
}

func (l *drawList) reset(target image.Rectangle) {
	l.runs, l.stamps, l.calls, l.spans, l.open = l.runs[:0], l.stamps[:0], l.calls[:0], l.spans[:0], nil
	target = target.Inset(-1) // a smooth edge reaches that far
	l.target = area{cells.V(float64(target.Min.X), float64(target.Min.Y)), cells.V(float64(target.Max.X), float64(target.Max.Y))}
}

func (l *drawList) addAll(nodes []*Node, above *placement) {
	for i := 1; i < min(ahead, len(nodes)); i++ {
		prefetch(nodes[i])
	}
	for i, n := range nodes {
		if i+ahead < len(nodes) {
			prefetch(nodes[i+ahead])
		}
		switch {
		case n == nil:
		case n.spatial == nil:
			l.addAll(n.children, above)
		case !n.spatial.Visible.Get():
		case above.sorts:
			l.addSorted(n.spatial, above)
		case len(n.children) > 0:
			l.addBranch(n.spatial, above)
		default:
			l.addOwn(n.spatial, above)
		}
	}
}

// addBranch adds a node that has children, and those under it.
func (l *drawList) addBranch(n *Node2D, above *placement) {
	prefetch(n.children[0])
	var here placement
	here.enter(n, above)
	if n.YSort {
		l.addSorting(n, above, &here)
		return
	}
	l.addOwn(n, above)
	l.addChildren(n, &here)
}

func (l *drawList) addChildren(n *Node2D, here *placement) {
	children := n.children
	if n.role() == sceneryRole {
		s, exact := n.self.(*Scenery)
		if !exact {
			s = n.self.(anyScenery).asScenery()
		}
		target := cells.Rect{Position: l.target.low, Size: l.target.high.Sub(l.target.low)}
		children = s.within(areaOf(here.transform.Inverse().Bounds(target)))
	}
	l.addAll(children, here)
}

// enter makes p what a node passes down.
func (p *placement) enter(n *Node2D, above *placement) {
	above.place(n, &p.transform, &p.tint)
	p.measure()
	if p.look = above.lookOf(n); n.role() != groupRole {
		p.look.material, p.look.blend = above.look.material, above.look.blend
	}
}

// place works out a child's transform and tint.
func (p *placement) place(n *Node2D, transform *cells.Transform, tint *cells.Color) {
	x, y := n.axes(sincos(n.Rotation.Get()))
	t := &p.transform
	transform.X, transform.Y, transform.Origin = turned(t, x), turned(t, y), turned(t, n.Position.Get()).Add(t.Origin)
	*tint = p.tint.Mul(n.Modulate.Get())
}

// turned is [cells.Transform.Turn] without a copy of the transform.
func turned(t *cells.Transform, d cells.Vec2) cells.Vec2 {
	return cells.Vec2{X: t.X.X*d.X + t.Y.X*d.Y, Y: t.X.Y*d.X + t.Y.Y*d.Y}
}

func (p *placement) lookOf(n *Node2D) look {
	k, z := p.look, n.ZIndex
	if n.ZAsRelative.Get() {
		z += int(k.z)
	}
	k.z = int16(min(max(z, -maxZ), maxZ))
	if n.Material != nil {
		k.material = n.Material
	}
	if n.Blend != render.Mix {
		k.blend = n.Blend
	}
	return k
}

// addOwn adds what a node itself draws. A class that embeds a sprite or a shape
// may have a Draw method of its own, so only those two become stamps.
func (l *drawList) addOwn(n *Node2D, above *placement) {
	var (
		size, middle cells.Vec2
		picture      *texture.Texture
		frame        int
		smooth       bool
		shape        *Shape
	)
	if s, ok := n.drawer.(*Sprite); ok {
		if s.Texture == nil {
			return
		}
		size, middle, picture, frame, smooth = s.flipped(s.Texture.Size()), s.Offset.Get(), s.Texture, s.Frame, s.Smooth
	} else if shape, ok = n.drawer.(*Shape); ok && shape.Job == nil && shape.Outline == nil {
		size = shape.Size.Get()
	} else {
		if n.drawer != nil {
			l.addCall(n, above)
		}
		return
	}
	t := &above.transform
	origin := turned(t, n.Position.Get()).Add(t.Origin)
	if !l.target.near(origin, 0) && !l.target.near(origin, above.stretch*n.reach(size, middle)) {
		return
	}
	if shape != nil && (shape.Smooth || shape.Kind >= render.Circle) {
		l.addCall(n, above)
		return
	}

	k := above.lookOf(n)
	k.smooth = smooth
	if !l.extends(k, picture, frame) {
		l.begin(k, picture, frame)
	}
	l.open.stamps++
	l.stamps = append(l.stamps, render.Stamp{})
	stamp, color := &l.stamps[len(l.stamps)-1], above.tint.Mul(n.Modulate.Get())
	if shape != nil {
		color, stamp.Triangle = color.Mul(shape.Color.Get()), shape.Kind == render.Triangle
	}
	stamp.Paint(color)
	x, y := n.axes(sincos(n.Rotation.Get()))
	x, y = turned(t, x), turned(t, y)
	stamp.Place(origin.Add(x.Mul(middle.X)).Add(y.Mul(middle.Y)), x.Mul(size.X*0.5), y.Mul(size.Y*0.5))
}

// reach returns a distance from the node's position, in its parent's space, that
// a rectangle of its own stays within however the node is turned.
func (n *Node2D) reach(size, middle cells.Vec2) float64 {
	scale := n.Scale.Get()
	return math.Abs(scale.X)*(math.Abs(size.X)*0.5+math.Abs(middle.X)) + math.Abs(scale.Y)*(math.Abs(size.Y)*0.5+math.Abs(middle.Y))
}

func (l *drawList) addCall(n *Node2D, above *placement) {
	l.runs = append(l.runs, run{look: above.lookOf(n), first: int32(len(l.calls))})
	l.calls, l.open = append(l.calls, call{node: &n.Node}), nil
	added := &l.calls[len(l.calls)-1]
	above.place(n, &added.transform, &added.tint)
}
