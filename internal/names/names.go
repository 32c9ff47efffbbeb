// Package names matches names as people type them.
package names

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
)

// Fold returns a key that is the same for names that differ only in case and
// separators. A separator between two digits counts: 1_11 is not 11_1.
func Fold(name string) string {
	var key strings.Builder
	key.Grow(len(name))
	var afterDigit, separated bool
	for _, r := range name {
		if r == '_' || r == '-' || r == ' ' {
			separated = true
			continue
		}
		digit := unicode.IsDigit(r)
		if separated && afterDigit && digit {
			key.WriteByte('_')
		}
		key.WriteRune(unicode.ToLower(r))
		afterDigit, separated = digit, false
	}
	return key.String()
}

// Snake turns a Go name into a file's: MaxHP becomes max_hp.
func Snake(goName string) string {
	runes := []rune(goName)
	var snake strings.Builder
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && runes[i-1] != '_' {
			rest := string(runes[i+1:])
			startsWord := rest != "" && rest != "s" && unicode.IsLower(runes[i+1])
			if !unicode.IsUpper(runes[i-1]) || startsWord {
				snake.WriteByte('_')
			}
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}

// Suggest returns `; did you mean "x"?` for the known name nearest to name,
// or "" if none is near.
func Suggest(name string, known iter.Seq[string]) string {
	const longest = 256
	typed := []rune(Fold(name))
	if len(typed) > longest {
		return ""
	}
	best, limit := "", min(max(1, len(typed)/3), 3)
	for candidate := range known {
		folded := []rune(Fold(candidate))
		if len(folded) > len(typed)+limit || len(typed) > len(folded)+limit {
			continue
		}
		if d := distance(typed, folded); d < limit || d == limit && (best == "" || candidate < best) {
			best, limit = candidate, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// distance counts the letters to insert, delete, replace or swap.
func distance(a, b []rune) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, last, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, row[j]+1, last[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
