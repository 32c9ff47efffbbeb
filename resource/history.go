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
	before, after memory
}

// A memory is a value as it was. Other steps may have edited what it points to,
// so it goes back as the very same thing unless that has changed since.
type memory struct{ same, snapshot class.Addr }

func (k editKey) remember() memory {
	t, value := k.property.Type, k.property.Read(k.object.Addr)
	return memory{t.Alias(value), t.Snapshot(value)}
}

func (k editKey) holds(m memory) bool {
	return k.property.Type.Equal(m.snapshot, k.property.Read(k.object.Addr), nil)
}

func (k editKey) write(m memory) error {
	t, value := k.property.Type, m.same
	if !t.Equal(m.snapshot, value, nil) {
		value = t.Snapshot(m.snapshot)
	}
	return announceChange(k.object, k.property, func() error { return k.property.Write(k.object.Addr, value) })
}

// Set is [Set] as a step of the history, unless it is refused or changes
// nothing. What a setter does to the object's other properties is part of the step.
func (h *History) Set(object any, name string, value any) error {
	ref, p, err := propertyOf(object, name)
	if err != nil {
		return err
	}
	h.Begin()
	defer h.End()
	var edits []edit
	for _, other := range ref.Class.Properties {
		if key := (editKey{ref, other}); other == p || p.HasSetter() {
			edits = append(edits, edit{editKey: key, before: key.remember()})
		}
	}
	if err := Set(object, name, value); err != nil {
		return err
	}
	if h.opened == nil {
		h.opened, h.edited = map[editKey]int{}, map[class.Ref]bool{}
	}
	for _, e := range edits {
		i, again := h.opened[e.editKey]
		if !again {
			i, h.open = len(h.open), append(h.open, e)
		}
		h.opened[e.editKey], h.edited[ref], h.open[i].after = i, true, e.remember()
	}
	return nil
}

// Begin makes the edits up to the matching End one step, as for a drag. Pairs may nest.
func (h *History) Begin() { h.depth++ }

// End closes what Begin opened. Edits that end where they began make no step.
func (h *History) End() {
	if h.depth = max(h.depth-1, 0); h.depth > 0 {
		return
	}
	step := slices.DeleteFunc(h.open, func(e edit) bool { return e.property.Type.Equal(e.before.snapshot, e.after.snapshot, nil) })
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
	step := (*from)[len(*from)-1]
	reverse := make([]edit, len(step))
	for i, e := range step {
		reverse[len(step)-1-i] = edit{e.editKey, e.remember(), e.before}
	}
	if err := restore(step); err != nil {
		return errors.Join(err, restore(reverse))
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, reverse)
	return nil
}

// restore goes over a step twice, because one setter may depend on another's value.
func restore(step []edit) (err error) {
	for _, e := range slices.Backward(step) {
		_ = e.write(e.before) // a refusal comes again below
	}
	for _, e := range slices.Backward(step) {
		if !e.holds(e.before) {
			err = errors.Join(err, e.write(e.before))
		}
	}
	return err
}
