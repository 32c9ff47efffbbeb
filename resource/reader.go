package resource

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// A Source is a file of another format, as its reader sees it.
type Source struct {
	// Path is the file's path from the root of the session.
	Path string
	// Data is the whole file. The reader may keep it.
	Data []byte

	session *Session
	limit   *Limit
	opened  []source
}

// Open returns the bytes of another file, named relative to this one. A change
// to that file reloads this one. Open works only while the reader runs.
func (s *Source) Open(name string) ([]byte, error) {
	name, err := vfs.Join(s.Path, name)
	if err != nil {
		return nil, err
	}
	if s.limit != nil {
		if err := s.limit.checkPath(name); err != nil {
			return nil, err
		}
	}
	other, err := s.session.readKey(sourceKey{path: name})
	if err == nil {
		s.opened = append(s.opened, source{Version: other.Version})
	}
	return other.data, err
}

type reader struct {
	read       func(*Source) (Resource, error)
	class      *class.Class // nil if it returns an interface
	extensions []string
}

var readers = struct {
	sync.RWMutex
	byExtension map[string]*reader
	all         []*reader
}{byExtension: map[string]*reader{}}

// DefineReader makes files with the given extensions, such as ".png", load as
// resources. A path without an extension tries them in this order. They are cached and reloaded like any other, but never saved.
// Call it from an init function; it panics if an extension is taken.
//
// read may run on any goroutine, and returns a new object each time, or an
// error, which may be an [*Error] to give a position. A reload
// assigns that object's struct to the one in use.
func DefineReader[T Resource](read func(*Source) (T, error), extensions ...string) {
	r := &reader{read: func(source *Source) (Resource, error) { return read(source) }}
	if t := reflect.TypeFor[T](); t.Kind() == reflect.Pointer {
		r.class = class.For(t.Elem())
		r.class.HasReader = true
	}
	readers.Lock()
	defer readers.Unlock()
	for _, given := range extensions {
		extension := "." + strings.ToLower(strings.TrimPrefix(given, "."))
		if readers.byExtension[extension] != nil || isText(extension) {
			panic(fmt.Sprintf("resource.DefineReader: %s already has a reader", extension))
		}
		readers.byExtension[extension], r.extensions = r, append(r.extensions, extension)
	}
	readers.all = append(readers.all, r)
}

// isText reports whether a file is in Tendon's own format.
func isText(name string) bool {
	extension := path.Ext(name)
	return strings.EqualFold(extension, ".resource") || strings.EqualFold(extension, ".scene")
}

func allReaders() []*reader {
	readers.RLock()
	defer readers.RUnlock()
	return readers.all
}

func readerFor(name string) *reader {
	readers.RLock()
	defer readers.RUnlock()
	return readers.byExtension[strings.ToLower(path.Ext(name))]
}

func checkExtension(name string) error {
	if hasFormat(name) {
		return nil
	}
	readers.RLock()
	defer readers.RUnlock()
	known := append(slices.Sorted(maps.Keys(readers.byExtension)), ".resource", ".scene")
	return fmt.Errorf("nothing reads %q; the known kinds of file are %s", name, strings.Join(known, " "))
}

// call turns a panic into an error, because decoders panic on damaged files.
func (r *reader) call(source *Source) (object class.Ref, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the file is damaged, or its reader has a bug: %v", cause)
		}
	}()
	if len(source.Data) == 0 {
		return object, errors.New("the file is empty")
	}
	made, err := r.read(source)
	if err != nil {
		return object, err
	}
	return class.Of(made), nil
}

// decoded is what a reader made of a file.
type decoded struct {
	object  class.Ref
	sources []source
	err     error
}

func (s *Session) decode(path string, limit *Limit) *decoded {
	location, err := s.files.Find(path)
	if err != nil {
		return &decoded{err: err}
	}
	return s.decodeAt(location, limit)
}

func (s *Session) decodeAt(location vfs.Location, limit *Limit) *decoded {
	own, err := readSource(location)
	if err != nil {
		return &decoded{err: err}
	}
	input := &Source{Path: own.Path, Data: own.data, session: s, limit: limit, opened: []source{{Version: own.Version}}}
	object, err := readerFor(own.Path).call(input)
	return &decoded{object, input.opened, err}
}

// adoptDecoded makes a file of what a reader made, or prepares to update existing with it.
func (l *load) adoptDecoded(d *decoded, path string, existing *file, via reference) opened {
	err := d.err
	if err == nil && existing != nil && d.object.Class != existing.object.Class {
		err = fmt.Errorf("the class cannot change from %v to %v while the resource is in use", existing.object.Class, d.object.Class)
	}
	if placed, ok := err.(*Error); ok { //nolint:errorlint // a wrapped one would lose its words
		l.fault(placed.Position, placed.Property, via, placed.Err)
		return opened{}
	} else if err != nil {
		l.fault(Position{Path: path}, "", via, err)
		return opened{}
	}
	j := &job{load: l, file: existing, content: &content{sources: d.sources}, state: filled}
	if l.jobs = append(l.jobs, j); existing != nil {
		j.previous, j.updates = existing.content, []update{{object: existing.object, replacement: d.object}}
	} else {
		j.file = newFile(l.session, path, d.object)
		baseOf(d.object).file, j.file.limit = j.file, l.limit
		j.publishEarly()
	}
	return opened{file: j.file, job: j}
}

// publishEarly caches a file that refers to no other, so that it is not decoded
// again if the rest of the load has to start over.
func (j *job) publishEarly() {
	s := j.load.session
	s.mu.Lock()
	defer s.mu.Unlock()
	j.publish()
	delete(s.claims, j.file.path)
}
