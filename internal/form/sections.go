package form

import "strings"

// This file edits tables that have headers.

// InsertSection adds fields as the table group.name, where group is a key of
// the root. It gets a header of its own if the file's layout allows one.
func (e *Editor) InsertSection(group, name string, fields []Field) {
	if table := e.form.Root().Get(group); table.Exists() && table.node().style == inline {
		e.Insert(table, Field{name, Inline(fields...)})
		return
	}
	e.tail.WriteString(section("["+Key(group)+"."+Key(name)+"]", fields))
}

// InsertTable adds a table to an array written as [[headers]], ahead of the
// item before, or last if that is missing.
func (e *Editor) InsertTable(array, before Value, fields []Field) {
	text := section("[["+array.headerPath()+"]]", fields)
	if before.Exists() {
		e.insertLines(e.form.commentStart(before.node().keyAt), text[1:]+"\n", sectionRank(array))
		return
	}
	end := int32(0)
	array.eachStatement(func(statement Value) { end = max(end, statement.node().whole.end) })
	e.insertLines(e.form.lineEnd(end), text, sectionRank(array))
}

// AppendTable adds a table at the end of a list that is a key of the root,
// however that is written, and makes the list if it is missing.
func (e *Editor) AppendTable(key string, fields []Field) {
	switch list := e.form.Root().Get(key); {
	case !list.Exists():
		e.tail.WriteString(section("[["+Key(key)+"]]", fields))
	case list.IsInline():
		e.InsertItem(list, Value{}, Inline(fields...))
	default:
		e.InsertTable(list, Value{}, fields)
	}
}

// Reorder makes the item at order[i] the list's ith. A [[table]] takes the
// comments above it along.
func (e *Editor) Reorder(list Value, order []int) {
	var blocks []span
	for item := range list.All() {
		block := item.node().whole
		if !item.IsInline() {
			item.eachStatement(func(statement Value) { block.end = max(block.end, statement.node().whole.end) })
			block = span{e.form.commentStart(block.start), int32(len(strings.TrimRight(e.form.text[:e.form.lineEnd(block.end)], "\r\n")))}
		}
		blocks = append(blocks, block)
	}
	for i, from := range order {
		if from != i {
			e.splices = append(e.splices, splice{span: blocks[i], text: strings.ReplaceAll(e.form.str(blocks[from]), "\r\n", "\n")})
		}
	}
}

// commentStart returns the start of the comment lines just above an offset.
func (f *Form) commentStart(at int32) int32 {
	for at = f.lineStart(at); at > 0; {
		above := f.lineStart(at - 1)
		line := strings.TrimSpace(f.text[above:at])
		if !strings.HasPrefix(line, "#") || strings.Contains(line, `"""`) || strings.Contains(line, "'''") {
			break
		}
		at = above
	}
	return at
}

func section(header string, fields []Field) string {
	var text strings.Builder
	text.WriteString("\n" + header + "\n")
	for _, field := range fields {
		text.WriteString(field.String() + "\n")
	}
	return text.String()
}
