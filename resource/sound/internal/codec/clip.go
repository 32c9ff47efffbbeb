// Package codec reads WAV, Ogg Vorbis and MP3 files into clips.
//
// A frame is one sample for each channel. Samples are interleaved, and full scale is ±1.
package codec

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"time"
)

// The limits on a file, checked before it is decoded.
const (
	maxRate     = 768_000
	maxChannels = 32
	maxFrames   = math.MaxInt32
)

// A clip within both of these is decoded when it is read.
const (
	maxDecodedSeconds = 10
	maxDecodedFrames  = 1 << 20
)

var le = binary.LittleEndian

// A Clip is mono or stereo sound. It never changes, so goroutines may share it.
type Clip struct {
	Rate, Channels, Frames int
	// A loop plays up to the frame before LoopEnd and goes on from LoopStart.
	LoopStart, LoopEnd int

	samples []float32                        // nil if the clip is streamed
	open    func(frame int) (decoder, error) // nil unless it is
}

// A decoder returns the next frames, which last until its next call. It may
// panic on a damaged file, and may go on past the end of its clip.
type decoder func() ([]float32, error)

// Read picks a format by the first bytes of a file. The clip may keep data.
func Read(data []byte) (*Clip, error) {
	clip, err := parse(data)
	if err != nil {
		return nil, err
	}
	if clip.Frames <= min(maxDecodedSeconds*clip.Rate, maxDecodedFrames) {
		return clip.decode(0, clip.Frames)
	}
	if _, err := clip.decode(0, 1); err != nil { // a decoder's complaints about the headers
		return nil, err
	}
	return clip, nil
}

var otherFormats = []struct {
	at          int
	magic, name string
}{
	{0, "fLaC", "FLAC"},
	{0, "FORM", "AIFF"},
	{0, "RIFX", "big-endian WAV (RIFX)"},
	{0, "RF64", "64-bit WAV (RF64)"},
	{0, "MThd", "MIDI"},
	{4, "ftyp", "MP4 (AAC)"},
}

func parse(data []byte) (*Clip, error) {
	data, err := skipID3(data)
	if err != nil {
		return nil, err
	}
	switch {
	case has(data, 0, "RIFF"):
		return parseWAV(data)
	case has(data, 0, "OggS"):
		return parseVorbis(data)
	}
	for _, format := range otherFormats {
		if has(data, format.at, format.magic) {
			return nil, unsupported(format.name)
		}
	}
	if data = bytes.TrimLeft(data, "\x00"); hasSync(data) {
		return parseMP3(data)
	}
	return nil, errors.New("the file is not WAV, Ogg Vorbis or MP3, or is cut off")
}

// newClip returns a clip that loops as a whole and has no samples yet.
func newClip(rate, channels, frames int64) (*Clip, error) {
	switch {
	case rate < 1 || rate > maxRate:
		return nil, fmt.Errorf("the sample rate is %d Hz; it must be from 1 to %d", rate, maxRate)
	case channels < 1 || channels > maxChannels:
		return nil, fmt.Errorf("the file has %d channels; it must have from 1 to %d", channels, maxChannels)
	case frames < 1:
		return nil, errors.New("the file holds no samples, or is still being written")
	case frames > maxFrames:
		return nil, fmt.Errorf("the file has %d samples a channel; the limit is %d", frames, maxFrames)
	}
	return &Clip{Rate: int(rate), Channels: int(min(channels, 2)), Frames: int(frames), LoopEnd: int(frames)}, nil
}

// setLoop ignores a loop that holds none of the clip.
func (c *Clip) setLoop(start, end int64) {
	if end = min(end, int64(c.Frames)); 0 <= start && start < end {
		c.LoopStart, c.LoopEnd = int(start), int(end)
	}
}

// Duration returns how long one play lasts.
func (c *Clip) Duration() time.Duration {
	return time.Duration(c.Frames) * time.Second / time.Duration(c.Rate)
}

// Streamed reports whether reading the clip decodes, and so takes time and allocates.
func (c *Clip) Streamed() bool { return c.open != nil }

// decode returns the frames from start up to end as a clip that is not streamed.
func (c *Clip) decode(start, end int) (*Clip, error) {
	part := *c
	part.Frames, part.LoopStart, part.LoopEnd = end-start, c.LoopStart-start, min(c.LoopEnd, end)-start
	part.samples, part.open = make([]float32, part.Frames*c.Channels), nil
	cursor := Cursor{clip: c, frame: start}
	if _, err := cursor.Read(part.samples); err != nil {
		return nil, err
	}
	return &part, nil
}

// skipping drops a decoder's first samples.
func skipping(samples int, next decoder) decoder {
	return func() ([]float32, error) {
		decoded, err := next()
		dropped := min(samples, len(decoded))
		samples -= dropped
		return decoded[dropped:], err
	}
}

// tame keeps what a file says from poisoning a mix.
func tame(sample float32) float32 {
	const loudest = 16
	if math.IsNaN(float64(sample)) {
		return 0
	}
	return min(max(sample, -loudest), loudest)
}

func has(data []byte, at int, magic string) bool {
	return len(data) >= at+len(magic) && string(data[at:at+len(magic)]) == magic
}

func unsupported(coding string) error {
	return fmt.Errorf("%s is not supported; save the sound as PCM WAV, Ogg Vorbis or MP3", coding)
}

func cutOff(format string, args ...any) error {
	return fmt.Errorf("the file is cut off: "+format, args...)
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("the file is damaged: "+format, args...)
}
