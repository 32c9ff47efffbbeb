// Package soundtest makes and measures sound for tests.
package soundtest

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
)

var le = binary.LittleEndian

// Chunk returns a RIFF chunk with its padding.
func Chunk(name string, body []byte) []byte {
	return slices.Concat(le.AppendUint32([]byte(name), uint32(len(body))), body, make([]byte, len(body)%2))
}

// RIFF returns a WAV file of chunks.
func RIFF(chunks ...[]byte) []byte {
	return Chunk("RIFF", append([]byte("WAVE"), slices.Concat(chunks...)...))
}

// Bytes returns numbers of a fixed size, or slices of them, in little-endian order.
func Bytes(values ...any) (all []byte) {
	for _, value := range values {
		var err error
		if all, err = binary.Append(all, le, value); err != nil {
			panic(err)
		}
	}
	return all
}

// Format returns a "fmt " chunk.
func Format(tag, channels, rate, bits int, extension ...any) []byte {
	frameSize := channels * bits / 8
	head := Bytes(uint16(tag), uint16(channels), uint32(rate), uint32(rate*frameSize), uint16(frameSize), uint16(bits))
	return Chunk("fmt ", append(head, Bytes(extension...)...))
}

// Loop returns a "smpl" chunk that loops from the frame first to the frame last.
func Loop(first, last uint32) []byte {
	return Chunk("smpl", Bytes([15]uint32{7: 1, 11: first, 12: last}))
}

// WAV returns a file of mono float samples, and any more chunks.
func WAV(rate int, samples []float32, more ...[]byte) []byte {
	return RIFF(Format(3, 1, rate, 32), Chunk("data", Bytes(samples)), slices.Concat(more...))
}

// Sine returns a tone at half of full scale.
func Sine(hertz float64, rate, frames int) []float32 {
	samples := make([]float32, frames)
	for i := range samples {
		samples[i] = float32(0.5 * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return samples
}

// Channel returns one channel of interleaved samples.
func Channel(samples []float32, channel, of int) (one []float32) {
	for i := channel; i < len(samples); i += of {
		one = append(one, samples[i])
	}
	return one
}

// Tone returns the amplitude of the steady tone at a pitch, and the largest
// distance of a sample from that tone. A wrong pitch, a gap or a click makes that large.
func Tone(samples []float32, hertz float64, rate int) (amplitude, stray float64) {
	step := 2 * math.Pi * hertz / float64(rate)
	var ss, cc, sc, xs, xc float64
	for i, x := range samples {
		s, c := math.Sincos(step * float64(i))
		ss, cc, sc, xs, xc = ss+s*s, cc+c*c, sc+s*c, xs+float64(x)*s, xc+float64(x)*c
	}
	a, b := (xs*cc-xc*sc)/(ss*cc-sc*sc), (xc*ss-xs*sc)/(ss*cc-sc*sc)
	for i, x := range samples {
		s, c := math.Sincos(step * float64(i))
		stray = max(stray, math.Abs(float64(x)-a*s-b*c))
	}
	return math.Hypot(a, b), stray
}

// IsTone ends the test unless every sample is within tolerance of a steady tone at half of full scale.
func IsTone(t testing.TB, samples []float32, hertz float64, rate int, tolerance float64) {
	t.Helper()
	if amplitude, stray := Tone(samples, hertz, rate); !(math.Abs(amplitude-0.5) <= tolerance && stray <= tolerance) {
		t.Fatalf("at %v Hz got the amplitude %.5f and a sample %.5f away; want 0.5 and 0, within %v", hertz, amplitude, stray, tolerance)
	}
}

// Near ends the test unless got is within tolerance of want.
func Near(t testing.TB, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("got %v, want %v within %v", got, want, tolerance)
	}
}
