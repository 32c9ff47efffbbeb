package form_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/tendon-engine/tendon/internal/form"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

var layouts = []string{
	"",
	"a = 1",
	"# top\na = 1 # one\n\"b c\" = 'x'\n\n[t] # table\nd.e = 2\nd.f = [1, 2, 3]\n[t.d.g]\nh = true\n",
	"list = [\n  1, # one\n  2,\n  # between\n  3\n]\nempty = [ ]\nnone = {}\nrow = [1,2,]\n",
	"p = { a = 1, b.c = 2, d = [{ e = 1 }, { e = 2 }], b.f = 3 }\nq = {\n a = 1,\n b = 2 }\n",
	"[[n]]\na = 1\n[n.x]\ny = 1\n[other]\nz = 0\n# about\n[[n]]\n[[n.m]]\nk = 1\n[[n.m]]\nk = 2",
	"[a.b.c]\nx = 1\n[a.b.d]\n[e.f]\n[a]\ny = \"\"\"\n# text\"\"\"\n[[n]]\n",
	"\ufeffa = 1\r\nb = [ 1\r\n    , 2\r\n    , 3 ]\r\n[ 't' . \"u\\\"\" ]\r\nc = 1979-05-27",
}

// A tree is a value as plain Go data, which the tests edit beside the text.
func tree(v form.Value) any {
	switch v.Kind() {
	case form.Table:
		table := map[string]any{}
		for entry := range v.All() {
			table[entry.Key()] = tree(entry)
		}
		return table
	case form.Array:
		items := []any{}
		for item := range v.All() {
			items = append(items, tree(item))
		}
		return items
	}
	return v.Text()
}

// scramble makes random edits under v, and returns what v should then hold.
func scramble(random *rand.Rand, e *form.Editor, v form.Value) any {
	chance := func() bool { return random.IntN(5) == 0 }
	switch v.Kind() {
	case form.Table:
		table := map[string]any{}
		for entry := range v.All() {
			switch key := entry.Key(); {
			case chance() && (v.HasOwnText() || len(table) > 0):
				e.Remove(entry)
			case chance():
				e.Replace(entry, "77")
				table[key] = "77"
			case chance():
				e.Rename(entry, key+" renamed")
				table[key+" renamed"] = tree(entry)
			default:
				table[key] = scramble(random, e, entry)
			}
		}
		for i := 0; chance(); i++ {
			if key := fmt.Sprint("new", i); !v.Get(key).Exists() {
				e.Insert(v, form.Field{Key: key, Value: "88"})
				table[key] = "88"
			}
		}
		return table
	case form.Array:
		items := []any{}
		for _, item := range append(slices.Collect(v.All()), form.Value{}) {
			for chance() {
				if v.IsInline() {
					e.InsertItem(v, item, "{ k = 99 }")
				} else {
					e.InsertTable(v, item, []form.Field{{Key: "k", Value: "99"}})
				}
				items = append(items, map[string]any{"k": "99"})
			}
			if item.Exists() && chance() && (v.IsInline() || len(items) > 0) {
				e.Remove(item)
			} else if item.Exists() {
				items = append(items, scramble(random, e, item))
			}
		}
		return items
	}
	return v.Text()
}

func checkEdits(t *testing.T, text string, parsed *form.Form, seed uint64) {
	editor := parsed.Edit()
	want := scramble(rand.New(rand.NewPCG(seed, 0)), editor, parsed.Root())
	edited := editor.Bytes()
	again, err := form.Parse(edited)
	if err != nil {
		t.Fatalf("seed %d turned\n%s\ninto\n%s\n%v", seed, text, edited, err)
	}
	if got := tree(again.Root()); !reflect.DeepEqual(got, want) {
		t.Fatalf("seed %d turned\n%s\ninto\n%s\nwhich holds %v\nnot %v", seed, text, edited, got, want)
	}
}

func parse(t *testing.T, text string) *form.Form {
	t.Helper()
	parsed, err := form.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestAnyEditsToAnyLayoutGiveTheIntendedValues(t *testing.T) {
	for _, text := range layouts {
		parsed := parse(t, text)
		Equal(t, string(parsed.Edit().Bytes()), text)
		for seed := range uint64(3000) {
			checkEdits(t, text, parsed, seed)
		}
	}
}

func FuzzParseAndEdit(f *testing.F) {
	for i, text := range layouts {
		f.Add(text, uint64(i))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		parsed, err := form.Parse([]byte(text))
		var reference map[string]any
		if accepted := toml.Unmarshal([]byte(text), &reference) == nil; accepted && err != nil && !strings.Contains(err.Message, "limit") {
			t.Fatalf("refused valid TOML: %v", err)
		}
		if err == nil && !strings.Contains(text, " renamed") {
			checkEdits(t, text, parsed, seed)
		}
	})
}

func TestListEditsKeepTheLayout(t *testing.T) {
	for text, want := range map[string]string{
		"a = [1, 2, 3]":                         "a = [2, 3, 4]",
		"a = [\n  1, # one\n  2, # two\n]":      "a = [\n  2, # two\n  4,\n]",
		"a = [\r\n\t1,\r\n\t2 # two\r\n] # end": "a = [\r\n\t2, # two\r\n\t4,\r\n] # end",
	} {
		parsed := parse(t, text)
		list, editor := parsed.Root().Get("a"), parsed.Edit()
		editor.Remove(slices.Collect(list.All())[0])
		editor.InsertItem(list, form.Value{}, "4")
		Equal(t, string(editor.Bytes()), want)
	}
}

func TestSyntaxErrorsGiveThePlaceAndTheUsualCause(t *testing.T) {
	many := ""
	for i := range 40 {
		many += fmt.Sprintf("k%d = 1\n", i)
	}
	for text, want := range map[string][]string{
		"a = 1\na = 2":                    {"2:1:", `"a" is defined twice; the first is on line 1`},
		many + "k3 = 2":                   {"41:1:", "defined twice"},
		"[t]\n[t]":                        {"2:1:", "defined twice"},
		"a = {}\n[a.b]":                   {"2:1:", "defined twice"},
		"é = 1":                           {"1:1:"},
		"'é' = 1,5":                       {"1:8:", "decimals with a point"},
		"a = True":                        {"1:5:", "lower case"},
		"a = club":                        {"1:5:", `inside "quotes"`},
		"a = “club”":                      {"straight"},
		`a = "art\player.png"`:            {"write a path with /"},
		"<<<<<<< HEAD\n":                  {"merge conflict"},
		"a = 1\rb = 2":                    {"line ends"},
		"a = " + strings.Repeat("[", 5e5): {"nested more than"},
		"a = " + strings.Repeat("[", 200) + strings.Repeat("]", 200): {"limit of 100"},
		strings.Repeat("a.", 200) + "a = 1":                          {"limit of 100"},
	} {
		_, err := form.Parse([]byte(text))
		if err == nil {
			t.Fatalf("%.40q parsed", text)
		}
		Fails(t, err, want...)
	}
}
