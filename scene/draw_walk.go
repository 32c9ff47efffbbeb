package scene

import (
	"image"
	"math"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource/texture"
	"github.com/tendon-engine/tendon/scene/render"
)

const maxZ = 4096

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

func (l *drawList) reset(target image.Rectangle) {
	l.runs, l.stamps, l.calls, l.spans, l.open = l.runs[:0], l.stamps[:0], l.calls[:0], l.spans[:0], nil
	target = target.Inset(-1) // a smooth edge reaches that far
	l.target = area{cells.V(float64(target.Min.X), float64(target.Min.Y)), cells.V(float64(target.Max.X), float64(target.Max.Y))}
}

func (l *drawList) addAll(nodes []*Node, above *placement) {
	for i, n := range nodes {
		if i%warmedAtOnce == 0 && len(nodes) > 1 {
			l.warmth += warm(nodes[i:min(i+warmedAtOnce, len(nodes))])
		}
		if n == nil {
			continue
		}
		switch spatial := n.spatial(); {
		case spatial == nil:
			l.addDetached(n.children, above.sorts)
		case !spatial.Visible.Get():
		case above.sorts:
			l.addSorted(spatial, above)
		case len(n.children) > 0:
			l.addBranch(spatial, above)
		default:
			l.addOwn(spatial, above)
		}
	}
}

// addDetached adds the children of a node that is not 2D, which take nothing from above it.
func (l *drawList) addDetached(nodes []*Node, sorted bool) {
	start := len(l.runs)
	if l.addAll(nodes, &l.top); sorted {
		l.endSpan(start, 0)
	}
}

const warmedAtOnce = 32

// warm reads from each cache line of some nodes, so that the processor fetches
// them side by side and not one after another. The caller must keep the result.
func warm(nodes []*Node) (sum int) {
	for _, n := range nodes {
		if n == nil || n.role == flatRole {
			continue
		}
		spatial := inRole[Node2D](n)
		sum += len(n.children) + int(math.Float64bits(spatial.Rotation.Get())^math.Float64bits(spatial.Modulate.Get().G)) + spatial.ZIndex
		switch n.role {
		case spriteRole:
			sum += int(math.Float64bits(inRole[Sprite](n).Offset.Get().Y))
		case shapeRole:
			sum += int(math.Float64bits(inRole[Shape](n).Size.Get().Y) ^ math.Float64bits(inRole[Shape](n).Color.Get().A))
		}
	}
	return sum
}

// addBranch adds a node that has children, and those under it.
func (l *drawList) addBranch(n *Node2D, above *placement) {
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
	if n.role == sceneryRole {
		target := cells.Rect{Position: l.target.low, Size: l.target.high.Sub(l.target.low)}
		children = inRole[Scenery](&n.Node).within(areaOf(here.transform.Inverse().Bounds(target)))
	}
	l.addAll(children, here)
}

// enter makes p what a node passes down.
func (p *placement) enter(n *Node2D, above *placement) {
	above.place(n, &p.transform, &p.tint)
	p.measure()
	if p.look = above.lookOf(n); n.role != groupRole {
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
	if n.role == spriteRole {
		s := inRole[Sprite](&n.Node)
		if s.Texture == nil {
			return
		}
		size, middle, picture, frame, smooth = s.flipped(s.Texture.Size()), s.Offset.Get(), s.Texture, s.Frame, s.Smooth
	} else if n.role == shapeRole && inRole[Shape](&n.Node).isPlain() {
		shape = inRole[Shape](&n.Node)
		size = shape.Size.Get()
	} else {
		if n.traits.drawer != nil {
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
