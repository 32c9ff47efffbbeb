package editor

import (
	"errors"

	"github.com/tendon-engine/tendon/resource"
)

type checkCommand struct {
	Fix bool `help:"First rewrite former names, and mend references to files that were moved by hand."`
}

func (*checkCommand) needsClasses() {}

// A problem is an error as JSON shows it.
type problem struct {
	Path     string `json:"path,omitempty"`
	Line     int    `json:"line,omitempty"`
	Column   int    `json:"column,omitempty"`
	Property string `json:"property,omitempty"`
	Message  string `json:"message"`
}

func problemsOf(err error) []problem {
	faults, ok := errors.AsType[resource.Errors](err)
	if fault, single := errors.AsType[*resource.Error](err); !ok && single {
		faults = resource.Errors{fault}
	} else if !ok && err != nil {
		return []problem{{Message: err.Error()}}
	}
	problems := []problem{}
	for _, f := range faults {
		problems = append(problems, problem{f.Path, f.Line, f.Column, f.Property, f.Err.Error()})
	}
	return problems
}

func (c *checkCommand) Run(p *project) (err error) {
	var fixed, lines []string
	if c.Fix {
		if fixed, err = p.Fix(); err != nil {
			return err
		}
	}
	for _, path := range fixed {
		lines = append(lines, "fixed "+path)
	}
	report, finish := progress("checking")
	files, found := p.Check(report)
	if finish(); found != nil {
		lines = append(lines, found.Error())
	}
	result := struct {
		Files    int       `json:"files"`
		Fixed    []string  `json:"fixed"`
		Problems []problem `json:"problems"`
	}{files, append([]string{}, fixed...), problemsOf(found)}
	lines = append(lines, counted(len(result.Problems), "problem")+" in "+counted(files, "file"))
	if err := p.print(result, lines...); err != nil || found == nil {
		return err
	}
	return errReported
}
