package form

import (
	"cmp"
	"slices"
	"strings"
)

// A listEdit gathers the changes to one inline array or table, because the
// commas that each needs depend on the others.
type listEdit struct {
	removed  map[int32]bool
	inserted map[int32][]string // by the item they go before; 0 is the end
}

func (e *Editor) list(v Value) *listEdit {
	if e.lists == nil {
		e.lists = map[int32]*listEdit{}
	}
	if e.lists[v.at] == nil {
		e.lists[v.at] = &listEdit{map[int32]bool{}, map[int32][]string{}}
	}
	return e.lists[v.at]
}

// InsertItem adds an item to an inline array, ahead of the item before, or
// last if that is missing.
func (e *Editor) InsertItem(array, before Value, spelled string) {
	list := e.list(array)
	list.inserted[before.at] = append(list.inserted[before.at], spelled)
}

// An item is one element of an inline array or table, as the text has it.
type item struct {
	span
	at     int32
	comma  int32  // its offset, or 0 if none follows
	indent string // with the line break, if the item starts its line
}

func (f *Form) itemsOf(list Value) []item {
	var items []item
	for child := range list.All() {
		child.eachStatement(func(v Value) {
			it := item{span: span{v.node().keyAt, v.node().whole.end}, at: v.at}
			for i := it.end; i < list.node().whole.end-1 && it.comma == 0; i++ {
				switch f.text[i] {
				case '#':
					i = f.lineEnd(i) - 1
				case ',':
					it.comma = i
				}
			}
			before := strings.TrimRight(f.text[:it.start], " \t")
			if strings.HasSuffix(before, "\n") {
				it.indent = f.text[len(before)-1 : it.start]
			}
			items = append(items, it)
		})
	}
	slices.SortFunc(items, func(a, b item) int { return cmp.Compare(a.start, b.start) })
	return items
}

// restOfLine returns where the line ends if only space or a comment follows at.
func (f *Form) restOfLine(at int32) (int32, bool) {
	rest := strings.TrimLeft(f.text[at:], " \t\r")
	if !strings.HasPrefix(rest, "\n") && !strings.HasPrefix(rest, "#") {
		return at, false
	}
	return f.lineEnd(at), true
}

func (l *listEdit) splices(list Value) []splice {
	f, whole := list.form, list.node().whole
	items, added := f.itemsOf(list), l.inserted[0]
	if len(items) == 0 {
		text := strings.Join(added, ", ")
		if list.Kind() == Table {
			text = " " + text + " "
		}
		return []splice{insertion(whole.start+1, text)}
	}
	var splices []splice
	put := func(start, end int32, text string) {
		splices = append(splices, splice{span: span{start, end}, text: text})
	}
	var lastKept item
	for _, it := range items {
		gap := cmp.Or(it.indent, " ")
		end, ownsLine := f.restOfLine(max(it.end, it.comma+1))
		ownsLine = ownsLine && it.indent != ""
		for _, text := range l.inserted[it.at] {
			if ownsLine {
				put(f.lineStart(it.start), f.lineStart(it.start), gap[1:]+text+",\n")
			} else {
				put(it.start, it.start, text+","+gap)
			}
		}
		switch {
		case !l.removed[it.at]:
			lastKept = it
		case ownsLine:
			put(f.lineStart(it.start), end, "")
		case it.comma != 0:
			put(it.start, int32(len(f.text)-len(strings.TrimLeft(f.text[it.comma+1:], " "))), "")
		default:
			put(it.start, it.end, "")
		}
	}
	return append(splices, l.ending(f, items[len(items)-1], lastKept)...)
}

// ending appends the new last items, or drops the comma that removing the old
// ones left behind.
func (l *listEdit) ending(f *Form, last, lastKept item) []splice {
	added := l.inserted[0]
	after := max(last.end, last.comma+1)
	end, ownsLine := f.restOfLine(after)
	needsComma := last == lastKept && last.comma == 0
	switch {
	case len(added) == 0:
		if lastKept.comma != 0 && last.comma == 0 && last.indent == "" && len(l.inserted) == 0 &&
			!strings.Contains(f.text[lastKept.end:last.start], "\n") {
			return []splice{{span: span{lastKept.comma, last.start}}}
		}
		return nil
	case ownsLine && last.indent != "":
		lines := insertion(end, last.indent[1:]+strings.Join(added, ","+last.indent)+",\n")
		if needsComma {
			return []splice{insertion(after, ","), lines}
		}
		return []splice{lines}
	case needsComma:
		return []splice{insertion(after, ", "+strings.Join(added, ", "))}
	case last == lastKept:
		return []splice{insertion(after, " "+strings.Join(added, ", "))}
	}
	return []splice{insertion(after, strings.Join(added, ", "))}
}

func insertion(at int32, text string) splice { return splice{span: span{at, at}, text: text} }
