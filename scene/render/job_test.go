package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene/render"
)

var (
	red    = color.RGBA{255, 0, 0, 255}
	green  = color.RGBA{0, 255, 0, 255}
	blue   = color.RGBA{0, 0, 255, 255}
	yellow = color.RGBA{255, 255, 0, 255}
	whole  = cells.R(0, 0, 100, 100)
)

func kage(declarations, result string) string {
	return "//kage:unit pixels\npackage main\n" + declarations +
		"\nfunc Fragment(to vec4, from vec2, color vec4, custom vec4) vec4 {\nreturn " + result + "\n}\n"
}

func job(lines ...string) string { return "_class = 'Job'\n" + strings.Join(lines, "\n") + "\n" }

const (
	onRectangle = "parent = { _file = '/builtin/shapes/rectangle' }"
	withPaint   = "program = { _file = 'paint' }"
)

var paintShader = kage("var Red, Green float", "vec4(Red, Green, 0, 1) * color")

// paint returns a picture of 100 by 100 pixels, and the number of its batches.
func paint(t *testing.T, draw func(*render.Canvas)) (frame *image.RGBA, batches int) {
	t.Helper()
	frame = gputest.Frame(t, 100, 100, func(target *ebiten.Image) {
		var c render.Canvas
		c.Begin(target)
		draw(&c)
		batches = c.End()
	})
	return frame, batches
}

func filled(t *testing.T, g render.Geometry) *image.RGBA {
	t.Helper()
	frame, _ := paint(t, func(c *render.Canvas) { c.Shape(g, whole, cells.White, false) })
	return frame
}

func area(frame *image.RGBA) int { return gputest.Count(frame, gputest.Inked) }

func logged(t *testing.T) *bytes.Buffer {
	var text bytes.Buffer
	log.SetOutput(&text)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	return &text
}

func TestAJobInheritsToAnyDepthAndFollowsItsAncestors(t *testing.T) {
	p := NewProject(t, Files{"paint.kage": paintShader, "top.resource": job(onRectangle, withPaint, "uniforms = { Red = [1], Green = [1] }")}).Watched()
	top := Load[*render.Job](p, "top")
	child := top
	for range 5000 {
		child = render.NewJob(child)
	}
	middle := func() color.RGBA { return filled(t, child).RGBAAt(50, 50) }
	Equal(t, middle(), yellow)
	Check(t, child.SetUniform("Red", 0))
	Equal(t, middle(), green)
	Equal(t, filled(t, top).RGBAAt(50, 50), yellow)
	Check(t, top.SetUniform("Green", 0))
	Equal(t, middle(), color.RGBA{A: 255})

	p.Edit("top.resource", "rectangle", "triangle")
	p.Await("the triangle", func() bool { return area(filled(t, child)) == 5000 })
	p.Write("paint.kage", kage("var Green, Red float", "vec4(Red, Green, 1, 1)"))
	p.Await("the new program", func() bool { return middle() == blue })
}

func TestAttributesMergeByName(t *testing.T) {
	p := NewProject(t, Files{
		"custom.kage": kage("", "vec4(custom.x, custom.y, ((from-imageSrc0Origin())/imageSrc0Size()).y, 1)"),
		"a.resource":  job(onRectangle, "attributes.color = [[1,0,0,1], [1,0,0,1], [1,0,0,1], [1,0,0,1]]"),
		"b.resource":  job("parent = { _file = 'a' }", "attributes.position = [[0,0], [0.5,0], [0.5,0.5], [0,0.5]]"),
		"c.resource": job("parent = { _file = 'b' }", "program = { _file = 'custom' }", "elements = [0, 1, 2]",
			"attributes = { custom = [[1,1,0,0], [1,1,0,0], [1,1,0,0], [1,1,0,0]], uv = [[0,0], [0,0], [0,0], [0,0]] }"),
	})
	Equal(t, gputest.Count(filled(t, Load[*render.Job](p, "b")), gputest.Is(red)), 2500)
	c := Load[*render.Job](p, "c")
	frame := filled(t, c)
	Equal(t, [2]color.RGBA{frame.RGBAAt(90, 60), frame.RGBAAt(60, 90)}, [2]color.RGBA{yellow, {}})

	frame, _ = paint(t, func(canvas *render.Canvas) {
		canvas.Shape(c, whole, cells.White, false)
		canvas.Target()
		canvas.SetMaterial(c)
		canvas.Rect(whole, cells.White)
	})
	Equal(t, frame.RGBAAt(90, 99).R == 0 && frame.RGBAAt(90, 99).B > 250 && frame.RGBAAt(90, 0).B < 5, true)
}

