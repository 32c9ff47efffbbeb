package form

// IsInline reports whether v is written in one piece, not spread over headers
// or dotted keys.
func (v Value) IsInline() bool { return v.node().style == inline }

// Parent returns the table or the array that holds v.
func (v Value) Parent() Value { return Value{v.form, v.node().parent} }

// host returns the nearest table or array that has a place of its own in the
// text, and the dotted keys that lead from there to v.
func (v Value) host() (host Value, prefix string) {
	for v.node().style == dotted {
		v, prefix = v.Parent(), Key(v.Key())+"."+prefix
	}
	return v, prefix
}

// headerPath returns the keys that a header for v holds.
func (v Value) headerPath() string {
	switch parent := v.Parent(); {
	case parent.Kind() == Array:
		return parent.headerPath()
	case parent.at != 0:
		return parent.headerPath() + "." + Key(v.Key())
	}
	return Key(v.Key())
}

// eachStatement visits the pieces of text that make up v: inline values with
// their keys, and tables that have a header.
func (v Value) eachStatement(visit func(Value)) {
	n := v.node()
	if n.style == inline || n.style == headed && n.kind == Table {
		visit(v)
	}
	if n.style != inline {
		for child := range v.All() {
			child.eachStatement(visit)
		}
	}
}

// HasOwnText reports whether a table stays in the file once it has no entries.
func (v Value) HasOwnText() bool { return v.node().style == inline || v.node().style == headed }
