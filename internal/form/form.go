// Package form parses TOML into values that remember their place in the text,
// and edits that text without disturbing the rest. It knows nothing of classes.
package form

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Kind is what a value holds.
type Kind uint8

// The kinds of TOML value.
const (
	Missing Kind = iota
	String
	Integer
	Float
	Bool
	Date
	Array
	Table
)

// A style is how a value was written, which decides how it can be edited.
type style uint8

const (
	inline   style = iota // after "key =", or inside [] or {}
	headed                // the root, a [table], a [[table]], or the array of those
	dotted                // the table a in "a.b = 1"
	implicit              // the table a in "[a.b]"
)

// A span is a range of the text. With a negative start, it is an index into
// the form's unescaped strings.
type span struct{ start, end int32 }

// A node has no pointers, so the collector never scans a form.
type node struct {
	kind  Kind
	style style
	key   span
	keyAt int32 // where the whole key, or the header, starts
	whole span  // an inline value, or a header with its own entries
	text  span  // a scalar's content

	parent, first, last, next, count int32
}

// A Form is a parsed file.
type Form struct {
	bom       string
	text      string
	nodes     []node // the root is first, so 0 also ends a list
	unescaped []string
	index     map[entryKey]int32 // the entries of large tables
	lines     []int              // where each line starts; made for the first error
}

type entryKey struct {
	table int32
	key   string
}

// A table with more entries than this is indexed.
const smallTable = 16

// Root returns the top table.
func (f *Form) Root() Value { return Value{f, 0} }

func (f *Form) str(s span) string {
	if s.start < 0 {
		return f.unescaped[s.end]
	}
	return f.text[s.start:s.end]
}

func (f *Form) find(table int32, key string) int32 {
	if f.nodes[table].count > smallTable {
		return f.index[entryKey{table, key}]
	}
	for i := f.nodes[table].first; i != 0; i = f.nodes[i].next {
		if f.str(f.nodes[i].key) == key {
			return i
		}
	}
	return 0
}

// A Position is a line and a column in characters, both counted from 1.
type Position struct{ Line, Column int }

func (f *Form) position(offset int) Position {
	if f.lines == nil {
		start := 0
		for line := range strings.SplitAfterSeq(f.text, "\n") {
			f.lines = append(f.lines, start)
			start += len(line)
		}
	}
	line, _ := slices.BinarySearch(f.lines, offset+1)
	return Position{line, utf8.RuneCountInString(f.text[f.lines[line-1]:offset]) + 1}
}

// A Value is one value of a form. The zero Value is missing.
type Value struct {
	form *Form
	at   int32
}

func (v Value) node() *node { return &v.form.nodes[v.at] }

func (v Value) link(at int32) Value {
	if at == 0 {
		return Value{}
	}
	return Value{v.form, at}
}

// Exists reports whether the file has the value.
func (v Value) Exists() bool { return v.form != nil }

// Kind returns what the value holds.
func (v Value) Kind() Kind {
	if v.form == nil {
		return Missing
	}
	return v.node().kind
}

// Key returns the key that the value has in its table.
func (v Value) Key() string { return v.form.str(v.node().key) }

// Text returns a string's content, or any other scalar as it was spelled.
// It shares memory with the whole file.
func (v Value) Text() string {
	if v.form == nil {
		return ""
	}
	return v.form.str(v.node().text)
}

// Len returns the number of entries in a table or items in an array.
func (v Value) Len() int {
	if v.form == nil {
		return 0
	}
	return int(v.node().count)
}

// Get returns the entry of a table that has exactly this key.
func (v Value) Get(key string) Value {
	if v.Kind() != Table {
		return Value{}
	}
	return v.link(v.form.find(v.at, key))
}

// All yields a table's entries or an array's items in the file's order.
func (v Value) All() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.form == nil {
			return
		}
		for i := v.node().first; i != 0 && yield(Value{v.form, i}); {
			i = v.form.nodes[i].next
		}
	}
}

// Position returns where the value's key starts, or the value if it has none.
func (v Value) Position() Position { return v.form.position(int(v.node().keyAt)) }

// Name returns the nearest key with the indexes that lead on to v, such as tags[2].
func (v Value) Name() string {
	parent := v.Parent()
	if parent.Kind() == Table {
		return v.Key()
	}
	index := 0
	for i := parent.node().first; i != v.at; i = v.form.nodes[i].next {
		index++
	}
	return parent.Name() + "[" + strconv.Itoa(index) + "]"
}

// Walk visits every value inside v, and does not enter those for which visit
// returns false.
func (v Value) Walk(visit func(Value) bool) {
	for child := range v.All() {
		if visit(child) {
			child.Walk(visit)
		}
	}
}

// Describe returns the value as an error message shows it.
func (v Value) Describe() string {
	const longest = 60
	n := v.node()
	if n.style == inline && n.whole.end-n.whole.start <= longest {
		if text := v.form.str(n.whole); !strings.Contains(text, "\n") {
			return text
		}
	}
	switch n.kind {
	case Array:
		return "a list of " + strconv.Itoa(v.Len())
	case Table:
		return "a table"
	case String:
		return "a long text"
	}
	return "a number that long"
}

// Keys yields a table's keys.
func (v Value) Keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		for entry := range v.All() {
			if !yield(entry.Key()) {
				return
			}
		}
	}
}
