package codec

import (
	"errors"
	"io"
	"math"
)

// WriteWAV writes the whole clip as 16-bit PCM, without its loop points.
func (c *Clip) WriteWAV(w io.Writer) error {
	frameSize := 2 * c.Channels
	size := int64(c.Frames) * int64(frameSize)
	if size > math.MaxUint32-36 {
		return errors.New("the sound is too long for a WAV file")
	}
	out := le.AppendUint32([]byte("RIFF"), uint32(36+size))
	out = le.AppendUint32(append(out, "WAVEfmt "...), 16)
	out = le.AppendUint16(le.AppendUint16(out, tagPCM), uint16(c.Channels))
	out = le.AppendUint32(le.AppendUint32(out, uint32(c.Rate)), uint32(c.Rate*frameSize))
	out = le.AppendUint16(le.AppendUint16(out, uint16(frameSize)), 16)
	out = le.AppendUint32(append(out, "data"...), uint32(size))

	cursor, samples := c.Cursor(false), make([]float32, 1<<14)
	for {
		n, err := cursor.Read(samples)
		if n == 0 || err != nil {
			return err
		}
		for _, sample := range samples[:n] {
			level := min(max(math.Round(float64(sample)*(1<<15)), math.MinInt16), math.MaxInt16)
			out = le.AppendUint16(out, uint16(int16(level)))
		}
		if _, err := w.Write(out); err != nil {
			return err
		}
		out = out[:0]
	}
}
