// Package testkit holds what the tests of several packages share.
package testkit

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tendon-engine/tendon/resource"
)

// Files holds the text of files by their paths.
type Files map[string]string

// A Project is a temporary folder with a session on it.
type Project struct {
	*resource.Session
	Dir string
	T   testing.TB
}

// NewProject writes files into a new folder and opens it.
func NewProject(t testing.TB, files Files) *Project {
	t.Helper()
	p := &Project{Dir: t.TempDir(), T: t}
	for name, text := range files {
		p.Write(name, text)
	}
	return p.Reopen()
}

// Reopen returns another session on the same folder.
func (p *Project) Reopen() *Project {
	p.T.Helper()
	session, err := resource.Open(p.Dir)
	Check(p.T, err)
	p.T.Cleanup(func() { Check(p.T, session.Close()) })
	return &Project{session, p.Dir, p.T}
}

// Watched starts watching, and returns p.
func (p *Project) Watched() *Project {
	p.T.Helper()
	Check(p.T, p.Watch())
	return p
}

// Path returns where a file is on disk.
func (p *Project) Path(name string) string { return filepath.Join(p.Dir, name) }

// Write writes a file behind the session's back.
func (p *Project) Write(name, text string) {
	p.T.Helper()
	Check(p.T, os.MkdirAll(filepath.Dir(p.Path(name)), 0o777))
	Check(p.T, os.WriteFile(p.Path(name), []byte(text), 0o666))
}

// Read returns a file's text.
func (p *Project) Read(name string) string {
	p.T.Helper()
	data, err := os.ReadFile(p.Path(name))
	Check(p.T, err)
	return string(data)
}

// Edit replaces the first old in a file, which must have one.
func (p *Project) Edit(name, old, replacement string) {
	p.T.Helper()
	text := p.Read(name)
	if !strings.Contains(text, old) {
		p.T.Fatalf("%s has no %q", name, old)
	}
	p.Write(name, strings.Replace(text, old, replacement, 1))
}

// Await polls until a condition holds. Errors of the files are left in Problems.
func (p *Project) Await(what string, done func() bool) {
	p.T.Helper()
	Eventually(p.T, what, func() bool {
		_ = p.Poll()
		return done()
	})
}

// Settle returns once every change written so far has been polled.
func (p *Project) Settle() {
	p.T.Helper()
	const name = "settled.resource"
	write := func(round string) { p.Write(name, "_class = 'TestMarker'\nround = '"+round+"'") }
	write("before")
	marker := Load[*marker](p, name)
	p.Await("the first mark", func() bool { return marker.Round == "before" })
	write("after")
	p.Await("the second mark", func() bool { return marker.Round == "after" })
}

type marker struct {
	resource.Base
	Round string
}

func init() { resource.Define("TestMarker", func() *marker { return &marker{} }) }

// Load loads a file that must load.
func Load[T resource.Resource](p *Project, name string) T {
	p.T.Helper()
	r, err := resource.Load[T](p.Session, name)
	Check(p.T, err)
	return r
}

// Eventually tries a condition until it holds. Its deadline only ends a hang.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// A Failer is a test, of package testing or of a property.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Check ends the test on an error.
func Check(t Failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Equal ends the test if two values differ.
func Equal[T comparable](t Failer, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got\n%v\nwant\n%v", got, want)
	}
}

// Fails ends the test unless err says every one of the parts.
func Fails(t Failer, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one that says %q", parts)
		return
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Fatalf("got the error\n%v\nwant one that says\n%s", err, part)
		}
	}
}

// Panics ends the test unless work panics with a text that has the part.
func Panics(t Failer, part string, work func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if message, _ := recover().(string); !strings.Contains(message, part) || message == "" {
			t.Fatalf("got the panic %q, want one that says %q", message, part)
		}
	}()
	work()
}

// PNG returns the file of an image in one colour.
func PNG(width, height int, fill color.Color) string {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{fill})); err != nil {
		panic(err)
	}
	return file.String()
}

// Corpus returns the path of a public sample file, or skips the test.
func Corpus(t testing.TB, name string) string {
	t.Helper()
	if os.Getenv("TENDON_CORPUS") == "" {
		t.Skip("TENDON_CORPUS does not name the folder of public sample files")
	}
	return filepath.Join(os.Getenv("TENDON_CORPUS"), name)
}

// Allocators returns the functions of Tendon that allocate during work,
// directly or not. Ebitengine's queue of draw commands does not count.
func Allocators(work func()) map[string]int64 {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	before := allocationsByCaller()
	work()
	after := allocationsByCaller()
	for name, count := range after {
		if after[name] = count - before[name]; after[name] == 0 {
			delete(after, name)
		}
	}
	return after
}

func allocationsByCaller() map[string]int64 {
	for range 3 { // the profile lags by two collections
		runtime.GC()
	}
	count, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, 2*count+100)
	count, _ = runtime.MemProfile(records, true)
	counts := map[string]int64{}
	for _, record := range records[:count] {
		if name := callerInTendon(record.Stack()); name != "" {
			counts[name] += record.AllocObjects
		}
	}
	return counts
}

func callerInTendon(stack []uintptr) string {
	for frames, more := runtime.CallersFrames(stack), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		switch name := frame.Function; {
		case strings.Contains(name, "(*Image).DrawTriangles"), strings.HasSuffix(name, "(*Image).Fill"):
			return ""
		case strings.Contains(name, "/testkit."), strings.Contains(name, "/gputest."):
			return ""
		case strings.Contains(name, "tendon-engine/tendon/"):
			return name
		}
	}
	return ""
}

// Snapshot returns the names and the text of everything in the folder.
func (p *Project) Snapshot() string {
	p.T.Helper()
	var all strings.Builder
	Check(p.T, fs.WalkDir(os.DirFS(p.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if all.WriteString("== " + name + "\n"); err == nil && !entry.IsDir() {
			all.WriteString(p.Read(name))
		}
		return err
	}))
	return all.String()
}
