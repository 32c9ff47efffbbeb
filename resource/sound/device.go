package sound

import (
	"cmp"
	"fmt"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/tendon-engine/tendon/resource/sound/internal/mixer"
)

// output returns the one mixer of the process, since oto opens a device only once.
var output = sync.OnceValue(func() *mixer.Mixer {
	m := &mixer.Mixer{}
	go func() {
		err := feedDevice(m)
		m.Close()
		slog.Info("there is no sound device, so the game plays on in silence", "reason", err)
	}()
	return m
})

// feedDevice returns only when there is no device, or it fails.
func feedDevice(m *mixer.Mixer) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // from a browser, or a system library that lacks a function
			err = fmt.Errorf("%v", cause)
		}
	}()
	deviceBlocks := 6
	if runtime.GOOS == "js" { // the mixer shares the game's only thread
		deviceBlocks = 12
	}
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: mixer.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE,
		BufferSize: time.Duration(deviceBlocks) * mixer.BlockFrames * time.Second / mixer.Rate,
	})
	if err != nil {
		return err
	}
	<-ready // in a browser, at the first click or key
	if err := device.Err(); err != nil {
		return err
	}
	const grace = time.Second / 2
	m.DropOverdue(time.Now().Add(-grace))
	player := device.NewPlayer(m)
	player.SetBufferSize((deviceBlocks + 2) * mixer.BlockBytes) // a driver may ask for its whole buffer at once
	player.Play()
	for err == nil { // which also keeps the player from being collected
		time.Sleep(time.Second)
		err = cmp.Or(device.Err(), player.Err())
	}
	return err
}