func TestInstancesWithTheirOwnColoursShareOneBatch(t *testing.T) {
	p := NewProject(t, Files{"paint.kage": paintShader, "shaded.resource": job(onRectangle, withPaint, "uniforms = { Red = [1], Green = [1] }")})
	for _, base := range []*render.Job{render.NewBaseJob(render.Rectangle, 0), Load[*render.Job](p, "shaded")} {
		frame, batches := paint(t, func(c *render.Canvas) {
			for i := range 100 {
				instance := render.NewJob(base)
				Check(t, instance.SetUniform("color", float64(i%2), float64(1-i%2), 0, 1))
				c.Shape(instance, cells.R(float64(i), 0, 1, 100), cells.White, false)
			}
		})
		Equal(t, [3]int{batches, gputest.Count(frame, gputest.Is(red)), gputest.Count(frame, gputest.Is(green))}, [3]int{1, 5000, 5000})
	}
}

func TestAJobsProgramAndUniformsEndWithItsShape(t *testing.T) {
	p := NewProject(t, Files{"paint.kage": paintShader, "a.resource": job(onRectangle, withPaint, "uniforms.Red = [1]")})
	a := Load[*render.Job](p, "a")
	frame, _ := paint(t, func(c *render.Canvas) {
		c.Shape(a, cells.R(0, 0, 1, 1), cells.White, false)
		Check(t, a.SetUniform("Green", 1))
		c.Shape(a, cells.R(1, 0, 1, 1), cells.White, false)
		c.Rect(cells.R(2, 0, 1, 1), cells.RGB(0, 0, 1))
	})
	Equal(t, [3]color.RGBA{frame.RGBAAt(0, 0), frame.RGBAAt(1, 0), frame.RGBAAt(2, 0)}, [3]color.RGBA{red, yellow, blue})
}

func TestAnotherParentIsAnotherLevelOfDetail(t *testing.T) {
	p := NewProject(t, nil)
	instance := render.NewJob(render.NewBaseJob(render.Circle, 4))
	Equal(t, area(filled(t, instance)), 5000)
	Check(t, instance.SetParent(Load[*render.Job](p, "builtin/shapes/circle_32")))
	Equal(t, bytes.Equal(filled(t, instance).Pix, filled(t, render.Circle).Pix), true)
}

func TestSessionsDoNotShareBaseJobs(t *testing.T) {
	const path = "builtin/shapes/rectangle"
	p := NewProject(t, nil)
	changed := Load[*render.Job](p, path)
	Check(t, changed.SetElements([]int{0, 1, 2}))
	Equal(t, area(filled(t, changed)) < 5100, true)
	Equal(t, [2]int{area(filled(t, Load[*render.Job](p.Reopen(), path))), area(filled(t, render.Rectangle))}, [2]int{10000, 10000})
}

