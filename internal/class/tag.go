package class

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// A Hint is what a field's tag says about its values.
type Hint struct {
	// Min and Max refuse numbers outside them. An open end is infinite.
	// For a duration they are in seconds, and for text they count characters.
	Min, Max float64
	// Step is how far an editor moves a number at a time; 0 leaves it free.
	Step float64
	// Options lists the names of an enum.
	Options []string
	// Text is free text for tools, such as "multiline".
	Text string
	// Required refuses a file that leaves a reference nil.
	Required bool
}

func unlimited() Hint { return Hint{Min: math.Inf(-1), Max: math.Inf(1)} }

func (h *Hint) limited() bool { return !math.IsInf(h.Min, -1) || !math.IsInf(h.Max, 1) }

// admits refuses NaN if there is any limit. A nil hint admits everything.
func (h *Hint) admits(number float64) bool {
	return h == nil || number >= h.Min && number <= h.Max || !h.limited()
}

func (p *Property) readTag(tag string) error {
	for option := range strings.SplitSeq(tag, ",") {
		key, value, _ := strings.Cut(option, "=")
		var err error
		switch key, value = strings.TrimSpace(key), strings.TrimSpace(value); key {
		case "":
		case "name":
			p.Name = value
		case "was":
			p.was = append(p.was, strings.Split(value, "|")...)
		case "min":
			p.Hint.Min, err = p.Type.parseLimit(value)
		case "max":
			p.Hint.Max, err = p.Type.parseLimit(value)
		case "step":
			p.Hint.Step, err = p.Type.parseLimit(value)
		case "hint":
			p.Hint.Text = value
		case "copy":
			p.copies = true
		case "required":
			if p.Hint.Required = true; !p.Type.nilable() {
				err = fmt.Errorf("a %v cannot be nil", p.Type.Go)
			}
		default:
			err = fmt.Errorf("the options are name, was, min, max, step, hint, copy and required")
		}
		if err != nil {
			return fmt.Errorf("tag option %q: %w", option, err)
		}
	}
	if p.Type.Kind == Enum {
		p.Hint.Options = p.Type.enum.names
	}
	return nil
}

func (t *Type) parseLimit(text string) (float64, error) {
	switch t.Kind {
	case Int, Uint, String:
		return strconv.ParseFloat(text, 64)
	case Float:
		return strconv.ParseFloat(text, t.Go.Bits())
	case Duration:
		duration, err := time.ParseDuration(text)
		return duration.Seconds(), err
	}
	return 0, fmt.Errorf("a %v is not a number", t.Go)
}
