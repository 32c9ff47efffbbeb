package resource

import (
	"fmt"
	"maps"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// A Limit confines a load of a file that comes from a stranger. It is checked
// before any constructor, setter or reader runs, covers every file that the load
// reaches, cached or not, and holds for later reloads. The zero Limit allows nothing.
type Limit struct {
	// Classes lists the only classes that a _class may name, or that a file of
	// another format may be. A subclass needs its own entry.
	Classes []string
	// Folders lists the only folders that references may lead into. The file
	// that is asked for may be anywhere.
	Folders []string
}

func (limit *Limit) checkPath(path string) error {
	for _, spelled := range limit.Folders {
		if folder, err := vfs.Join("", spelled); err == nil && vfs.Within(path, folder) {
			return nil
		}
	}
	return fmt.Errorf("this load may not read %s; it is limited to the folders %q", path, limit.Folders)
}

func (limit *Limit) checkClass(c *class.Class) error {
	for _, name := range limit.Classes {
		if allowed, _ := class.Named(name); c != nil && allowed == c {
			return nil
		}
	}
	return fmt.Errorf("this load may not make %v; it is limited to the classes %q", c, limit.Classes)
}

// admits checks all that a file reaches against the load's limit, if it has
// one, and makes the load use the very bytes that were checked.
func (l *load) admits(path string) bool {
	if l.limit == nil {
		return true
	}
	known := map[sourceKey]source{}
	maps.Copy(known, l.known)
	l.known = known
	first := sourceKey{path: path}
	seen := map[sourceKey]bool{first: true}
	for queue := []sourceKey{first}; len(queue) > 0 && !l.full(); queue = queue[1:] {
		for _, reached := range l.inspect(queue[0], path) {
			if !seen[reached] {
				seen[reached], queue = true, append(queue, reached)
			}
		}
	}
	return l.faults == nil
}

// inspect checks one file, and returns those that it may refer to. Other faults
// are left for the load itself to report.
func (l *load) inspect(key sourceKey, asked string) (reached []sourceKey) {
	path := key.path
	refuse := func(at form.Value, err error) {
		if err != nil {
			l.fault(positionOf(path, at), "", reference{}, err)
		}
	}
	if reader := readerFor(path); reader != nil {
		refuse(form.Value{}, l.limit.checkClass(reader.class))
		return nil
	}
	source, err := l.readKey(key)
	if err != nil || !isText(source.Path) {
		refuse(form.Value{}, err)
		return nil
	}
	l.known[source.key()] = source
	root := source.parse().root()
	root.Walk(func(v form.Value) bool {
		if v.Kind() == form.String && v.Key() == "_class" {
			if c, err := class.Named(v.Text()); err == nil {
				refuse(v, l.limit.checkClass(c))
			}
		}
		return !l.full()
	})
	for _, v := range pathsIn(root) {
		for _, target := range l.session.candidates(source.Path, v) {
			target = l.session.spelling(target)
			if target == l.session.spelling(source.Path) && v.Key() != "_file" { // the file that it hides
				reached = append(reached, sourceKey{target, source.Mount})
			} else if err := l.limit.checkPath(target); err != nil && target != asked {
				refuse(v, err)
			} else {
				reached = append(reached, sourceKey{path: target})
			}
		}
	}
	return reached
}
