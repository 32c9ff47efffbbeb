package form

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on a file, set well above real use.
const (
	MaxSize  = 64 << 20
	MaxDepth = 100
)

// A SyntaxError says where and why a file is not TOML.
type SyntaxError struct {
	Position
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

type parser struct {
	*Form
	toml  *unstable.Parser
	table int32 // where the next "key = value" goes
	depth int   // of that table
	done  int32 // the end of the last expression
	err   *SyntaxError
}

var tomlParsers = sync.Pool{New: func() any { return new(unstable.Parser) }}

// Parse reads UTF-8, or UTF-16 with a byte-order mark.
func Parse(data []byte) (*Form, *SyntaxError) {
	if len(data) > MaxSize {
		return nil, &SyntaxError{Position{1, 1}, fmt.Sprintf("the file is larger than the limit of %d MiB", MaxSize>>20)}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, &SyntaxError{Position{1, 1}, err.Error()}
	}
	p := parser{Form: &Form{text: string(text), nodes: make([]node, 1, 8+len(text)/9)}}
	if bom, ok := bytes.CutSuffix(data, text); ok {
		p.bom = string(bom)
	}
	p.nodes[0] = node{kind: Table, style: headed}
	p.toml = tomlParsers.Get().(*unstable.Parser)
	defer tomlParsers.Put(p.toml)
	p.toml.Reset(text)
	for p.err == nil && p.toml.NextExpression() {
		if expression := p.toml.Expression(); expression.Kind == unstable.KeyValue {
			p.done = p.entry(p.table, expression, p.depth)
		} else {
			p.header(expression)
		}
		p.nodes[p.table].whole.end = p.done
	}
	if err := p.toml.Error(); err != nil {
		at := p.done
		if fault, ok := errors.AsType[*unstable.ParserError](err); ok {
			at = int32(min(max(cap(text)-cap(fault.Highlight), 0), len(text)))
		}
		p.fail(at, "%v%s", err, p.advice(at))
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.Form, nil
}

func (p *parser) fail(at int32, format string, args ...any) {
	if p.err == nil {
		p.err = &SyntaxError{p.position(int(at)), fmt.Sprintf(format, args...)}
	}
}

func (p *parser) spanOf(n *unstable.Node) span {
	start, size := int32(n.Raw.Offset), int32(n.Raw.Length)
	if int(size) == len(n.Data) {
		return span{start, start + size}
	}
	if inner := (span{start + 1, start + size - 1}); p.str(inner) == string(n.Data) {
		return inner
	}
	p.unescaped = append(p.unescaped, string(n.Data))
	return span{-1, int32(len(p.unescaped) - 1)}
}

func rawEnd(n *unstable.Node) int32 { return int32(n.Raw.Offset + n.Raw.Length) }

// add makes the last child of parent. The caller fills it in.
func (p *parser) add(parent int32, key span, keyAt int32) int32 {
	at := int32(len(p.nodes))
	p.nodes = append(p.nodes, node{parent: parent, key: key, keyAt: keyAt})
	owner := &p.nodes[parent]
	if owner.first == 0 {
		owner.first = at
	} else {
		p.nodes[owner.last].next = at
	}
	owner.last = at
	if owner.count++; owner.count > smallTable && owner.kind == Table {
		if p.index == nil {
			p.index = map[entryKey]int32{}
		}
		from := at
		if owner.count == smallTable+1 {
			from = owner.first
		}
		for i := from; i != 0; i = p.nodes[i].next {
			p.index[entryKey{parent, p.str(p.nodes[i].key)}] = i
		}
	}
	return at
}

func (p *parser) addGroup(parent int32, key span, keyAt int32, kind Kind, how style) int32 {
	at := p.add(parent, key, keyAt)
	p.nodes[at].kind, p.nodes[at].style = kind, how
	return at
}

func (p *parser) twice(first, at int32) {
	earlier := Value{p.Form, first}
	advice := ""
	if p.text[at] == '[' && (earlier.Kind() == Array || strings.HasPrefix(p.text[at:], "[[")) {
		advice = "; each table of a list starts with double brackets, [[like this]]"
	}
	p.fail(at, "%q is defined twice; the first is on line %d%s", earlier.Key(), earlier.Position().Line, advice)
}

func (p *parser) tooDeep(depth int, at int32) bool {
	if depth > MaxDepth {
		p.fail(at, "values are nested more than the limit of %d deep", MaxDepth)
	}
	return p.err != nil
}

// entry adds "a.b = value" to a table and returns where it ends.
func (p *parser) entry(table int32, entry *unstable.Node, depth int) int32 {
	keyAt, value := int32(entry.Raw.Offset), entry.Value()
	for part := value.Next(); !p.tooDeep(depth, keyAt); part, depth = part.Next(), depth+1 {
		key := p.spanOf(part)
		found, last := p.find(table, p.str(key)), part.Next() == nil
		switch {
		case found == 0 && last:
			return p.value(p.add(table, key, keyAt), value, rawEnd(part), depth+1)
		case found == 0:
			table = p.addGroup(table, key, keyAt, Table, dotted)
		case !last && p.nodes[found].style == dotted:
			table = found
		default:
			p.twice(found, keyAt)
		}
	}
	return keyAt
}

// value fills in a node from a value that follows the offset after, and
// returns where it ends. The TOML parser gives no range for an array, and
// only the start of a table.
func (p *parser) value(at int32, value *unstable.Node, after int32, depth int) int32 {
	if value.Kind != unstable.Array && value.Kind != unstable.InlineTable {
		n := &p.nodes[at]
		n.kind, n.text, n.whole = scalarKind(value.Kind), p.spanOf(value), span{int32(value.Raw.Offset), rawEnd(value)}
		return n.whole.end
	}
	start := p.skipFiller(after)
	if p.tooDeep(depth, start) {
		return start
	}
	p.nodes[at].kind = Array
	if value.Kind == unstable.InlineTable {
		p.nodes[at].kind = Table
	}
	end := start + 1
	for child := value.Child(); child != nil && p.err == nil; child = child.Next() {
		if value.Kind == unstable.InlineTable {
			end = p.entry(at, child, depth)
			continue
		}
		item := p.add(at, span{}, 0)
		end = p.value(item, child, end, depth+1)
		p.nodes[item].keyAt = p.nodes[item].whole.start
	}
	p.nodes[at].whole = span{start, p.skipFiller(end) + 1}
	return p.nodes[at].whole.end
}

func scalarKind(kind unstable.Kind) Kind {
	switch kind {
	case unstable.String:
		return String
	case unstable.Integer:
		return Integer
	case unstable.Float:
		return Float
	case unstable.Bool:
		return Bool
	}
	return Date
}

// skipFiller passes over space, comments and the punctuation between values.
func (f *Form) skipFiller(at int32) int32 {
	for ; int(at) < len(f.text); at++ {
		switch f.text[at] {
		case ' ', '\t', '\r', '\n', ',', '=':
		case '#':
			at = f.lineEnd(at) - 1
		default:
			return at
		}
	}
	return at
}

// header opens the table that "[a.b]" or "[[a.b]]" names.
func (p *parser) header(header *unstable.Node) {
	start, part := p.skipFiller(p.done), header.Child()
	table, key := int32(0), p.spanOf(part)
	for p.depth = 1; part.Next() != nil; p.depth++ {
		if table = p.descend(table, key, start); p.tooDeep(p.depth, start) {
			return
		}
		part = part.Next()
		key = p.spanOf(part)
	}
	found := p.find(table, p.str(key))
	p.done = p.skipFiller(rawEnd(part)) + 1
	switch many := header.Kind == unstable.ArrayTable; {
	case many && (found == 0 || p.nodes[found].kind == Array && p.nodes[found].style == headed):
		if found == 0 {
			found = p.addGroup(table, key, start, Array, headed)
		}
		p.table = p.addGroup(found, span{}, start, Table, headed)
		p.done++
	case found == 0:
		p.table = p.addGroup(table, key, start, Table, headed)
	case !many && p.nodes[found].style == implicit:
		p.table = found
		p.nodes[found].style, p.nodes[found].keyAt = headed, start
	default:
		p.twice(found, start)
	}
	p.nodes[p.table].whole.start = start
}

// descend returns the table that a leading part of a header names.
func (p *parser) descend(table int32, key span, start int32) int32 {
	found := p.find(table, p.str(key))
	switch n := p.nodes[found]; {
	case found == 0:
		return p.addGroup(table, key, start, Table, implicit)
	case n.style == inline:
		p.twice(found, start)
	case n.kind == Array:
		return n.last
	}
	return found
}

// advice names the usual cause of a syntax error at an offset.
func (p *parser) advice(at int32) string {
	before, rest := p.text[p.lineStart(at):at], p.text[at:p.lineEnd(at)]
	startsValue := strings.HasSuffix(strings.TrimSpace(before), "=")
	word := strings.ToLower(rest)
	switch {
	case strings.HasPrefix(rest, "<<<<<<<"):
		return "; the file holds an unresolved merge conflict"
	case strings.HasPrefix(rest, "\r"):
		return "; save the file with LF or CRLF line ends"
	case strings.HasPrefix(rest, `\`) || strings.HasSuffix(before, `\`):
		return `; inside "quotes" write a path with /, or double each \`
	case strings.ContainsAny(rest, "“”‘’"):
		return `; use straight "quotes"`
	case strings.HasPrefix(rest, "\u00a0"):
		return "; that is a no-break space, so type an ordinary one"
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, ";"):
		return "; a comment starts with #"
	case strings.HasPrefix(rest, ",") && !strings.ContainsAny(before, "[{"):
		return "; write decimals with a point, and lists inside [ ]"
	case startsValue && (strings.HasPrefix(word, "true") || strings.HasPrefix(word, "false")):
		return "; write true and false in lower case"
	case startsValue && strings.HasPrefix(rest, "."):
		return "; write a 0 before the point"
	case startsValue && strings.TrimSpace(rest) != "":
		return `; text goes inside "quotes"`
	}
	return ""
}

func (f *Form) lineStart(at int32) int32 { return int32(strings.LastIndexByte(f.text[:at], '\n') + 1) }

// lineEnd returns the offset just past the line break that follows at.
func (f *Form) lineEnd(at int32) int32 {
	if i := strings.IndexByte(f.text[at:], '\n'); i >= 0 {
		return at + int32(i) + 1
	}
	return int32(len(f.text))
}
