package scene

import (
	"math"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
)

// A Scenery holds many children that mostly keep still. It remembers where they
// are, so a frame does not even read those that are off the target.
//
// A child that is new or on the target is drawn as it is now. One that comes
// onto the target by its own change shows within 60 frames, or after
// [Scenery.Refresh]. Moving the scenery or the view needs neither. A child is
// never passed over if it, or a node under it, draws and is not exactly a
// Sprite, a Polygon, a Line or a Shape without a job, or is not 2D and has children.
type Scenery struct {
	Node2D

	plots  []plot  // by child
	turn   int     // which share of the plots is measured next
	due    []int32 // the plots to measure in this frame
	shown  []*Node
	warmth int // see warm
}

// A plot is where a child and the nodes under it draw, in the scenery's space.
type plot struct {
	child *Node
	area  area
}

const sceneryTurns = 60

func init() { resource.Define("Scenery", func() *Scenery { return &Scenery{} }) }

// Refresh makes the next frame look at every child.
func (s *Scenery) Refresh() { clear(s.plots) }

func (*Scenery) isScenery() {}

// within returns the children that may draw in a part of the scenery's space.
func (s *Scenery) within(view area) []*Node {
	count := len(s.children)
	clear(s.shown)
	clear(s.plots[min(count, len(s.plots)):])
	if s.shown = s.shown[:0]; count > len(s.plots) {
		s.plots = append(s.plots, make([]plot, count-len(s.plots))...)
	}
	s.plots = s.plots[:count]
	share := count/sceneryTurns + 1
	dueFrom, dueTo := s.turn*share, (s.turn+1)*share
	s.turn = (s.turn + 1) % sceneryTurns
	due, plots := s.due[:0], s.plots
	for i, child := range s.children {
		if p := &plots[i]; p.child != child || p.area.overlaps(&view) || i >= dueFrom && i < dueTo {
			due = append(due, int32(i))
		}
	}
	identity := cells.Identity()
	for k, i := range due {
		if k%warmedAtOnce == 0 {
			var next [warmedAtOnce]*Node
			for j, i := range due[k:min(k+warmedAtOnce, len(due))] {
				next[j] = s.children[i]
			}
			s.warmth += warm(next[:])
		}
		p := &plots[i]
		p.child, p.area = s.children[i], nowhere
		if p.area.cover(p.child, &identity); p.area.overlaps(&view) {
			s.shown = append(s.shown, p.child)
		}
	}
	s.due = due
	return s.shown
}

// An area is an upright rectangle, by its corners.
type area struct{ low, high cells.Vec2 }

var (
	nowhere    = area{cells.V(math.Inf(1), math.Inf(1)), cells.V(math.Inf(-1), math.Inf(-1))}
	everywhere = area{nowhere.high, nowhere.low}
)

func areaOf(r cells.Rect) area { return area{r.Position, r.End()} }

func (a *area) near(p cells.Vec2, reach float64) bool {
	return p.X+reach > a.low.X && p.X-reach < a.high.X && p.Y+reach > a.low.Y && p.Y-reach < a.high.Y
}

// overlaps is true for an area that is not a number, whose other parts may well show.
func (a *area) overlaps(b *area) bool {
	return !(a.low.X > b.high.X || a.low.Y > b.high.Y || a.high.X < b.low.X || a.high.Y < b.low.Y)
}

func (a *area) include(b area) {
	a.low, a.high = cells.V(min(a.low.X, b.low.X), min(a.low.Y, b.low.Y)), cells.V(max(a.high.X, b.high.X), max(a.high.Y, b.high.Y))
}

// cover grows the area over what a node and those under it would draw if they were visible.
func (a *area) cover(n *Node, above *cells.Transform) {
	if n == nil {
		return
	}
	here := *above
	if n.spatial() != nil {
		here = above.Mul(n.spatial().Transform())
	} else if len(n.children) > 0 {
		*a = everywhere
	}
	coverPoints := func(points []cells.Vec2, margin float64) {
		for _, p := range points {
			a.include(areaOf(here.Bounds(cells.Rect{Position: p}.Grown(margin))))
		}
	}
	switch d := n.drawer().(type) {
	case nil:
	case *Sprite:
		if d.Texture != nil {
			a.include(areaOf(here.Bounds(d.rect())))
		}
	case *Shape:
		if d.Job != nil {
			*a = everywhere
		}
		size := d.Size.Get()
		a.include(areaOf(here.Bounds(cells.Centered(cells.V(math.Abs(size.X), math.Abs(size.Y))).Grown(d.Outline.reach()))))
	case *Polygon:
		coverPoints(d.Points, d.Outline.reach())
	case *Line:
		coverPoints(d.Points, d.Width.Get())
	default:
		*a = everywhere
	}
	for _, child := range n.children {
		a.cover(child, &here)
	}
}
