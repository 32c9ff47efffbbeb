// Package gputest lets tests draw and read pixels.
package gputest

import (
	"image"
	"image/color"
	"log"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

var headless = runtime.GOOS == "linux" && os.Getenv("DISPLAY") == ""

// frames is signalled once a frame.
var frames = make(chan struct{})

type loop struct {
	start sync.Once
	tests func()
	done  atomic.Bool
}

func (l *loop) Update() error {
	l.start.Do(func() { go l.tests() })
	select {
	case frames <- struct{}{}:
	case <-time.After(5 * time.Millisecond): // an idle loop should leave the processor to the tests
	}
	if l.done.Load() {
		return ebiten.Termination
	}
	return nil
}

func (*loop) Draw(*ebiten.Image)         {}
func (*loop) Layout(int, int) (int, int) { return 64, 64 }

// Main is a TestMain that runs the tests beside a game loop, so that pixels can be read.
func Main(m *testing.M) {
	_, _ = os.Setenv("PULSE_SERVER", ""), os.Setenv("ALSA_CONFIG_PATH", os.DevNull) // on Linux, tests make no noise
	if headless {
		os.Exit(m.Run())
	}
	code, l := 0, &loop{}
	l.tests = func() {
		code = m.Run()
		l.done.Store(true)
	}
	ebiten.SetWindowSize(64, 64)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetVsyncEnabled(false)
	if err := ebiten.RunGameWithOptions(l, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

// InFrame runs work, and then lets Ebitengine end a frame, which is when it frees images.
func InFrame(work func()) {
	work()
	<-frames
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
