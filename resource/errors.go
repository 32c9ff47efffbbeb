package resource

import (
	"cmp"
	"errors"
	"fmt"
	"github.com/tendon-engine/tendon/internal/form"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/resource/vfs"
)

var (
	// ErrConflict is the cause of a save that would overwrite what something
	// else wrote.
	ErrConflict = errors.New("the file holds what something else wrote; load or revert to take that, or save with resource.Force to overwrite it")
	// ErrReadOnly is the cause of a change to a file outside the project's folder.
	ErrReadOnly = vfs.ErrReadOnly
	// ErrClosed is the cause of any failure of a session after [Session.Close].
	ErrClosed = errors.New("the session is closed")

	errNoFile = errors.New("the resource has no file in this session; give it one with SaveAs")
)

// A Position is a place in a file. Line and Column count from 1, and are 0
// where only the file is known.
type Position struct {
	Path         string
	Line, Column int
}

// String returns "path:line:column".
func (p Position) String() string {
	if p.Line == 0 {
		return p.Path
	}
	return fmt.Sprintf("%s:%d:%d", p.Path, p.Line, p.Column)
}

// An Error is one fault in a file.
type Error struct {
	Position
	// Property is the key at fault, if there is one.
	Property string
	// Chain holds the references that led to the file, the first loaded first.
	Chain []Position
	Err   error
}

func (e *Error) Error() string {
	text := fmt.Sprintf("%v: %v", e.Position, e.Err)
	if len(e.Chain) == 0 {
		return text
	}
	steps := make([]string, len(e.Chain))
	for i, step := range e.Chain {
		steps[i] = step.String()
	}
	return text + " (reached from " + strings.Join(steps, " -> ") + ")"
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Errors is the error of a load: every fault, sorted by position.
type Errors []*Error

func (e Errors) Error() string {
	lines := make([]string, len(e))
	for i, fault := range e {
		lines[i] = fault.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the faults, for [errors.Is] and [errors.As].
func (e Errors) Unwrap() []error {
	faults := make([]error, len(e))
	for i, fault := range e {
		faults[i] = fault
	}
	return faults
}

// inFile returns err as a fault of a whole file, or nil if it is nil.
func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	return &Error{Position: Position{Path: path}, Err: err}
}

// sorted returns the faults in order and each once, or nil if there are none.
func (e Errors) sorted() error {
	if len(e) == 0 {
		return nil
	}
	slices.SortStableFunc(e, func(a, b *Error) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(len(a.Chain), len(b.Chain)))
	})
	return slices.CompactFunc(e, func(a, b *Error) bool { return a.Position == b.Position && a.Err.Error() == b.Err.Error() })
}

// faultsOf returns the faults in an error of this package.
func faultsOf(err error) Errors {
	if list, ok := errors.AsType[Errors](err); ok {
		return list
	}
	if fault, ok := errors.AsType[*Error](err); ok {
		return Errors{fault}
	}
	return nil
}

func positionOf(path string, at form.Value) Position {
	if !at.Exists() {
		return Position{Path: path}
	}
	p := at.Position()
	return Position{path, p.Line, p.Column}
}
