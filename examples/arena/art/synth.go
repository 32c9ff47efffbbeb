package main

import (
	"encoding/binary"
	"math"
)

const sampleRate = 22050

// A track holds mono samples, where full scale is ±1.
type track []float64

func newTrack(seconds float64) track { return make(track, int(math.Round(seconds*sampleRate))) }

// A timbre lists the strength of each harmonic, from the first.
type timbre []float64

var (
	pure   = timbre{1}
	glassy = timbre{1, 0.25, 0.08, 0.05}
	hollow = timbre{1, 0, 0.3, 0, 0.14, 0, 0.06}
	buzzy  = timbre{1, 0.5, 0.3, 0.2, 0.12, 0.07, 0.04}
)

// A note starts and ends in silence. Its times are in seconds.
type note struct {
	at, length float64
	attack     float64 // at least 3 ms
	from, to   float64 // the pitch in Hz, or the brightness of noise; to may be left out
	timbre     timbre  // nil for noise
	level      float64
}

// hertz returns the pitch of a MIDI key.
func hertz(key int) float64 { return 440 * math.Exp2(float64(key-69)/12) }

// add mixes notes in. One that runs past the end goes on at the start, so a track loops without a seam.
func (t track) add(notes ...note) track {
	for _, n := range notes {
		if n.to == 0 {
			n.to = n.from
		}
		next := n.timbre.oscillator()
		if n.timbre == nil {
			next = noise()
		}
		start, count := int(n.at*sampleRate), int(n.length*sampleRate)
		for i := range count {
			progress := float64(i) / float64(count)
			rise := min(float64(i)/sampleRate/max(n.attack, 0.003), 1)
			envelope := rise * rise * (3 - 2*rise) * (1 - progress) * (1 - progress)
			t[(start+i)%len(t)] += n.level * envelope * next(n.from*math.Pow(n.to/n.from, progress))
		}
	}
	return t
}

// oscillator returns the next sample at a pitch. Harmonics fade out before they would alias.
func (t timbre) oscillator() func(pitch float64) float64 {
	phase := 0.0
	return func(pitch float64) (sample float64) {
		for i, strength := range t {
			harmonic := float64(i + 1)
			sample += strength * max(1-harmonic*pitch/(sampleRate/2), 0) * math.Sin(harmonic*phase)
		}
		phase += 2 * math.Pi * pitch / sampleRate
		return sample
	}
}

// noise returns the next sample of the same hiss each time, with what is above a frequency softened.
func noise() func(brightness float64) float64 {
	state, once, twice := uint32(1), 0.0, 0.0
	return func(brightness float64) float64 {
		state = state*1664525 + 1013904223
		follow := 1 - math.Exp(-2*math.Pi*brightness/sampleRate)
		once += follow * (float64(int32(state))/(1<<31) - once)
		twice += follow * (once - twice)
		return twice / math.Sqrt(follow)
	}
}

// wav returns the track as a 16-bit file whose loudest sample is at peak.
func (t track) wav(peak float64) []byte {
	loudest := 0.0
	for _, sample := range t {
		loudest = max(loudest, math.Abs(sample))
	}
	const pcm, mono, sampleSize = 1, 1, 2
	le, size := binary.LittleEndian, uint32(sampleSize*len(t))
	file := le.AppendUint32([]byte("RIFF"), 36+size)
	file = le.AppendUint32(append(file, "WAVEfmt "...), 16)
	file = le.AppendUint16(le.AppendUint16(file, pcm), mono)
	file = le.AppendUint32(le.AppendUint32(file, sampleRate), sampleRate*sampleSize)
	file = le.AppendUint16(le.AppendUint16(file, sampleSize), 8*sampleSize)
	file = le.AppendUint32(append(file, "data"...), size)
	for _, sample := range t {
		file = le.AppendUint16(file, uint16(int16(math.Round(sample/loudest*peak*math.MaxInt16))))
	}
	return file
}
