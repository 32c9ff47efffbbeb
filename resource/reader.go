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

	job *job
}

// Open returns the bytes of another file, named relative to this one. A change
// to that file reloads this one. Open works only while the reader runs.
func (s *Source) Open(name string) ([]byte, error) {
	name, err := vfs.Join(s.Path, name)
	if err != nil {
		return nil, err
	}
	if limit := s.job.load.limit; limit != nil {
		if err := limit.checkPath(name); err != nil {
			return nil, err
		}
	}
	other, err := s.job.load.readPath(name)
	if err == nil {
		s.job.content.sources = append(s.job.content.sources, source{Version: other.Version})
	}
	return other.data, err
}

type reader struct {
	read  func(*Source) (Resource, error)
	class *class.Class // nil if it returns an interface
}

var readers = struct {
	sync.RWMutex
	byExtension map[string]*reader
}{byExtension: map[string]*reader{}}

// DefineReader makes files with the given extensions, such as ".png", load as
// resources. They are cached and reloaded like any other, but never saved.
// Call it from an init function; it panics if an extension is taken.
//
// read may run on any goroutine, and returns a new object each time. A reload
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
		readers.byExtension[extension] = r
	}
}

// isText reports whether a file is in Tendon's own format.
func isText(name string) bool {
	extension := path.Ext(name)
	return strings.EqualFold(extension, ".resource") || strings.EqualFold(extension, ".scene")
}

func readerFor(name string) *reader {
	readers.RLock()
	defer readers.RUnlock()
	return readers.byExtension[strings.ToLower(path.Ext(name))]
}

func checkExtension(name string) error {
	if isText(name) || readerFor(name) != nil {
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

func (j *job) runReader(via reference) opened {
	own := &j.content.sources[0]
	input := &Source{Path: own.Path, Data: own.data, job: j}
	own.data, j.state = nil, filled
	object, err := readerFor(input.Path).call(input)
	switch {
	case err != nil:
	case j.file == nil:
		j.file = newFile(j.load.session, input.Path, object)
		baseOf(object).file, j.file.limit = j.file, j.load.limit
		j.publishEarly()
	case object.Class != j.file.object.Class:
		err = fmt.Errorf("the class cannot change from %v to %v while the resource is in use", j.file.object.Class, object.Class)
	default:
		j.updates = append(j.updates, update{object: j.file.object, replacement: object})
	}
	if err != nil {
		j.load.fault(Position{Path: input.Path}, "", via, err)
		return opened{}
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
