package scene_test

import (
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/tween"
)

const swapping = "material={_file='swap.resource'}"

func materialProject(t *testing.T, lines ...string) (*Project, *scene.Tree) {
	p := NewProject(t, Files{
		"a.scene": nodes(lines...),
		"red.png": PNG(10, 10, red),
		"swap.kage": "//kage:unit pixels\npackage main\nvar Amount float\nfunc Fragment(_ vec4, at vec2, color vec4) vec4 {\n" +
			"c := imageSrc0At(at) * color\nreturn mix(c, c.bgra, Amount)\n}",
		"swap.resource": "_class='Job'\nprogram={_file='swap.kage'}\nuniforms.Amount=[1]",
		"dye.resource":  "_class='Job'\nuniforms.color=[1,0,0,1]",
	})
	tree := scene.NewTree(p.Session, 0)
	Check(t, tree.ChangeScene(Load[*scene.Scene](p, "a.scene")))
	return p, tree
}

func counts(t *testing.T, tree *scene.Tree) (reds, blues int) {
	t.Helper()
	frame := gputest.Frame(t, 100, 100, tree.Draw)
	return gputest.Count(frame, gputest.Is(red)), gputest.Count(frame, gputest.Is(blue))
}

func wantCounts(t *testing.T, tree *scene.Tree, reds, blues int) {
	t.Helper()
	gotReds, gotBlues := counts(t, tree)
	Equal(t, [2]int{gotReds, gotBlues}, [2]int{reds, blues})
}

func TestASpritesMaterialIsItsOwnAndItsUniformsCanBeTweened(t *testing.T) {
	p, tree := materialProject(t, "A _class='Sprite';position=[10,10];texture={_file='red'};"+swapping,
		"Child _class='Sprite';position=[20,0];texture={_file='red'}",
		"Dyed _class='Shape';position=[40,0];size=[2,2];material={_file='dye'}", "Plain _class='Shape';position=[50,0];size=[2,2]")
	wantCounts(t, tree, 104, 100)
	amount, err := render.Uniform[float64](Load[*render.Job](p, "swap"), "Amount")
	Check(t, err)
	tree.Root().Tween().Then(tween.To(amount, 0, 1))
	tree.Update(0.2)
	Equal(t, gputest.Frame(t, 100, 100, tree.Draw).RGBAAt(10, 10), color.RGBA{51, 0, 204, 255})
	tree.Update(1)
	wantCounts(t, tree, 204, 0)
}

func TestAShapeGroupMovesTintsAndShadesAsOne(t *testing.T) {
	_, tree := materialProject(t, "Group _class='ShapeGroup';modulate='#ff0000';position=[-500,0];"+swapping,
		"Body _class='Shape';size=[10,10];material={_file='dye'}",
		"Arm _class='Polygon';_parent='Body';points=[[10,0],[20,0],[20,10],[10,10]];outline={width=2,color='#ffffff'}",
		"Tail _class='Line';points=[[0,20],[10,20]];width=2",
		"Fin _class='Shape';position=[0,30];size=[4,4];job={_file='/builtin/shapes/rectangle'}")
	wantCounts(t, tree, 0, 0)
	tree.Scene().(*scene.ShapeGroup).Position.Set(cells.V(50, 50))
	wantCounts(t, tree, 100, 144+20+16)
}

func TestAReloadedTextureShowsOnItsSprites(t *testing.T) {
	p, tree := materialProject(t, "A _class='Sprite';position=[50,50];texture={_file='red'}")
	wantCounts(t, tree, 100, 0)
	p.Watched().Write("red.png", PNG(20, 20, blue))
	p.Await("the new picture", func() bool { _, blues := counts(t, tree); return blues == 400 })
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	gputest.Need(t)
	p, tree := materialProject(t, "Top _class='Scenery';y_sort=true;position=[50,50]",
		"Group _class='ShapeGroup';z_index=1;blend='add';"+swapping, "Sprite _class='Sprite';_parent='Group';texture={_file='red'}",
		"Label _class='Label';_parent='Group';text='Hi'", "Job _class='Shape';smooth=true;outline={}",
		"Polygon _class='Polygon';z_index=-1;smooth=true;points=[[0,0],[9,0],[3,3],[0,9]];outline={}", "Line _class='Line';points=[[0,0],[9,0],[0,1]]")
	for i := range 100 {
		s := &scene.Shape{Kind: render.Kind(i % 3)}
		s.Position.Set(cells.V(0, float64(-i%9)))
		tree.Scene().AsNode().AddChild(s)
	}
	levels := []*render.Job{render.NewBaseJob(render.Circle, 8), render.NewBaseJob(render.Circle, 16)}
	instance, polygon := render.NewJob(nil), find[*scene.Polygon](t, tree.Scene(), "Polygon")
	find[*scene.Shape](t, tree.Scene(), "Job").Job = instance
	swap := Load[*render.Job](p, "swap")
	amount, err := render.Uniform[float64](swap, "Amount")
	Check(t, err)
	tree.Root().Tween().Loops(tween.Forever).Then(tween.FromTo(amount, 0, 1, 1))
	target := ebiten.NewImage(100, 100)
	frames := func() {
		for i := range 4 {
			if instance.SetParent(levels[i%2]) != nil || swap.SetUniform("Amount", 0.5) != nil {
				t.Fatal("a change was refused")
			}
			polygon.Points[2].X = float64(2 + i)
			tree.Update(0.1)
			tree.Draw(target)
		}
	}
	frames()
	allocators := Allocators(frames)
	if len(allocators) > 0 {
		t.Fatal(allocators)
	}
}
