package scene_test

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource/texture"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/render"
)

func TestASpriteIsSmall(t *testing.T) {
	if size := reflect.TypeFor[scene.Sprite]().Size(); size > 400 {
		t.Fatalf("a sprite takes %d bytes", size)
	}
}

// These draw through their Draw methods, which the tree never passes over.
type (
	ownSprite struct{ scene.Sprite }
	ownShape  struct{ scene.Shape }
	ownLine   struct{ scene.Line }
)

// scatter fills a node with things of every size, on and around the target.
func scatter(parent scene.AnyNode, embedded bool) {
	random, picture := rand.New(rand.NewPCG(3, 4)), texture.New(image.NewPaletted(image.Rect(0, 0, 16, 4), color.Palette{white}))
	vector := func(reach int) cells.Vec2 {
		return cells.V(float64(random.IntN(2*reach)-reach), float64(random.IntN(2*reach)-reach))
	}
	for i := range 900 {
		sprite := &ownSprite{scene.Sprite{Texture: picture, Offset: cells.Of(vector(30)), FlipH: i%2 == 0}}
		shape := &ownShape{scene.Shape{Kind: render.Kind(i / 3 % 3), Size: cells.Of(vector(20))}}
		line := &ownLine{scene.Line{Points: []cells.Vec2{vector(20), vector(20)}}}
		node := []scene.AnyNode{&sprite.Sprite, &shape.Shape, &line.Line}[i%3]
		if embedded {
			node = []scene.AnyNode{sprite, shape, line}[i%3]
		}
		n := node.(interface{ AsNode2D() *scene.Node2D }).AsNode2D()
		n.Position.Set(vector(200))
		n.Scale.Set(vector(3))
		n.Rotation.Set(float64(i))
		n.Modulate.Set(cells.RGB(random.Float64(), 1, 0).Faded(0.5))
		holder := &scene.Node2D{}
		holder.AddChild(node)
		parent.AsNode().AddChild(holder)
	}
}

func TestPassingOverWhatIsOffTheTargetChangesNoPixel(t *testing.T) {
	var trees []*scene.Tree
	for i, parent := range []scene.AnyNode{&scene.Node2D{}, &scene.Node2D{}, &scene.Scenery{}} {
		trees = append(trees, scene.NewTree(nil, 0))
		trees[i].Root().AddChild(parent)
		scatter(parent, i == 0)
	}
	for step := range 8 {
		var frames []*image.RGBA
		for _, tree := range trees {
			tree.View = cells.NewTransform(cells.V(float64(step*30), 20), float64(step), cells.V(1.5, 0.75))
			frames = append(frames, gputest.Frame(t, 100, 100, tree.Draw))
		}
		Equal(t, gputest.Count(frames[0], gputest.Inked) > 100, true)
		differing := 0
		for i, value := range frames[0].Pix {
			if value != frames[1].Pix[i] {
				differing++
			}
		}
		Equal(t, differing <= 16, true) // the two ways round an edge differently
		Equal(t, bytes.Equal(frames[1].Pix, frames[2].Pix), true)
	}
}

func TestASceneryNoticesItsChildrenChange(t *testing.T) {
	tree, scenery := scene.NewTree(nil, 0), &scene.Scenery{}
	tree.Root().AddChild(scenery)
	add := func(x float64) *scene.Shape {
		s := &scene.Shape{Size: cells.Of(cells.V(2, 2)), Color: cells.Of(cells.RGB(1, 0, 0))}
		s.Position.Set(cells.V(x, 10))
		scenery.AddChild(s)
		return s
	}
	near, far, farther := add(10), add(500), add(900)
	wantCounts(t, tree, 4, 0)
	near.Free()
	added := add(20)
	wantCounts(t, tree, 4, 0)
	added.Position.Set(cells.V(1020, 10))
	counts(t, tree)
	tree.View.Origin.X = -1000
	wantCounts(t, tree, 4, 0)
	far.Position.Set(cells.V(1030, 10))
	scenery.Refresh()
	wantCounts(t, tree, 8, 0)
	farther.Position.Set(cells.V(1040, 10))
	for range 59 {
		counts(t, tree)
	}
	wantCounts(t, tree, 12, 0)
}
