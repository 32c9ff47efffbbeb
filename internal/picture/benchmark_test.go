package picture_test

import (
	"math/rand/v2"
	"testing"
)

// patches returns short runs of random values below limit, each of unit bytes.
func patches(count, unit, limit int) []byte {
	random, data := rand.New(rand.NewPCG(1, 2)), make([]byte, count*unit)
	for i := range data {
		if i/unit%8 == 0 {
			data[i] = byte(random.IntN(limit))
		} else {
			data[i] = data[i-unit]
		}
	}
	return data
}

// benchmark reports the rate in bytes of finished frames.
func benchmark(b *testing.B, data []byte) {
	got := decode(b, data)
	size := got.Frames[0].Pixels.Bounds().Size()
	b.SetBytes(int64(4 * size.X * size.Y * len(got.Frames)))
	b.ReportAllocs()
	for b.Loop() {
		decode(b, data)
	}
}

func BenchmarkQOI(b *testing.B) {
	var operations []byte
	for _, v := range patches(2048*2048/8, 1, 256) {
		operations = append(operations, 0xff, v, ^v, v/2, 255, 0x40|v&63, 0x80|v&63, v, v&63, 0xc3)
	}
	benchmark(b, qoiFile(2048, 2048, operations...))
}

func BenchmarkGIF(b *testing.B) {
	var blocks [][]byte
	for i := range 32 {
		blocks = append(blocks, gifControl(4, byte(i%4)), gifImage(0, 0, 512, 512, 0, patches(512*512, 1, 8)))
	}
	benchmark(b, gifFile(512, 512, blocks...))
}

// BenchmarkAseprite has two normal layers and one that multiplies, all translucent.
func BenchmarkAseprite(b *testing.B) {
	packed := deflated(patches(512*512, 4, 256))
	cel := func(layer int) []byte { return celSpec{layer: layer}.chunk(2, 512, 512, packed) }
	frames := [][]byte{frame(0, plainLayer, plainLayer, layerSpec{mode: 1}.chunk(), cel(0), cel(1), cel(2))}
	for range 15 {
		frames = append(frames, frame(0, celSpec{}.link(0), cel(1), cel(2)))
	}
	benchmark(b, spriteHeader{width: 512, height: 512}.file(frames...))
}
