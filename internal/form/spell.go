package form

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Quote spells valid UTF-8 as a TOML string on one line.
func Quote(text string) string {
	quoted := append(make([]byte, 0, len(text)+2), '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"' || c == '\\':
			quoted = append(quoted, '\\', c)
		case c == '\n':
			quoted = append(quoted, `\n`...)
		case c == '\t':
			quoted = append(quoted, `\t`...)
		case c < ' ' || c == 0x7f:
			quoted = fmt.Appendf(quoted, `\u%04X`, c)
		default:
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}

// Key spells a key, with quotes only if it needs them.
func Key(key string) string {
	needsQuotes := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && r != '-'
	}
	if key == "" || strings.ContainsFunc(key, needsQuotes) {
		return Quote(key)
	}
	return key
}

// Number spells a float of 32 or 64 bits in the fewest digits that read back
// as the same value. A whole number has no point.
func Number(number float64, bits int) string {
	size := math.Abs(number)
	switch {
	case math.IsNaN(number):
		return "nan"
	case math.IsInf(number, 1):
		return "inf"
	case math.IsInf(number, -1):
		return "-inf"
	case number == 0 && math.Signbit(number):
		return "-0.0"
	case size != 0 && (size < 1e-6 || size >= 1e15):
		return strconv.FormatFloat(number, 'e', -1, bits)
	}
	return strconv.FormatFloat(number, 'f', -1, bits)
}

// A Field is a key with its value, which is already spelled as TOML.
type Field struct{ Key, Value string }

func (f Field) String() string { return Key(f.Key) + " = " + f.Value }

// Inline spells fields as a table on one line.
func Inline(fields ...Field) string {
	if len(fields) == 0 {
		return "{}"
	}
	parts := make([]string, len(fields))
	for i, field := range fields {
		parts[i] = field.String()
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}

// List spells items as an array on one line.
func List(items ...string) string { return "[" + strings.Join(items, ", ") + "]" }

// Column spells items as an array with one on each line.
func Column(items ...string) string { return "[\n  " + strings.Join(items, ",\n  ") + ",\n]" }

// Number returns an integer or a float as the nearest float of 32 or 64 bits.
// It fails for other kinds, and for numbers too large for that float.
func (v Value) Number(bits int) (float64, bool) {
	kind, text := v.Kind(), v.Text()
	if kind != Integer && kind != Float {
		return 0, false
	}
	if number, err := strconv.ParseFloat(text, bits); err == nil {
		return number, true
	}
	if strings.HasSuffix(text, "nan") {
		return math.NaN(), true
	}
	whole, err := strconv.ParseInt(text, 0, 64) // 0x, 0o and 0b
	return float64(whole), err == nil
}
