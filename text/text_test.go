package text_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"
	ebitentext "github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
)

func TestMain(m *testing.M) { gputest.Main(m) }

func corpusFont(t *testing.T, name string) string {
	data, err := os.ReadFile(Corpus(t, "fonts/"+name))
	Check(t, err)
	return string(data)
}

func batched(t *testing.T, content string, face *text.Face) *image.RGBA {
	return gputest.Frame(t, 600, 120, func(target *ebiten.Image) {
		var c render.Canvas
		c.Begin(target)
		c.Text(content, cells.V(5, 5), face, cells.White)
		c.End()
	})
}

func samePixelsAsEbitengine(t *testing.T, content string, face *text.Face) {
	t.Helper()
	want := gputest.Frame(t, 600, 120, func(target *ebiten.Image) {
		var options ebitentext.DrawOptions
		options.GeoM.Translate(5, 5)
		options.LineSpacing = face.LineHeight()
		ebitentext.Draw(target, content, face, &options)
	})
	if got := batched(t, content, face); !bytes.Equal(got.Pix, want.Pix) || gputest.Count(got, gputest.Inked) == 0 {
		t.Fatalf("%q differs from what text.Draw makes of it", content)
	}
}

func TestBatchedTextHasEbitenginesPixels(t *testing.T) {
	for _, size := range []float64{11, 16.5, 40} {
		for i := range 40 { // later lines are put together from letters that earlier ones taught
			samePixelsAsEbitengine(t, fmt.Sprintf("%d jolly Wörds\nfi %d", i*i*37, i*1009), text.Default().At(size))
		}
	}
}

func TestRealFontsOfEveryKindAreShaped(t *testing.T) {
	for name, content := range map[string]string{
		"Inter.var.ttf": "AVATAR -> office", "Cantarell-Regular.otf": "To Wave", "NotoSansHebrew.ttc": "שלום",
		"NotoNaskhArabic-Regular.ttf": "مرحبا بالعالم", "NotoSansDevanagari-Regular.ttf": "क्षत्रिय हिन्दी", "NotoSansThai-Regular.ttf": "สวัสดี",
	} {
		p := NewProject(t, Files{name: corpusFont(t, name)})
		samePixelsAsEbitengine(t, content, Load[text.Font](p, name).At(24))
	}
}

func TestAVariationIsSavedAndDrawsWithItsWeight(t *testing.T) {
	p := NewProject(t, Files{"fonts/Inter.ttf": corpusFont(t, "Inter.var.ttf")})
	file := Load[*text.FontFile](p, "fonts/Inter.ttf")
	Check(t, p.SaveAs(&text.FontVariation{Font: file, Variations: map[string]float64{"wght": 700}}, "fonts/bold.resource"))
	Equal(t, p.Read("fonts/bold.resource"), "_class = \"FontVariation\"\nbase = { _file = \"Inter.ttf\" }\nvariations = { wght = 700 }\n")

	bold := Load[*text.FontVariation](p.Reopen(), "fonts/bold.resource")
	ink := func(font text.Font) int { return gputest.Count(batched(t, "Title", font.At(40)), gputest.Inked) }
	regular, heavy := ink(file), ink(bold)
	bold.Variations["wght"] = 100
	if thin := ink(bold); thin >= regular || regular >= heavy {
		t.Fatalf("ink at weights 100, 400 and 700: %d, %d, %d", thin, regular, heavy)
	}
}

func TestLoadingAFontAndAskingForASizeAllocatesNothing(t *testing.T) {
	p := NewProject(t, Files{"go.ttf": string(goregular.TTF), "a.resource": "_class='FontVariation'\nbase={_file='go.ttf'}"}).Watched()
	held := Load[text.Font](p, "a.resource")
	small, large := held.At(10), held.At(20)
	Equal(t, testing.AllocsPerRun(10, func() {
		font, _ := resource.Load[text.Font](p.Session, "a.resource")
		if font.At(10) != small || font.At(20) != large {
			t.Fatal("a new face")
		}
	}), 0)
}

func TestBadFontsAreErrors(t *testing.T) {
	p := NewProject(t, Files{"cut.ttf": string(goregular.TTF[:300]), "a.resource": "_class='FontVariation'\nvariations={weight=1}"})
	_, err := resource.Load[text.Font](p.Session, "cut.ttf")
	Fails(t, err, "cut.ttf: not a usable font")
	_, err = resource.Load[text.Font](p.Session, "a.resource")
	Fails(t, err, "a.resource:2:1:", `such as "wght"`)
}

func TestAFontCutOffAnywhereIsRefused(t *testing.T) {
	const padding = 3
	for size := 0; size < len(goregular.TTF)-padding; size += 1 + size/20 {
		_, err := text.Parse(goregular.TTF[:size])
		Fails(t, err, "cut off")
	}
}

func TestTheGoFontsAreBuiltIn(t *testing.T) {
	p := NewProject(t, nil)
	ink := func(name string) int {
		return gputest.Count(batched(t, "Title", Load[text.Font](p, name).At(30)), gputest.Inked)
	}
	Equal(t, ink("builtin/fonts/bold") > ink("builtin/fonts/regular"), true)
}

func FuzzFont(f *testing.F) {
	dots, err := os.ReadFile("../examples/arena/assets/fonts/dots.ttf")
	Check(f, err)
	f.Add(dots)
	f.Fuzz(func(t *testing.T, data []byte) {
		font, err := resource.Load[text.Font](resource.OpenFS(fstest.MapFS{"a.ttf": {Data: data}}), "a")
		if err != nil {
			Fails(t, err, "a.ttf: ")
			return
		}
		var layout text.Layout
		layout.Set("A1", font.At(8), text.Left)
		runs, _ := layout.Runs(text.View{Scale: 1})
		outlines, _ := layout.Runs(text.View{Scale: 1, Outline: 1})
		Equal(t, len(runs)+len(outlines) < 20000, true)
	})
}
