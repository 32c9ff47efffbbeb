package render_test

import (
	"image/color"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/scene/render"
)

func TestMain(m *testing.M) { gputest.Main(m) }

const redShader = "\ufeff//kage:unit pixels\r\npackage main\r\nfunc Fragment() vec4 {\r\n\treturn vec4(1, 0, 0, 1)\r\n}\r\n"

func TestAShaderIsCompiledOnceAndReloads(t *testing.T) {
	p := NewProject(t, Files{"red.kage": redShader}).Watched()
	shader := Load[*render.Shader](p, "red")
	drawn := func() color.RGBA {
		return gputest.Frame(t, 2, 2, func(target *ebiten.Image) { target.DrawRectShader(2, 2, shader.Compiled(), nil) }).RGBAAt(0, 0)
	}
	Equal(t, Load[*render.Shader](p, "red.kage").Compiled(), shader.Compiled())

	p.Edit("red.kage", "vec4(1", "vec4(oops")
	p.Await("the error", func() bool { return p.Problems() != nil })
	Fails(t, p.Problems()[0], "red.kage:4:", "oops")
	Equal(t, drawn(), color.RGBA{255, 0, 0, 255})

	p.Write("red.kage", strings.Replace(redShader, "1, 0, 0", "0, 1, 0", 1))
	p.Await("the mend", func() bool { return p.Problems() == nil })
	Equal(t, drawn(), color.RGBA{0, 255, 0, 255})
}
