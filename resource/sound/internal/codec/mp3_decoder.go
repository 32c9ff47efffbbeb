package codec

import (
	"io"

	"github.com/hajimehoshi/go-mp3"
)

func openMP3(frames []mp3Frame, channels int) (decoder, error) {
	source, err := mp3.NewDecoder(&mp3Feed{frames: frames})
	if err != nil {
		return nil, err
	}
	const pairSize = 4 // the decoder always writes 16-bit stereo
	count := frames[0].samples()
	pairs, samples := make([]byte, count*pairSize), make([]float32, count*channels)
	return func() ([]float32, error) {
		if _, err := io.ReadFull(source, pairs); err != nil {
			return nil, err
		}
		stride := pairSize / channels
		for i := range samples {
			samples[i] = float32(int16(le.Uint16(pairs[i*stride:]))) / (1 << 15)
		}
		return samples, nil
	}, nil
}

// An mp3Feed reads as a file's frames, changed where go-mp3 would get them wrong.
type mp3Feed struct {
	frames    []mp3Frame
	reservoir []byte // the end of the main data so far
	current   mp3Frame
	read      int
}

func (f *mp3Feed) Read(out []byte) (int, error) {
	if f.read == len(f.current) {
		if len(f.frames) == 0 {
			return 0, io.EOF
		}
		f.advance()
	}
	n := copy(out, f.current[f.read:])
	f.read += n
	return n, nil
}

func (f *mp3Feed) advance() {
	const maxBorrowed = 511
	frame := f.frames[0]
	f.frames, f.current, f.read = f.frames[1:], append(f.current[:0], frame...), 0
	if frame.borrowed() > len(f.reservoir) { // the file was cut out of a longer one
		side := f.current[frame.sideAt():frame.mainAt()]
		side[1] &= byte(frame.byVersion(0x80, 0))
		clear(side[2:]) // silence, which still passes the reservoir on
	}
	kept := f.reservoir[max(len(f.reservoir)-maxBorrowed, 0):]
	f.reservoir = append(append(f.reservoir[:0], kept...), frame[frame.mainAt():]...)
	if frame.version() == mpeg2 && (144*frame.bitrate()/frame.rate()+frame.padding())/2 != frame.size() {
		f.enlarge()
	}
}

// enlarge is for the padded MPEG 2 frames whose last byte go-mp3 drops, which
// garbles the frames that borrow from them. It makes the frame an unpadded one
// of the highest bitrate, with the bytes that the next one borrows at its end.
// A frame that has that bitrate already still loses one byte of its own.
func (f *mp3Feed) enlarge() {
	const highestBitrate, rateBits = 14 << 4, 3 << 2
	f.current[2] = highestBitrate | f.current[2]&rateBits
	size := f.current.size()
	f.current = append(f.current, make([]byte, size)...)[:size]
	if len(f.frames) > 0 {
		lent := min(f.frames[0].borrowed(), len(f.reservoir))
		copy(f.current[size-lent:], f.reservoir[len(f.reservoir)-lent:])
	}
}
