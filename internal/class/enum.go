package class

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/internal/names"
)

// An enumerated type is an integer that indexes its options, or a string that
// is one of them. An option may list former names: "circle,was=round|disc".
type enumerated interface{ EnumOptions() []string }

type enum struct {
	names  []string
	byFold map[string]int
}

func newEnum(t reflect.Type) *enum {
	e := &enum{byFold: map[string]int{}}
	for i, option := range reflect.New(t).Interface().(enumerated).EnumOptions() {
		name, former, renamed := strings.Cut(option, ",was=")
		e.names, e.byFold[names.Fold(name)] = append(e.names, name), i
		for old := range strings.SplitSeq(former, "|") {
			if _, taken := e.byFold[names.Fold(old)]; renamed && !taken {
				e.byFold[names.Fold(old)] = i
			}
		}
	}
	return e
}

// set stores the option that name stands for.
func (e *enum) set(v reflect.Value, name string) bool {
	i := slices.Index(e.names, name)
	if i < 0 {
		var known bool
		if i, known = e.byFold[names.Fold(name)]; !known {
			return false
		}
	}
	switch {
	case v.CanInt():
		v.SetInt(int64(i))
	case v.CanUint():
		v.SetUint(uint64(i))
	default:
		v.SetString(e.names[i])
	}
	return true
}

// name returns the option that v holds.
func (e *enum) name(v reflect.Value) (string, bool) {
	var i uint64
	switch {
	case v.CanInt():
		i = uint64(v.Int())
	case v.CanUint():
		i = v.Uint()
	default:
		return v.String(), slices.Contains(e.names, v.String())
	}
	if i >= uint64(len(e.names)) {
		return "", false
	}
	return e.names[i], true
}
