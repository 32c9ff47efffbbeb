package resource

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// A Progress hears how much of a long job is done. It is called on the
// goroutine that asked for the job, and total may grow.
type Progress func(done, total int)

func (p Progress) report(done, total int) {
	if p != nil {
		p(done, total)
	}
}

// progressOf returns the Progress of an optional argument, or nil.
func progressOf(given []Progress) Progress {
	if len(given) == 0 {
		return nil
	}
	return given[0]
}

// inParallel runs work for each index on all cores, until ctx ends.
func inParallel(ctx context.Context, count int, progress Progress, work func(i int)) error {
	var next atomic.Int64
	var group sync.WaitGroup
	finished := make(chan struct{}, 64)
	for range min(runtime.GOMAXPROCS(0), count) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if work(i); progress != nil {
					finished <- struct{}{}
				}
			}
		})
	}
	go func() {
		group.Wait()
		close(finished)
	}()
	done := 0
	for range finished {
		done++
		progress(done, count)
	}
	return ctx.Err()
}

// Files lists the paths of all files in the session's mounts, sorted.
func (s *Session) Files() ([]string, error) { return s.files.List() }

// A text is a .resource or .scene file that was parsed, but not loaded.
type text struct {
	source
	path string
	form *form.Form // nil if err is set
	err  error
}

// root is missing for a file that does not parse.
func (t text) root() form.Value {
	if t.form == nil {
		return form.Value{}
	}
	return t.form.Root()
}

func (s *Session) readText(spelled string) (text, error) {
	path, err := s.join("", spelled)
	if err == nil && !isText(path) {
		err = errors.New("it is not a .resource or .scene file")
	}
	if err != nil {
		return text{}, inFile(spelled, err)
	}
	t := parseText(path, s.files.Find)
	return t, t.err
}

func parseText(path string, find func(string) (vfs.Location, error)) text {
	t := text{path: path}
	location, err := find(path)
	if err == nil {
		t.source, err = readSource(location)
	}
	if err != nil {
		t.err = inFile(path, err)
		return t
	}
	return t.parse()
}

func (source source) parse() text {
	t := text{source: source, path: source.Path}
	parsed, syntax := source.parsed, (*form.SyntaxError)(nil)
	if parsed == nil {
		parsed, syntax = form.Parse(source.data)
	}
	if syntax != nil {
		t.err = &Error{Position: Position{t.path, syntax.Line, syntax.Column}, Err: errors.New(syntax.Message)}
	} else if err := checkFormat(parsed.Root()); err != nil {
		t.err = &Error{Position: positionOf(t.path, parsed.Root().Get("_format")), Property: "_format", Err: err}
	} else {
		t.form = parsed
	}
	return t
}

// scan parses every text file of the session on all cores, and returns what
// pick takes from them, in the order of their paths.
func scan[T any](s *Session, progress Progress, pick func(text) (T, bool)) ([]T, error) {
	paths, err := s.Files()
	if err != nil {
		return nil, fmt.Errorf("cannot list the files: %w", err)
	}
	return scanPaths(paths, &s.files, progress, pick), nil
}

func scanPaths[T any](paths []string, files *vfs.Stack, progress Progress, pick func(text) (T, bool)) (picked []T) {
	const batchSize = 64
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !isText(path) })
	all := make([]*T, len(paths))
	report := func(done, _ int) { progress.report(min(done*batchSize, len(paths)), len(paths)) }
	_ = inParallel(context.Background(), (len(paths)+batchSize-1)/batchSize, report, func(number int) { // this context never ends
		batch := files.Batch()
		defer batch.Close()
		for i := number * batchSize; i < min((number+1)*batchSize, len(paths)); i++ {
			if value, ok := pick(parseText(paths[i], batch.Find)); ok {
				all[i] = new(value)
			}
		}
	})
	for _, value := range all {
		if value != nil {
			picked = append(picked, *value)
		}
	}
	return picked
}
