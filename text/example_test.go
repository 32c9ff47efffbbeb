package text_test

import (
	"fmt"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleFontVariation() {
	folder, err := os.MkdirTemp("", "assets")
	check(err)
	defer func() { check(os.RemoveAll(folder)) }()
	check(os.CopyFS(folder, os.DirFS("../examples/arena/assets/fonts")))
	s, err := resource.Open(folder)
	check(err)

	file, err := resource.Load[*text.FontFile](s, "dots.ttf")
	check(err)
	check(s.SaveAs(&text.FontVariation{Font: file, Variations: map[string]float64{"wght": 700}}, "bold.resource"))

	title := func(canvas *render.Canvas) { // a canvas's draw function
		bold, err := resource.Load[*text.FontVariation](s, "bold.resource")
		check(err)
		canvas.Text("Title", cells.V(10, 10), bold.At(20), cells.White)
		fmt.Println(bold.Font.Path(), bold.Variations)
	}

	var canvas render.Canvas
	canvas.Begin(ebiten.NewImage(100, 40))
	title(&canvas)
	canvas.End()
	check(s.Close())
	// Output: dots.ttf map[wght:700]
}