func TestACycleIsRefused(t *testing.T) {
	p := NewProject(t, Files{
		"a.resource": job(onRectangle), "b.resource": job("parent = { _file = 'a' }"),
		"c.resource": job("parent = { _file = 'd' }"), "d.resource": job("parent = { _file = 'c' }"),
	}).Watched()
	_, err := resource.Load[*render.Job](p.Session, "c")
	Fails(t, err, "cannot inherit from itself")
	a, b := Load[*render.Job](p, "a"), Load[*render.Job](p, "b")
	Fails(t, a.SetParent(a), "cannot inherit from itself")
	Fails(t, a.SetParent(b), "cannot inherit from itself")
	p.Write("a.resource", job("parent = { _file = 'b' }"))
	p.Await("the error", func() bool { return p.Problems() != nil })
	Equal(t, area(filled(t, b)), 10000)
}

func TestBadContentDoesNotLoad(t *testing.T) {
	const typed = "program = { _file = 'typed' }\n"
	shaders := NewProject(t, Files{
		"typed.kage":   kage("const N = 5 / 2\nvar (Count int; Spots [(N+1)*2]vec2; Glow float)", "vec4(Glow)"),
		"unclear.kage": kage("var Many [1<<2]float", "vec4(0)"),
		"huge.kage":    kage("var Many [5000]vec4", "vec4(0)"),
	})
	for content, message := range map[string]string{
		"elements = [0, 1, 4]":                    "element 2 is 4, but the last vertex is 3",
		"elements = [0, 1, -1]":                   "no vertex",
		"elements = [0, 1]":                       "three for each triangle",
		"attributes.uv = [[0, 0]]":                "position has 4 vertices, but uv has 1",
		"attributes.colour = [[0, 0, 0, 0]]":      `did you mean "color"?`,
		"attributes.position = [[0, 0, 0]]":       "position[0] must be 2 finite numbers",
		"attributes.position = [[0, inf]]":        "finite",
		"uniforms.color = [1]":                    "must be 4, not 1",
		typed + "uniforms.Spots = [1, 2]":         "must be 12, not 2",
		typed + "uniforms.Count = [1.5]":          "whole numbers",
		typed + "uniforms.glow = [1]":             `did you mean "Glow"?`,
		typed + "uniforms.Glow = []":              "no numbers",
		"program = { _file = 'unclear' }":         "size of the uniform Many",
		"program = { _file = 'huge' }":            "more than 960 vectors",
		typed + "uniforms.Glow = ['very strong']": "number",
	} {
		shaders.Write("bad.resource", job(onRectangle, content))
		_, err := resource.Load[*render.Job](shaders.Reopen().Session, "bad")
		Fails(t, err, "bad.resource:", message)
	}
}

func TestEveryTypeOfUniformReachesTheProgram(t *testing.T) {
	p := NewProject(t, Files{
		"all.kage": kage("const N = 3\nvar (On bool; Count ivec2; Turn mat2; Spots [N-1]vec3; Unset vec4)\nfunc on() float { if On { return 1 }; return 0 }",
			"vec4(on(), float(Count.y-6)*Turn[1][0], Spots[1].x+Unset.x, 1)"),
		"a.resource": job(onRectangle, "program = { _file = 'all' }", "uniforms = { On = [1], Count = [0, 7], Turn = [0, 0, 1, 0], Spots = [0, 0, 0, 1, 0, 0] }"),
	})
	Equal(t, filled(t, Load[*render.Job](p, "a")).RGBAAt(5, 5), color.RGBA{255, 255, 255, 255})
}

func TestAJobThatAnAncestorBreaksIsLoggedOnceAndHarmless(t *testing.T) {
	p := NewProject(t, Files{"paint.kage": paintShader, "a.resource": job(onRectangle, withPaint, "uniforms = { Red = [1], Green = [1] }")}).Watched()
	a, text := Load[*render.Job](p, "a"), logged(t)
	p.Write("paint.kage", kage("var Red vec3\nvar Green float", "vec4(Red.x, Green, 0, 1)"))
	p.Await("the fault", func() bool { return a.Check() != nil })
	for range 2 {
		Equal(t, filled(t, a).RGBAAt(5, 5), green)
	}
	Equal(t, strings.Count(text.String(), "must be 3, not 1 path=a.resource"), 1)

	child := render.NewJob(render.NewBaseJob(render.Rectangle, 0))
	Check(t, child.SetElements([]int{1, 2, 3}))
	Check(t, child.SetParent(render.NewBaseJob(render.Triangle, 0)))
	Fails(t, child.Check(), "element 2 is 3")
	Equal(t, area(filled(t, child))+area(filled(t, &render.Job{})), 0)
	Equal(t, strings.Contains(text.String(), "needs positions and elements"), true)
}

