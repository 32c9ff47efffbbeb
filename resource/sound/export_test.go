package sound

import (
	"testing"

	"github.com/tendon-engine/tendon/resource/sound/internal/mixer"
)

// Capture sends every play to a new mixer, not to the device, until the test ends.
func Capture(t testing.TB) *mixer.Mixer {
	m, device := &mixer.Mixer{Offline: true}, output
	output = func() *mixer.Mixer { return m }
	t.Cleanup(func() {
		m.Close()
		output = device
	})
	return m
}
