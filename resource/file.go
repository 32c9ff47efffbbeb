package resource

import (
	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// A file is a loaded file. It and its object hold each other, and the cache
// holds it weakly. Only the game goroutine changes it, under the session's lock.
type file struct {
	session *Session
	path    string
	object  class.Ref
	value   any // the object, as a pointer to its own struct
	content *content
	entry   *entry
	stem    *stem      // set once it was asked for without its extension
	limit   *Limit     // that of the load that read it, which holds for reloads too
	saved   parsedText // by the last save, so that the next need not parse it
}

// content is what one successful load or save of a file knew.
type content struct {
	// sources holds the file itself, then the files it extends or that its
	// reader opened.
	sources []source
	// values is what the files say about the file's object.
	values class.Overlay
	subs   []*sub
	// links holds the resources that the text refers to by their files.
	links []link
	// includes holds the files that this one is built from.
	includes []*file
	warnings Errors
	uid      string
	// baseDeleted means that a file it extends was deleted, so that saving must
	// write what it inherited.
	baseDeleted bool
}

type source struct {
	*vfs.Version
	data []byte // kept only for text in Tendon's own format
	// above is the mount of a file with the same path that extends this one.
	above  *vfs.Mount
	parsed *form.Form // of data, if that was parsed ahead
}

// A sourceKey says where to look for a source.
type sourceKey struct {
	path  string
	above *vfs.Mount
}

func (s source) key() sourceKey { return sourceKey{s.Path, s.above} }

// A sub is a resource kept inside a file.
type sub struct {
	subName
	mount     *vfs.Mount // with its path, tells apart the files of one path
	inherited bool
	object    class.Ref
	values    class.Overlay
}

type subName struct{ path, id string }

// A link is a resource with the path that the text names it by.
type link struct {
	target class.Ref
	path   string
	byStem bool // the text leaves out the extension
}

// names reports whether the link's text finds a path.
func (l link) names(path string) bool {
	return l.path == path || l.byStem && vfs.Key(vfs.Stem(l.path)) == vfs.Key(vfs.Stem(path))
}

func newFile(s *Session, path string, object class.Ref) *file {
	return &file{session: s, path: path, object: object, value: object.Interface()}
}

// ownSources returns the sources that have the file's own path: it, and those
// that it hides and extends.
func (c *content) ownSources() []source {
	count := 1
	for count < len(c.sources) && c.sources[count].above != nil {
		count++
	}
	return c.sources[:count]
}

type parsedText struct {
	text []byte
	form *form.Form
}
