package resource

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/internal/names"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// formatVersion is the highest _format that this engine reads.
const formatVersion = 1

// maxFillDepth bounds the stack: deeper references are put off, not refused.
const maxFillDepth = 500

// A job reads one file within a load.
type job struct {
	load    *load
	file    *file // nil until its class is known
	content *content
	layers  []*layer // the file, then those it extends
	state   jobState
	whole   *file // the file that this one is a hidden part of, if it is

	// For a reload: what was known before, and how to update each object that stays.
	previous *content
	oldSubs  map[subName][]*sub
	updates  []update
}

type jobState uint8

const (
	waiting jobState = iota
	filling
	filled
)

// An update carries an object that is in use from one overlay to the next.
type update struct {
	object   class.Ref
	was, now class.Overlay
	// replacement is the new object that a reader made.
	replacement class.Ref
}

// begin makes the object for a file's bytes, or prepares to update that of existing.
func (l *load) begin(own source, existing *file, via reference) opened {
	j := &job{load: l, file: existing, content: &content{sources: []source{own}}}
	if existing != nil {
		j.previous = existing.content
	}
	l.jobs = append(l.jobs, j)
	c := j.parse(via)
	switch {
	case c == nil:
		return opened{}
	case existing == nil:
		j.file = newFile(l.session, own.Path, c.New())
		baseOf(j.file.object).file, j.file.limit = j.file, l.limit
	case c != existing.object.Class:
		j.layers[0].Faultf(j.layers[0].root.Get("_class"), "the class cannot change from %v to %v while the resource is in use", existing.object.Class, c)
		return opened{}
	}
	o := opened{file: j.file, job: j}
	l.opened[own.Path] = o
	// Putting off a scene that another one merely refers to keeps it from
	// looking like a part of itself.
	if l.depth >= maxFillDepth || c.Body != nil && l.bodies > 0 {
		l.queue = append(l.queue, j)
	} else {
		j.fill()
	}
	return o
}

// parse reads the file and those it extends, and returns their class.
func (j *job) parse(via reference) (c *class.Class) {
	seen := map[sourceKey]bool{}
	for source := j.content.sources[0]; ; {
		seen[sourceKey{source.Path, source.Mount}] = true
		layer := j.addLayer(source, via)
		if layer == nil {
			return nil
		}
		var ok bool
		if c, ok = layer.classWithin(c); !ok {
			return nil
		}
		extends := layer.root.Get("_extends")
		if !extends.Exists() {
			break
		}
		if source, ok = layer.readBase(extends, seen); !ok {
			return nil
		}
		j.content.sources, via = append(j.content.sources, source), reference{layer, extends}
	}
	switch top := j.layers[0]; {
	case c == nil:
		top.missingClass(top.root)
	case c.Body != nil && len(j.layers) > 1:
		top.Faultf(top.root.Get("_extends"), "a scene inherits through _scene on its first node, not through _extends")
		return nil
	}
	return c
}

func (j *job) addLayer(source source, via reference) *layer {
	t := source.parse()
	if fault, failed := errors.AsType[*Error](t.err); failed {
		j.load.fault(fault.Position, fault.Property, via, fault.Err)
		return nil
	}
	l := &layer{job: j, path: source.Path, mount: source.Mount, inherited: len(j.layers) > 0, root: t.root(), via: via}
	l.Host, j.layers = l, append(j.layers, l)
	if uid := l.root.Get("_uid"); uid.Exists() && uidOf(uid) == "" {
		l.Faultf(uid, "_uid must be text that is not empty, not %s", uid.Describe())
	} else if j.content.uid == "" && l.path == j.layers[0].path {
		j.content.uid = strings.Clone(uidOf(uid))
	}
	return l
}

func checkFormat(root form.Value) error {
	entry := root.Get("_format")
	switch version, ok := entry.Number(64); {
	case !entry.Exists() || version == formatVersion:
		return nil
	case ok && version > formatVersion:
		return fmt.Errorf("the file has format %s, and this version of Tendon reads up to %d", entry.Text(), formatVersion)
	}
	return fmt.Errorf("_format must be %d, not %s", formatVersion, entry.Describe())
}