func TestAUniformsCellIsTheJobsOwnAndOutlivesAReload(t *testing.T) {
	p := NewProject(t, Files{"paint.kage": paintShader, "a.resource": job(onRectangle, withPaint, "uniforms = { Red = [1], Green = [0] }")}).Watched()
	a := Load[*render.Job](p, "a")
	child := render.NewJob(a)
	own, err := render.Uniform[float64](child, "Red")
	Check(t, err)
	Equal(t, own.Get(), 1)
	own.Set(0)
	shared, err := render.Uniform[float64](a, "Green")
	Check(t, err)
	p.Edit("a.resource", "Green = [0]", "Green = [0.5]")
	p.Await("the new value", func() bool { return shared.Get() == 0.5 })
	shared.Set(1)
	Equal(t, [2]color.RGBA{filled(t, a).RGBAAt(5, 5), filled(t, child).RGBAAt(5, 5)}, [2]color.RGBA{yellow, green})
	_, err = render.Uniform[cells.Vec2](child, "Red")
	Fails(t, err, "must be 1, not 2")
}

func TestAJobSavesAndCopiesOnlyWhatIsItsOwn(t *testing.T) {
	p := NewProject(t, nil)
	a := render.NewJob(Load[*render.Job](p, "builtin/shapes/triangle"))
	Check(t, a.SetUniform("color", 1, 0, 0, 1))
	Check(t, resource.Duplicate(a).SetUniform("color", 0, 0, 0, 0))
	Check(t, p.SaveAs(a, "a.resource"))
	again := Load[*render.Job](p.Reopen(), "a")
	Equal(t, fmt.Sprint(again.Parent().Path(), again.Uniforms(), again.Elements()), "builtin/shapes/triangle.resourcemap[color:[1 0 0 1]] []")
}

func TestAReloadThatWouldCloseACycleChangesNothing(t *testing.T) {
	p := NewProject(t, Files{"a.resource": job("uniforms.color = [1, 0, 0, 1]"), "b.resource": job("parent = { _file = 'a' }")})
	a, b := Load[*render.Job](p, "a"), Load[*render.Job](p, "b")
	p.Write("a.resource", job("parent = { _file = 'b' }", "uniforms.color = [0, 1, 0, 1]"))
	Fails(t, p.Revert(a), "cannot inherit from itself")
	Equal(t, fmt.Sprint(b.Parent().Uniforms()), "map[color:[1 0 0 1]]")
}

func TestAUniformKeepsItsCellIfItGoesAndComesBack(t *testing.T) {
	j := render.NewJob(nil)
	cell, err := render.Uniform[float64](j, "Phase")
	Check(t, err)
	Check(t, j.SetUniforms(nil))
	Check(t, j.SetUniform("Phase", 1))
	cell.Set(2)
	Equal(t, j.Uniforms()["Phase"][0], 2)
	_, err = render.Uniform[float64](nil, "Phase")
	Fails(t, err, "there is no job")
}

func TestSmoothThingsThinnerThanAPixelFade(t *testing.T) {
	frame, _ := paint(t, func(c *render.Canvas) {
		c.Shape(render.Rectangle, cells.R(10, 10.5, 30, 0), cells.White, true)
		c.Line(cells.V(0, 50.5), cells.V(100, 50.5), 0.1, cells.White)
	})
	Equal(t, frame.RGBAAt(20, 10).A, 0)
	Equal(t, frame.RGBAAt(20, 50).A > 0 && frame.RGBAAt(20, 50).A < 100, true)
}
