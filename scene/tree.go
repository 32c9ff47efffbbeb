package scene

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene/input"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/tween"
)

// A Tree updates and draws the nodes under its root. The engine runs one; a
// plain Ebitengine game can call Update and Draw on its own.
type Tree struct {
	// Resources is the session that the game loads from.
	Resources *resource.Session
	// Input is this tick's input. Whoever runs the tree updates it.
	Input input.State
	// Rand is the game's randomness. A game that uses no other plays the same
	// way twice from the same seed and input.
	Rand *rand.Rand
	// View maps the tree's space onto the target of Draw. It starts as the identity.
	View cells.Transform

	root     Node
	current  *Node
	next     *Node
	tweens   tween.Runner
	canvas   render.Canvas
	drawList drawList
	updaters []updating // in tree order
	outdated bool       // updaters must be collected again
	deferred []deferredCall
	paused   bool
	hasModes bool // a node that has been in it had a process mode
	doomed   []*Node
	reloads  uint64
	ticks    int
	quitting bool
}

type updating struct {
	node    *Node
	updater updater
	mode    ProcessMode
}

// NewTree returns a tree with only a root. session may be nil.
func NewTree(session *resource.Session, seed uint64) *Tree {
	t := &Tree{Resources: session, Rand: rand.New(rand.NewPCG(seed, 0)), View: cells.Identity()}
	adopt(&t.root).name = "Root"
	t.root.tree, t.root.flags = t, ready
	return t
}

// Root returns the node at the top.
func (t *Tree) Root() *Node { return &t.root }

// Scene returns the root of the current scene, or nil.
func (t *Tree) Scene() AnyNode {
	if t.current == nil || t.current.flags&freed != 0 {
		return nil
	}
	return t.current.outer()
}

// ChangeScene frees the current scene and makes a new instance the current one.
// If there is a current scene, that happens at the end of the tick.
func (t *Tree) ChangeScene(scene *Scene) error {
	root, err := Instantiate[AnyNode](scene)
	if err != nil {
		return err
	}
	if t.next = root.AsNode(); t.current == nil {
		t.switchScene()
	}
	return nil
}

func (t *Tree) switchScene() {
	if t.current != nil {
		t.current.Free()
	}
	t.current, t.next = t.next, nil
	t.root.AddChild(t.current.outer())
}

// Ticks returns how many updates have finished.
func (t *Tree) Ticks() int { return t.ticks }

// Quit asks whoever runs the tree to end the game after this tick.
func (t *Tree) Quit() { t.quitting = true }

// Quitting reports whether Quit was called.
func (t *Tree) Quitting() bool { return t.quitting }

// Update runs one tick of dt seconds: it patches the instances of reloaded
// scenes, updates the nodes, advances the tweens, runs the deferred calls and frees
// the queued nodes.
func (t *Tree) Update(dt float64) {
	t.patchInstances()
	if t.outdated {
		clear(t.updaters)
		t.updaters, t.outdated = t.updaters[:0], false
		t.collectUpdaters(&t.root, Pausable)
	}
	for _, u := range t.updaters {
		if u.node.tree == t && u.mode.runs(t.paused) {
			u.updater.Update(dt)
		}
	}
	t.tweens.Update(dt)
	t.runDeferred()
	for i := 0; i < len(t.doomed); i++ {
		t.doomed[i].Free()
	}
	clear(t.doomed)
	t.doomed = t.doomed[:0]
	if t.next != nil {
		t.switchScene()
	}
	t.ticks++
}

func (t *Tree) collectUpdaters(n *Node, mode ProcessMode) {
	before, mode := len(t.updaters), cmp.Or(n.mode, mode)
	if n.flags&updates != 0 {
		t.updaters = append(t.updaters, updating{n, n.outer().(updater), mode})
	}
	for _, child := range n.children {
		if child != nil && child.flags&holdsUpdaters != 0 {
			t.collectUpdaters(child, mode)
		}
	}
	if len(t.updaters) == before {
		n.flags &^= holdsUpdaters
	}
}

// enter brings n and then the nodes under it into the tree. Any Enter method
// may add or remove nodes.
func (t *Tree) enter(n *Node) {
	if in := n.instance(); in != nil {
		in.update(nil)
	}
	n.tree, t.hasModes = t, t.hasModes || n.mode != Inherit
	n.suspendTweens()
	t.outdated = t.outdated || n.flags&updates != 0
	if e, ok := n.outer().(enterer); ok {
		e.Enter()
	}
	for _, child := range n.children {
		if child != nil && child.parent == n && child.tree == nil && n.tree == t {
			t.enter(child)
		}
	}
}

func (t *Tree) makeReady(n *Node) {
	for _, child := range n.children {
		if child != nil && child.parent == n && child.tree == t {
			t.makeReady(child)
		}
	}
	if n.flags&ready == 0 && n.tree == t {
		n.flags |= ready
		if r, ok := n.outer().(readier); ok {
			r.Ready()
		}
	}
}

func (t *Tree) exit(n *Node) {
	if n.flags&exiting != 0 {
		return
	}
	n.flags |= exiting
	for _, child := range slices.Backward(n.children) {
		if child != nil && child.parent == n && child.tree == t {
			t.exit(child)
		}
	}
	if e, ok := n.outer().(exiter); ok {
		e.Exit()
	}
	t.outdated = t.outdated || n.flags&updates != 0
	n.tree, n.flags = nil, n.flags&^exiting
	n.suspendTweens()
}
