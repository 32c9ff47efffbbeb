package scene

import (
	"errors"
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/resource"
)

// A Scene is a packed tree of nodes: the resource in a .scene file. The
// resources that its nodes hold are shared by all its instances, unless they are
// local to the scene.
type Scene struct {
	resource.Base
	blueprint atomic.Pointer[blueprint]
	pending   *packer // while Save writes a tree over it
}

var errNoNodes = errors.New("the scene has no nodes")

// toSave returns what saving the scene writes.
func (s *Scene) toSave() *blueprint {
	if s.pending != nil {
		return s.pending.blueprint
	}
	return s.blueprint.Load()
}

func init() {
	resource.Define("Scene", func() *Scene { return &Scene{} })
	class.For(reflect.TypeFor[Scene]()).Body = &class.Body{
		Keys: []string{"node", "connection"},
		Decode: func(d *class.Decoder, object class.Ref, root form.Value) func() {
			scene, decoded := sceneOf(object), decode(d, root)
			if scene.blueprint.CompareAndSwap(nil, decoded) {
				return func() {}
			}
			return func() { scene.blueprint.Store(decoded) }
		},
		Patch: patchText,
		Each: func(object class.Ref, visit func(class.Ref)) {
			for _, p := range sceneOf(object).toSave().plans {
				p.values.EachResource(visit)
			}
		},
		Share: func(to, from class.Ref) { sceneOf(to).blueprint.Store(sceneOf(from).blueprint.Load()) },
	}
}

func sceneOf(object class.Ref) *Scene { return class.As[Scene](object.Addr) }

// Instantiate makes a scene's nodes and returns their root, which must be a T
// or embed one. It is in no tree yet.
func Instantiate[T any](scene *Scene) (root T, err error) {
	if scene == nil {
		return root, errors.New("there is no scene to instantiate")
	}
	b := scene.blueprint.Load()
	if b == nil || len(b.plans) == 0 {
		return root, errNoNodes
	}
	in, err := b.instantiate(scene)
	if err != nil {
		return root, fmt.Errorf("%s: %w", scene.Path(), err)
	}
	root, ok := as[T](in.nodes[0])
	if !ok {
		return root, fmt.Errorf("%s: the root is %s, not %s", scene.Path(), b.plans[0].class.Indefinite(), class.Indefinite(reflect.TypeFor[T]()))
	}
	return root, nil
}
