package scene_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource/texture"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
)

var (
	red   = color.RGBA{255, 0, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
	white = color.RGBA{255, 255, 255, 255}
)

func picture(t *testing.T, top scene.AnyNode) *image.RGBA {
	t.Helper()
	tree := scene.NewTree(nil, 0)
	tree.Root().AddChild(top)
	return gputest.Frame(t, 100, 100, tree.Draw)
}

func drawn(t *testing.T, lines ...string) *image.RGBA {
	t.Helper()
	return picture(t, instantiate[scene.AnyNode](NewProject(t, Files{"a.scene": nodes(lines...)}), "a.scene"))
}

func TestShapesAreCentredAndHaveTheirAreas(t *testing.T) {
	for _, smooth := range []string{"true", "false"} {
		frame := drawn(t, "A _class='Shape';position=[40,30];size=[20,10];color='#ff0000';smooth="+smooth)
		Equal(t, gputest.Count(frame, gputest.Inked), 200)
		Equal(t, [2]color.RGBA{frame.RGBAAt(30, 25), frame.RGBAAt(49, 34)}, [2]color.RGBA{red, red})
		for kind, area := range map[string]float64{"triangle": 3200, "circle": math.Pi * 1600} {
			frame = drawn(t, "A _class='Shape';position=[50,50];size=[80,80];kind='"+kind+"';smooth="+smooth)
			if got := float64(gputest.Count(frame, gputest.Inked)); math.Abs(got/area-1) > 0.015 {
				t.Fatalf("the %s covers %v pixels, want %v", kind, got, area)
			}
			Equal(t, gputest.Count(frame, func(c color.RGBA) bool { return c.A > 0 && c.A < 255 }) > 0, smooth == "true")
		}
	}
}

func TestChildrenTakeTheirParentsTransformAndTintAndLieOnTop(t *testing.T) {
	frame := drawn(t,
		"A _class='Shape';position=[50,50];rotation=1.5707963;scale=[2,2];modulate='#ff00ff';color='#ffff00'",
		"B _class='Shape';position=[10,0];size=[2,2];color='#00ffff'",
		"Hidden _class='Shape';visible=false",
		"Under _class='Shape';_parent='Hidden'",
	)
	Equal(t, frame.RGBAAt(50, 50), red)
	Equal(t, frame.RGBAAt(50, 70), blue)
	Equal(t, gputest.Count(frame, gputest.Is(blue)), 16)
}

func TestAShapePartlyOffTheTargetIsDrawn(t *testing.T) {
	Equal(t, gputest.Count(drawn(t, "A _class='Shape';position=[-10,105]"), gputest.Inked), 6*11)
}

func TestASpriteDrawsItsTexture(t *testing.T) {
	pixels := image.NewRGBA(image.Rect(0, 0, 2, 2))
	pixels.Set(0, 0, red)
	pixels.Set(1, 1, blue)
	sprite := &scene.Sprite{Texture: texture.New(pixels), FlipH: true}
	sprite.Position.Set(cells.V(50, 50))
	sprite.Scale.Set(cells.V(10, 10))
	frame := picture(t, sprite)
	Equal(t, [2]color.RGBA{frame.RGBAAt(59, 40), frame.RGBAAt(40, 59)}, [2]color.RGBA{red, blue})
	Equal(t, gputest.Count(frame, gputest.Inked), 200)
}

func TestACanvasCallsItsFunctionInItsOwnSpace(t *testing.T) {
	canvas := &scene.Canvas{OnDraw: func(c *render.Canvas) { c.Line(cells.V(0, 0), cells.V(0, 10), 2, cells.White) }}
	canvas.Position.Set(cells.V(20, 20))
	frame := picture(t, canvas)
	Equal(t, frame.RGBAAt(19, 29), white)
	Equal(t, gputest.Count(frame, gputest.Inked), 20)
}

func TestALabelAlignsItsLines(t *testing.T) {
	leftHalf := func(align string) (left, all int) {
		frame := drawn(t, `A _class='Label';text="HH\nHHHH";position=[50,10];align='`+align+"'")
		return gputest.Count(frame.SubImage(image.Rect(0, 0, 50, 100)).(*image.RGBA), gputest.Inked), gputest.Count(frame, gputest.Inked)
	}
	left, all := leftHalf("left")
	Equal(t, left == 0 && all > 100, true)
	left, all = leftHalf("right")
	Equal(t, left, all)
	left, all = leftHalf("center")
	Equal(t, math.Abs(float64(left)/float64(all)-0.5) < 0.1, true)
}

func TestSpritesShapesAndGlyphsAreBatched(t *testing.T) {
	dot := texture.New(image.NewGray(image.Rect(0, 0, 2, 2)))
	for _, draw := range []func(*render.Canvas){
		func(c *render.Canvas) { c.Texture(dot, cells.R(0, 0, 2, 2), false) },
		func(c *render.Canvas) { c.Shape(render.Triangle, cells.R(0, 0, 9, 9), cells.White, false) },
		func(c *render.Canvas) { c.Text("Hi", cells.Vec2{}, text.Default().At(12), cells.White) },
	} {
		gputest.Frame(t, 10, 10, func(target *ebiten.Image) {
			var c render.Canvas
			c.Begin(target)
			for range 100 {
				draw(&c)
			}
			Equal(t, c.End(), 1)
		})
	}
}
