package engine_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

func startWith(t *testing.T, node string) (*Project, *engine.Engine) {
	p := NewProject(t, Files{
		"game.resource": "_class='Game'\nsize=[200,100]\nbackground='#0000ff'\nmain_scene={_file='main.scene'}",
		"main.scene":    "_class='Scene'\nnode=[{_name='A'," + node + "}]",
	}).Watched()
	e, err := engine.New(p.Session, 1)
	Check(t, err)
	return p, e
}

func TestTheGameIsScaledToFitBetweenBars(t *testing.T) {
	_, e := startWith(t, "_class='Shape',size=[20,20],color='#ff0000'")
	frame := gputest.Frame(t, 600, 400, e.Draw)
	red := color.RGBA{255, 0, 0, 255}
	Equal(t, gputest.Count(frame, gputest.Is(red)), 30*30) // the rest of the shape is outside the game
	Equal(t, [2]color.RGBA{frame.RGBAAt(0, 49), frame.RGBAAt(0, 50)}, [2]color.RGBA{{A: 255}, red})
	Equal(t, gputest.Count(frame, gputest.Is(color.RGBA{A: 255})), 600*100)
	Equal(t, gputest.Count(gputest.Frame(t, 900, 1, e.Draw), gputest.Inked), 900)
	Equal(t, image.Pt(e.Layout(600, 400)), image.Pt(200, 100))

	screen := ebiten.NewImage(600, 400)
	e.Draw(screen)
	if found := Allocators(func() { e.Draw(screen) }); len(found) > 0 {
		t.Fatalf("allocations: %v", found)
	}
}

func TestTextIsSharpOnADenseScreen(t *testing.T) {
	_, dense := startWith(t, "_class='Label',text='S',font_size=16,position=[10,10]")
	_, large := startWith(t, "_class='Label',text='S',font_size=48,position=[10,10]")
	grey := func(c color.RGBA) bool { return c.R > 0 && c.R < 255 }
	want := gputest.Count(gputest.Frame(t, 200, 100, large.Draw), grey)
	Equal(t, want > 0, true)
	Equal(t, gputest.Count(gputest.Frame(t, 600, 300, dense.Draw), grey), want)
}

func TestTheBannerWrapsALongError(t *testing.T) {
	p, e := startWith(t, "_class='Node'")
	p.Edit("main.scene", "'Node'", "'"+strings.Repeat("W", 30)+"'")
	p.Await("the error", func() bool { return len(p.Problems()) > 0 })
	frame := gputest.Frame(t, 400, 200, e.Draw)
	letters := func(part image.Rectangle) int {
		return gputest.Count(frame.SubImage(part).(*image.RGBA), func(c color.RGBA) bool { return c.G > 128 })
	}
	Equal(t, letters(image.Rect(0, 60, 400, 200)) > 0, true)
	Equal(t, letters(image.Rect(386, 0, 400, 200)), 0)
}
