// Package gputest lets tests draw and read pixels.
package gputest

import (
	"image"
	"image/color"
	"log"
	"os"
	"runtime"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

var headless = runtime.GOOS == "linux" && os.Getenv("DISPLAY") == ""

type runner struct {
	m    *testing.M
	code int
}

func (r *runner) Update() error {
	r.code = r.m.Run()
	return ebiten.Termination
}

func (*runner) Draw(*ebiten.Image)         {}
func (*runner) Layout(int, int) (int, int) { return 64, 64 }

// Main is a TestMain that runs the tests inside a game loop, where pixels can be read.
func Main(m *testing.M) {
	if headless {
		os.Exit(m.Run())
	}
	r := &runner{m: m}
	ebiten.SetWindowSize(64, 64)
	if err := ebiten.RunGameWithOptions(r, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		log.Fatal(err)
	}
	os.Exit(r.code)
}

// Need skips a test where there is no display.
func Need(t testing.TB) {
	t.Helper()
	if headless {
		t.Skip("there is no display; make test provides one")
	}
}

// Frame returns what draw puts on a clear image.
func Frame(t testing.TB, width, height int, draw func(*ebiten.Image)) *image.RGBA {
	t.Helper()
	Need(t)
	target := ebiten.NewImage(width, height)
	defer target.Deallocate()
	draw(target)
	pixels := image.NewRGBA(target.Bounds())
	target.ReadPixels(pixels.Pix)
	return pixels
}

// Count returns how many pixels of a frame pass a test.
func Count(frame *image.RGBA, wanted func(color.RGBA) bool) (count int) {
	for y := frame.Rect.Min.Y; y < frame.Rect.Max.Y; y++ {
		for x := frame.Rect.Min.X; x < frame.Rect.Max.X; x++ {
			if wanted(frame.RGBAAt(x, y)) {
				count++
			}
		}
	}
	return count
}

// Is returns a test for exactly one colour.
func Is(wanted color.RGBA) func(color.RGBA) bool {
	return func(c color.RGBA) bool { return c == wanted }
}

// Inked is the test for a pixel that is at least half covered.
func Inked(c color.RGBA) bool { return c.A >= 128 }
