package picture_test

import (
	"encoding/binary"
	"image"
	"testing"

	"github.com/tendon-engine/tendon/internal/picture"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

// keepsItsPromises checks what holds for the result of any input.
func keepsItsPromises(t *testing.T, data []byte) {
	got, err := picture.Decode(data)
	if Equal(t, got == nil, err != nil); err != nil {
		return
	}
	bounds := got.Frames[0].Pixels.Bounds()
	Equal(t, bounds.Min, image.Point{})
	Equal(t, bounds.Empty() || bounds.Dx()*bounds.Dy() > picture.MaxPixels, false)
	for _, frame := range got.Frames {
		Equal(t, frame.Pixels.Bounds(), bounds)
	}
	for _, animation := range got.Animations {
		Equal(t, len(animation.Frames) > 0 && animation.Loops >= 0, true)
		for _, index := range animation.Frames {
			Equal(t, index >= 0 && index < len(got.Frames), true)
		}
	}
	for _, slice := range got.Slices {
		for _, key := range slice.Keys {
			Equal(t, key.Frame >= 0 && key.Frame < len(got.Frames), true)
		}
	}
}

// withSmallCanvas keeps the 16-bit width and height at an offset below 256, or
// the fuzzer would spend its time on clearing memory.
func withSmallCanvas(data []byte, offset int) []byte {
	if len(data) < offset+4 {
		return data
	}
	data = append([]byte(nil), data...)
	data[offset+1], data[offset+3] = 0, 0
	return data
}

func FuzzQOI(f *testing.F) {
	f.Add(sampleQOI())
	f.Fuzz(keepsItsPromises)
}

func FuzzGIF(f *testing.F) {
	f.Add(sampleGIF())
	f.Fuzz(func(t *testing.T, data []byte) { keepsItsPromises(t, withSmallCanvas(data, 6)) })
}

func FuzzAseprite(f *testing.F) {
	for _, data := range sampleSprites() {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { keepsItsPromises(t, withSmallCanvas(data, 8)) })
}

func FuzzEXIF(f *testing.F) {
	f.Add(exifBlock(binary.BigEndian, 6))
	f.Add(exifBlock(binary.LittleEndian, 3))
	f.Fuzz(func(t *testing.T, tiff []byte) {
		size := decode(t, jpegFile(t, tiff[:min(len(tiff), 60000)])).Frames[0].Pixels.Bounds().Size()
		Equal(t, size == image.Pt(48, 32) || size == image.Pt(32, 48), true)
	})
}
