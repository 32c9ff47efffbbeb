package picture_test

import (
	"image"
	"image/color"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/tendon-engine/tendon/internal/picture"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

// inks names the colours that tests draw with.
var inks = map[rune]color.NRGBA{
	'.': {},
	'r': {255, 0, 0, 255},
	'g': {0, 255, 0, 255},
	'b': {0, 0, 255, 255},
	'w': {255, 255, 255, 255},
	'k': {0, 0, 0, 255},
}

// art draws rows of inks that are separated by slashes.
func art(text string) *image.NRGBA {
	rows := strings.Split(text, "/")
	pixels := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, ink := range row {
			pixels.SetNRGBA(x, y, inks[ink])
		}
	}
	return pixels
}

func decode(t testing.TB, data []byte) *picture.Picture {
	t.Helper()
	got, err := picture.Decode(data)
	Check(t, err)
	return got
}

func failure(data []byte) error {
	_, err := picture.Decode(data)
	return err
}

// refused ends the test unless a file fails without much being allocated.
func refused(t *testing.T, data []byte, parts ...string) {
	t.Helper()
	var err error
	allocated := allocatedBy(func() { err = failure(data) })
	Fails(t, err, parts...)
	if allocated > uint64(1<<20+100*len(data)) {
		t.Fatalf("refusing %d bytes allocated %d", len(data), allocated)
	}
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func colorAt(pixels image.Image, x, y int) color.NRGBA {
	return color.NRGBAModel.Convert(pixels.At(x, y)).(color.NRGBA)
}

// samePixels takes all colours whose alpha is zero as equal.
func samePixels(t testing.TB, got, want image.Image) {
	t.Helper()
	Equal(t, got.Bounds(), want.Bounds())
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			if a, b := colorAt(got, x, y), colorAt(want, x, y); a != b && a.A|b.A != 0 {
				t.Fatalf("got %v at (%d,%d), want %v", a, x, y, b)
			}
		}
	}
}

// shows ends the test unless a file has exactly these frames.
func shows(t *testing.T, data []byte, frames ...string) *picture.Picture {
	t.Helper()
	got := decode(t, data)
	Equal(t, len(got.Frames), len(frames))
	for i, frame := range frames {
		samePixels(t, got.Frames[i].Pixels, art(frame))
	}
	return got
}

func deepEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got\n%+v\nwant\n%+v", got, want)
	}
}
