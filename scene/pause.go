package scene

import (
	"cmp"
	"slices"
)

// A ProcessMode says when a node is updated and its tweens run.
type ProcessMode uint8

// The process modes.
const (
	// Inherit takes the parent's mode; the root's is Pausable.
	Inherit ProcessMode = iota
	Pausable
	WhenPaused
	Always
	Disabled
)

// EnumOptions makes a ProcessMode a property that files spell by name.
func (ProcessMode) EnumOptions() []string {
	return []string{"inherit", "pausable", "when_paused", "always", "disabled"}
}

func (m ProcessMode) runs(treePaused bool) bool {
	return m == Always || m == WhenPaused && treePaused || m <= Pausable && !treePaused
}

// ProcessMode returns the node's own mode, the property process_mode.
func (n *Node) ProcessMode() ProcessMode { return n.mode }

// SetProcessMode changes the mode. Updates follow it from the next tick.
func (n *Node) SetProcessMode(mode ProcessMode) {
	if n.tree == nil {
		n.mode = mode
		return
	}
	was := n.effectiveMode()
	n.mode, n.tree.outdated, n.tree.hasModes = mode, true, true
	n.tellPause(was, n.tree.paused, n.effectiveMode())
}

func (n *Node) effectiveMode() ProcessMode {
	for n.mode == Inherit && n.parent != nil {
		n = n.parent
	}
	return n.mode
}

// Paused reports whether the node is not being updated, because of its mode or
// because it is in no tree.
func (n *Node) Paused() bool {
	if n.tree == nil || !n.tree.hasModes {
		return n.tree == nil || n.tree.paused
	}
	return !n.effectiveMode().runs(n.tree.paused)
}

// Paused reports whether the tree is paused.
func (t *Tree) Paused() bool { return t.paused }

// SetPaused pauses the tree, or lets it run. Nodes are still drawn while paused.
func (t *Tree) SetPaused(paused bool) {
	was := t.paused
	if t.paused = paused; paused != was {
		t.root.tellPause(t.root.mode, was, t.root.mode)
	}
}

// tellPause tells the nodes from n down whose state has changed, given n's
// effective mode before and now, and whether the tree was paused.
func (n *Node) tellPause(was ProcessMode, wasPaused bool, now ProcessMode) {
	if n.tree == nil {
		return
	}
	if runs := now.runs(n.tree.paused); runs != was.runs(wasPaused) {
		n.suspendTweens()
		if listener, ok := n.outer().(interface{ PauseChanged(paused bool) }); ok {
			listener.PauseChanged(!runs)
		}
	}
	for child := range n.each() {
		child.tellPause(cmp.Or(child.mode, was), wasPaused, cmp.Or(child.mode, now))
	}
}

func (n *Node) suspendTweens() {
	if n.extras != nil && len(n.extras.tweens) > 0 {
		paused := n.Paused()
		for _, t := range n.extras.tweens {
			t.Suspend(paused)
		}
	}
}

type deferredCall struct {
	node *Node
	call func()
}

// Defer runs a function at the end of the tick, unless the node is freed by
// then. One that a deferred function adds runs a tick later. Outside a tree the
// function runs at once.
func (n *Node) Defer(call func()) {
	if n.tree != nil {
		n.tree.deferred = append(n.tree.deferred, deferredCall{n, call})
	} else if n.flags&freed == 0 {
		call()
	}
}

func (t *Tree) runDeferred() {
	count := len(t.deferred)
	for i := range count {
		if d := t.deferred[i]; d.node.flags&freed == 0 {
			d.call()
		}
	}
	t.deferred = slices.Delete(t.deferred, 0, count)
}
