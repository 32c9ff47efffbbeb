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
// resources that its nodes hold are shared by all its instances.
type Scene struct {
	resource.Base
	blueprint atomic.Pointer[blueprint]
}

// A blueprint is a scene with the scenes inside it spread out. It never changes.
type blueprint struct {
	plans []plan // parents before their children
	wires []wire
	links []link
	depth int32

	warned atomic.Bool // that instances with another root cannot follow it
}

// A plan describes one node.
type plan struct {
	name     string
	class    *class.Class
	values   class.Overlay
	groups   []string
	parent   int32 // -1 for the root
	children int32
}

// A wire is a connection between two plans.
type wire struct {
	from, to int32
	signal   *class.Signal
	method   reflect.Value // takes the receiver first
}

// A link is a property of one plan that points at another, or at none if to is -1.
type link struct {
	from, to int32
	property *class.Property
}

// reloads counts reloads of scenes, so that a tree can tell cheaply that there
// is nothing to patch.
var reloads atomic.Uint64

func init() {
	resource.Define("Scene", func() *Scene { return &Scene{} })
	class.For(reflect.TypeFor[Scene]()).Body = &class.Body{
		Keys: []string{"node", "connection"},
		Decode: func(d *class.Decoder, object class.Ref, root form.Value) func() {
			scene, decoded := sceneOf(object), decode(d, root)
			if scene.blueprint.CompareAndSwap(nil, decoded) {
				return func() {}
			}
			return func() {
				scene.blueprint.Store(decoded)
				reloads.Add(1)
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
		return root, errors.New("the scene has no nodes")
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