// classWithin returns the class of a chain of files, given that of the files
// that extend this one, which may be nil.
func (l *layer) classWithin(derived *class.Class) (*class.Class, bool) {
	entry := l.root.Get("_class")
	if !entry.Exists() {
		return derived, true
	}
	c := l.Class(entry, class.ResourceRole)
	switch {
	case c == nil || derived == nil:
		return c, c != nil
	case !derived.Is(c):
		l.via.layer.Faultf(l.via.at, "%s cannot extend %s, which is %s", derived.Indefinite(), l.path, c.Indefinite())
		return nil, false
	}
	return derived, true
}

func (l *layer) missingClass(table form.Value) {
	for entry := range table.All() {
		if names.Fold(entry.Key()) == "class" {
			l.Faultf(entry, `_class is missing; did you mean "_class" for %q?`, entry.Key())
			return
		}
	}
	l.Faultf(table, `_class is missing; add a line such as _class = "Stats"`)
}

func (l *layer) readBase(extends form.Value, seen map[sourceKey]bool) (source, bool) {
	path, _, ok := l.target(extends, reflect.TypeFor[*textOnly]())
	if !ok {
		return source{}, false
	}
	base, err := l.readPart(path)
	switch {
	case err != nil:
	case !isText(base.Path):
		err = fmt.Errorf("only a .resource file can be extended, not %s", base.Path)
	case seen[sourceKey{base.Path, base.Mount}]:
		var chain []string
		for _, layer := range l.job.layers {
			chain = append(chain, layer.path)
		}
		err = fmt.Errorf("a file cannot extend itself: %s -> %s", strings.Join(chain, " -> "), base.Path)
	}
	if err != nil {
		l.Fault(extends, err)
	}
	return base, err == nil
}

// readPart reads a file that this one is built on. Its own path means the file
// that it hides.
func (l *layer) readPart(path string) (source, error) {
	if !l.isOwn(path) {
		return l.job.load.readKey(sourceKey{path: path})
	}
	base, err := l.job.load.readKey(sourceKey{path, l.mount})
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("a file cannot extend itself, or contain itself, unless a mount beneath has it too: %s -> %s", l.path, l.path)
	}
	return base, err
}

func (l *layer) isOwn(path string) bool {
	return path == l.path || vfs.Key(path) == vfs.Key(l.path) && l.job.load.session.spelling(path) == l.job.load.session.spelling(l.path)
}

var (
	rootKeys = []string{"_class", "_extends", "_format", "_sub", "_uid"}
	subKeys  = []string{"_class"}
)

// fill decodes the file's values, once.
func (j *job) fill() {
	if j.state != waiting {
		return
	}
	l, object := j.load, j.file.object
	body := object.Class.Body
	j.state, l.depth = filling, l.depth+1
	if body != nil {
		l.bodies++
	}
	for _, layer := range slices.Backward(j.layers) {
		j.content.values = j.content.values.With(layer.Properties(object.Class, layer.root, rootKeys, nil))
		if body != nil {
			l.commits = append(l.commits, body.Decode(&layer.Decoder, object, layer.root))
		}
		layer.fillSubs()
	}
	var was *class.Overlay
	if j.previous != nil {
		was = &j.previous.values
	}
	j.layers[0].give(object, j.layers[0].root, j.content.values, was)
	if body != nil {
		l.bodies--
	}
	j.state, l.depth = filled, l.depth-1
}

// give sets a new object's values. For an object in use, whose values so far
// were was, it only checks them and notes the update.
func (l *layer) give(object class.Ref, table form.Value, values class.Overlay, was *class.Overlay) {
	_, validates := object.Interface().(Validator)
	if was != nil {
		l.job.updates = append(l.job.updates, update{object: object, was: *was, now: values})
	}
	var refusals []class.Refusal
	switch {
	case was == nil:
		refusals = values.Apply(object.Addr)
	case validates:
		file := baseOf(object).file
		object = object.Class.New()
		baseOf(object).file = file
		refusals = values.Apply(object.Addr)
	default:
		refusals = values.Try(object.Class)
	}
	l.Report(object.Class, table, refusals, values.Missing(object.Class))
	if validates {
		l.validate(object, table)
	}
}

// A Validator is a resource whose properties must agree with each other. A file
// loads or reloads only if Validate returns nil. It runs on any goroutine, once
// the resources that it holds have their values. For a reload it runs on a new
// object with the same path.
type Validator interface{ Validate() error }

func (l *layer) validate(object class.Ref, table form.Value) {
	l.Later(func() {
		if l.job.load.faults != nil {
			return
		}
		if err := object.Interface().(Validator).Validate(); err != nil {
			l.Fault(table, err)
		}
	})
}
