package class

import (
	"encoding/base64"
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tendon-engine/tendon/cells"
)

// errMismatch stands for the message that [Type.mismatch] makes.
var errMismatch = errors.New("the value does not fit the type")

// setNumber stores a number in an Int, a Uint or a Float, if it fits exactly
// or, for a float, is within range.
func (t *Type) setNumber(to Addr, number float64) bool {
	const exactLimit = 1 << 53
	switch {
	case t.Kind != Float:
		return number == math.Trunc(number) && math.Abs(number) <= exactLimit && t.setInteger(to, number < 0, uint64(math.Abs(number)))
	case t.size == 8:
		*As[float64](to) = number
		return true
	}
	*As[float32](to) = float32(number)
	return math.IsInf(float64(float32(number)), 0) == math.IsInf(number, 0)
}

// setInteger stores a whole number in an Int or a Uint, if it fits.
func (t *Type) setInteger(to Addr, negative bool, magnitude uint64) bool {
	v := t.At(to)
	if t.Kind == Uint {
		v.SetUint(magnitude)
		return (!negative || magnitude == 0) && !v.OverflowUint(magnitude)
	}
	number := int64(magnitude)
	if negative {
		number = -number
	}
	v.SetInt(number)
	return (number == 0 || number < 0 == negative) && !v.OverflowInt(number)
}

func (t *Type) parseInteger(to Addr, text string, base int) bool {
	digits, negative := strings.CutPrefix(text, "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	magnitude, err := strconv.ParseUint(digits, base, 64)
	return err == nil && t.setInteger(to, negative, magnitude)
}

// within reports whether a value keeps to a hint's limits.
func (t *Type) within(value Addr, hint *Hint) bool {
	if hint == nil || !hint.limited() {
		return true
	}
	switch v := t.At(value); t.Kind {
	case Int:
		return hint.admits(float64(v.Int()))
	case Uint:
		return hint.admits(float64(v.Uint()))
	case String:
		return hint.admits(float64(utf8.RuneCountInString(v.String())))
	case Duration:
		return hint.admits(time.Duration(v.Int()).Seconds())
	default:
		return hint.admits(v.Float())
	}
}

// parse reads a value of a type that files spell as a string.
func (t *Type) parse(to Addr, text string) (err error) {
	switch t.Kind {
	case String:
		*As[string](to) = strings.Clone(text)
	case Text:
		return t.text(to).UnmarshalText([]byte(text))
	case Enum:
		if !t.enum.set(t.At(to), text) {
			return errMismatch
		}
	case Duration:
		*As[time.Duration](to), err = time.ParseDuration(strings.ReplaceAll(strings.ToLower(text), " ", ""))
	case Color:
		*As[cells.Color](to), err = cells.ParseColor(text)
	case Bytes:
		*As[[]byte](to), err = base64.StdEncoding.DecodeString(text)
	default:
		return errMismatch
	}
	if err != nil {
		return errMismatch
	}
	return nil
}

// parseKey reads a map's key.
func (t *Type) parseKey(to Addr, key string) error {
	if t.Kind != Int && t.Kind != Uint {
		return t.parse(to, key)
	}
	if !t.parseInteger(to, key, 10) {
		return errMismatch
	}
	return nil
}

// setComponents stores the numbers of a Vec2, a Rect or a Color.
func (t *Type) setComponents(to Addr, n []float64) bool {
	switch {
	case t.Kind == Vec2 && len(n) == 2:
		*As[cells.Vec2](to) = cells.V(n[0], n[1])
	case t.Kind == Rect && len(n) == 4:
		*As[cells.Rect](to) = cells.R(n[0], n[1], n[2], n[3])
	case t.Kind == Color && len(n) == 3:
		*As[cells.Color](to) = cells.RGB(n[0], n[1], n[2])
	case t.Kind == Color && len(n) == 4:
		*As[cells.Color](to) = cells.Color{R: n[0], G: n[1], B: n[2], A: n[3]}
	default:
		return false
	}
	return true
}
