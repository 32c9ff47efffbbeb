package resource

import (
	"errors"
	"slices"

	"github.com/tendon-engine/tendon/internal/class"
)

// A History undoes and redoes edits of properties, through the setters. It
// keeps every object that it has edited alive, so that unsaved edits cannot be
// collected. The zero History is empty.
type History struct {
	done, undone [][]edit
	open         []edit
	opened       map[editKey]int // indexes open
	depth        int
	edited       map[class.Ref]bool
}

type editKey struct {
	object   class.Ref
	property *class.Property
}

type edit struct {
	editKey
	before, after class.Addr
}

func (k editKey) snapshot() class.Addr {
	return k.property.Type.Snapshot(k.property.Read(k.object.Addr))
}

func (k editKey) write(value class.Addr) error {
	return announceChange(k.object, k.property, func() error {
		return k.property.Write(k.object.Addr, k.property.Type.Snapshot(value))
	})
}

// Set is [Set] as a step of the history, unless it is refused or changes nothing.
func (h *History) Set(object any, name string, value any) error {
	ref, p, err := propertyOf(object, name)
	if err != nil {
		return err
	}
	h.Begin()
	defer h.End()
	key := editKey{ref, p}
	before := key.snapshot()
	if err := Set(object, name, value); err != nil {
		return err
	}
	if h.opened == nil {
		h.opened, h.edited = map[editKey]int{}, map[class.Ref]bool{}
	}
	i, again := h.opened[key]
	if !again {
		i, h.open = len(h.open), append(h.open, edit{editKey: key, before: before})
	}
	h.opened[key], h.edited[ref], h.open[i].after = i, true, key.snapshot()
	return nil
}

// Begin makes the edits up to the matching End one step, as for a drag. Pairs may nest.
func (h *History) Begin() { h.depth++ }

// End closes what Begin opened. Edits that end where they began make no step.
func (h *History) End() {
	if h.depth = max(h.depth-1, 0); h.depth > 0 {
		return
	}
	step := slices.DeleteFunc(h.open, func(e edit) bool { return e.property.Type.Equal(e.before, e.after, nil) })
	if len(step) > 0 {
		h.done, h.undone = append(h.done, step), nil
	}
	h.open = nil
	clear(h.opened)
}

// CanUndo reports whether there is a step to undo.
func (h *History) CanUndo() bool { return len(h.done) > 0 || len(h.open) > 0 }

// CanRedo reports whether there is a step to redo.
func (h *History) CanRedo() bool { return len(h.undone) > 0 && len(h.open) == 0 }

// Undo takes back the last step, if there is one, after ending any that is
// open. If a setter refuses, nothing changes.
func (h *History) Undo() error { return h.travel(&h.done, &h.undone) }

// Redo makes the last undone step again, if there is one.
func (h *History) Redo() error { return h.travel(&h.undone, &h.done) }

// travel writes the earlier values of the last step in from, and moves the
// step, turned around, to the other list.
func (h *History) travel(from, to *[][]edit) error {
	h.depth = 0
	if h.End(); len(*from) == 0 {
		return nil
	}
	var reverse []edit
	for _, e := range slices.Backward((*from)[len(*from)-1]) {
		present := e.snapshot()
		if err := e.write(e.before); err != nil {
			for _, made := range slices.Backward(reverse) {
				err = errors.Join(err, made.write(made.before))
			}
			return err
		}
		reverse = append(reverse, edit{e.editKey, present, e.before})
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, reverse)
	return nil
}
