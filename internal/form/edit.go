package form

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// An Editor collects changes to a form's text. All of them name values of the
// original form, and none may lie inside a value that another one replaces or
// removes.
type Editor struct {
	form    *Form
	splices []splice
	lists   map[int32]*listEdit // by inline table or array
	tail    strings.Builder
}

type splice struct {
	span
	text string
	rank int32 // orders insertions at one offset
}

// sectionRank puts new headers after new entries, which they would otherwise
// capture, and the headers of inner tables first.
func sectionRank(v Value) int32 { return math.MaxInt32 - v.at }

// Edit starts a set of changes.
func (f *Form) Edit() *Editor { return &Editor{form: f} }

// Changed reports whether any change was made.
func (e *Editor) Changed() bool { return len(e.splices) > 0 || len(e.lists) > 0 || e.tail.Len() > 0 }

// Replace writes spelled in place of a value.
func (e *Editor) Replace(v Value, spelled string) {
	if n := v.node(); n.style == inline {
		e.splices = append(e.splices, splice{span: n.whole, text: spelled})
		return
	}
	e.Remove(v)
	e.Insert(v.Parent(), Field{v.Key(), spelled})
}

// Rename changes the key of an entry wherever the text spells it.
func (e *Editor) Rename(v Value, key string) {
	depth := func(from Value) (n int) {
		for at := v; at != from; at = at.Parent() {
			if at.at == 0 {
				return -1
			}
			if at.Parent().Kind() == Table {
				n++
			}
		}
		return n
	}
	v.eachStatement(func(statement Value) {
		start, from := statement.node().keyAt, v.form.Root()
		if statement.node().style == inline {
			from, _ = statement.Parent().host()
		}
		if parts := depth(from); parts > 0 {
			e.splices = append(e.splices, splice{span: v.form.keyPart(start, parts), text: Key(key)})
		}
	})
}

// keyPart returns the range of the nth part, from 1, of the key or header at start.
func (f *Form) keyPart(start int32, n int) span {
	part := span{start, start}
	for range n {
		rest := strings.TrimLeft(f.text[part.end:], "[. \t")
		part.start = int32(len(f.text) - len(rest))
		size := strings.IndexAny(rest, " \t.=]")
		if quote := rest[0]; quote == '"' || quote == '\'' {
			for size = 1; rest[size] != quote; size++ {
				if quote == '"' && rest[size] == '\\' {
					size++
				}
			}
			size++
		}
		part.end = part.start + int32(size)
	}
	return part
}

// Remove deletes an entry from its table, or an item from its array.
func (e *Editor) Remove(v Value) {
	v.eachStatement(func(statement Value) {
		n := statement.node()
		if host, _ := statement.Parent().host(); n.style == inline && host.node().style == inline {
			e.list(host).removed[statement.at] = true
			return
		}
		lines := span{e.form.lineStart(n.keyAt), e.form.lineEnd(n.whole.end)}
		if before := e.form.text[:lines.start]; n.style == headed && lines.start > 0 {
			if blank := e.form.lineStart(lines.start - 1); strings.TrimSpace(before[blank:]) == "" {
				lines.start = blank
			}
		}
		e.splices = append(e.splices, splice{span: lines})
	})
}

// Insert adds an entry at the end of a table.
func (e *Editor) Insert(table Value, field Field) {
	host, prefix := table.host()
	if host.node().style == inline {
		e.InsertItem(host, Value{}, prefix+field.String())
		return
	}
	if table.node().style == implicit {
		e.insertImplicit(table, field)
		return
	}
	at := int32(0)
	if end := host.node().whole.end; end > 0 {
		at = e.form.lineEnd(end)
	}
	e.insertLines(at, prefix+field.String()+"\n", 0)
}

// insertImplicit gives a table that only other headers mention a header of its
// own, ahead of theirs.
func (e *Editor) insertImplicit(table Value, field Field) {
	at := e.form.lineStart(table.node().keyAt)
	header := splice{span{at, at}, "[" + table.headerPath() + "]\n", sectionRank(table)}
	if !slices.Contains(e.splices, header) {
		e.splices = append(e.splices, header)
	}
	e.insertLines(at, field.String()+"\n", header.rank)
}

func (e *Editor) insertLines(at int32, lines string, rank int32) {
	lineBreak := splice{span{at, at}, "\n", -1}
	if at > 0 && e.form.text[at-1] != '\n' && !slices.Contains(e.splices, lineBreak) {
		e.splices = append(e.splices, lineBreak)
	}
	e.splices = append(e.splices, splice{span{at, at}, lines, rank})
}

// Set makes a table's entry spell a value, or with "" removes it.
func (e *Editor) Set(table Value, key, spelled string) {
	switch entry := table.Get(key); {
	case entry.Exists() && spelled == "":
		e.Remove(entry)
	case entry.Exists():
		e.Replace(entry, spelled)
	case spelled != "":
		e.Insert(table, Field{key, spelled})
	}
}

// Bytes returns the text with the changes made. New lines end as the file's
// first line does.
func (e *Editor) Bytes() []byte {
	splices := slices.Clone(e.splices)
	for at, list := range e.lists {
		splices = append(splices, list.splices(Value{e.form, at})...)
	}
	slices.SortStableFunc(splices, func(a, b splice) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end), cmp.Compare(a.rank, b.rank))
	})
	text := e.form.text
	crlf := strings.HasSuffix(text[:e.form.lineEnd(0)], "\r\n")
	out := append(make([]byte, 0, len(text)+e.tail.Len()+64), e.form.bom...)
	write := func(added string) {
		if crlf {
			added = strings.ReplaceAll(added, "\n", "\r\n")
		}
		out = append(out, added...)
	}
	done := int32(0)
	for _, s := range splices {
		out = append(out, text[done:max(done, s.start)]...)
		write(s.text)
		done = max(done, s.end)
	}
	out = append(out, text[done:]...)
	if e.tail.Len() > 0 && len(out) > 0 && out[len(out)-1] != '\n' {
		write("\n")
	}
	write(e.tail.String())
	return out
}

// ReplaceText gives a string another content, within the same quotes if it can.
func (e *Editor) ReplaceText(v Value, text string) {
	spelled := Quote(text)
	if e.form.text[v.node().whole.start] == '\'' && len(spelled) == len(text)+2 && !strings.Contains(text, "'") {
		spelled = "'" + text + "'"
	}
	e.Replace(v, spelled)
}

// Twin returns the editor's own value for one from another parse of the same text.
func (e *Editor) Twin(v Value) Value { return Value{e.form, v.at} }
