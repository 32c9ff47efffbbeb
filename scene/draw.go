package scene

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource/texture"
	"github.com/tendon-engine/tendon/scene/render"
)

// Draw draws the nodes onto target, through View: by z-index, and within one
// z-index parents under children and earlier siblings under later ones, unless
// YSort orders them. Every node's place is read before the first Draw method is
// called, so what one does to other nodes may only show in the next frame.
func (t *Tree) Draw(target *ebiten.Image) {
	list := &t.drawList
	list.reset(target.Bounds())
	list.top = placement{transform: t.View, tint: cells.White}
	list.top.measure()
	list.addAll(t.root.children, &list.top)
	list.sortByZ()
	t.canvas.Begin(target)
	list.draw(t)
	t.canvas.End()
}

// A drawList is what a frame shows, in order. Its memory serves one frame after another.
type drawList struct {
	runs   []run
	stamps []render.Stamp
	calls  []call
	open   *run // the last run, if it can take more stamps

	top    placement
	target area
	warmth int // see warm
	sorter
}

// A run is stamps that are drawn alike, or one call.
type run struct {
	look
	texture       *texture.Texture
	frame         int
	first, stamps int32 // with no stamps, first is the index of the call
}

// A look is how a node is drawn, apart from its place and its colour.
type look struct {
	material *render.Job
	z        int16
	blend    render.Blend
	smooth   bool
}

// A call is a node whose Draw method does the drawing.
type call struct {
	node      *Node
	transform cells.Transform
	tint      cells.Color
}

// extends reports whether a stamp can join the open run.
func (l *drawList) extends(k look, picture *texture.Texture, frame int) bool {
	r := l.open
	return r != nil && r.texture == picture && r.frame == frame && r.look == k
}

// begin opens a run for the stamps that are added next.
func (l *drawList) begin(k look, picture *texture.Texture, frame int) {
	l.runs = append(l.runs, run{})
	r := &l.runs[len(l.runs)-1]
	r.look, r.texture, r.frame, r.first, l.open = k, picture, frame, int32(len(l.stamps)), r
}

func (l *drawList) draw(t *Tree) {
	c := &t.canvas
	for i := range l.runs {
		r := &l.runs[i]
		c.SetBlend(r.blend)
		c.SetMaterial(r.material)
		if r.stamps > 0 {
			c.Stamps(l.stamps[r.first:][:r.stamps], r.texture, r.frame, r.smooth)
		} else if call := &l.calls[r.first]; call.node.tree == t {
			c.Transform, c.Tint = call.transform, call.tint
			call.node.drawer().Draw(c)
		}
	}
	clear(l.runs) // so that the list keeps nothing alive
	clear(l.calls)
}
