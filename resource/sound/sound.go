// Package sound loads sounds as resources and plays them. Importing it makes
// .wav, .ogg and .mp3 files load.
//
// Loading needs no device. The first play opens one in the background; where
// there is none, everything works as usual, in silence.
package sound

import (
	"errors"
	"io"
	"time"

	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/sound/internal/codec"
)

// A Sound is mono or stereo samples that any number of plays share. One of up
// to ten seconds is decoded when it loads, and a longer one as it plays.
// The zero Sound is empty: it has no rate, channels or length.
type Sound struct {
	resource.Base
	clip *codec.Clip
}

func init() {
	resource.Define("Sound", func() *Sound { return &Sound{} })
	resource.DefineReader(read, ".wav", ".ogg", ".mp3")
}

func read(source *resource.Source) (*Sound, error) {
	clip, err := codec.Read(source.Data)
	if err != nil {
		return nil, err
	}
	s := resource.New[*Sound]()
	s.clip = clip
	return s, nil
}

// Rate returns the samples a second of each channel.
func (s *Sound) Rate() int {
	if s.clip == nil {
		return 0
	}
	return s.clip.Rate
}

// Channels returns 1 or 2. A file with more is mixed down to 2.
func (s *Sound) Channels() int {
	if s.clip == nil {
		return 0
	}
	return s.clip.Channels
}

// Duration returns how long one play lasts at pitch 1.
func (s *Sound) Duration() time.Duration {
	if s.clip == nil {
		return 0
	}
	return s.clip.Duration()
}

// WriteWAV writes all samples, at the sound's own rate, as a plain 16-bit PCM WAV file.
func (s *Sound) WriteWAV(w io.Writer) error {
	if s.clip == nil {
		return errors.New("the sound is empty")
	}
	return s.clip.WriteWAV(w)
}
