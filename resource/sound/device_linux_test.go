package sound_test

import (
	"encoding/binary"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource/sound"
	"github.com/tendon-engine/tendon/resource/sound/internal/mixer"
	"github.com/tendon-engine/tendon/resource/sound/internal/soundtest"
)

// inOwnProcess runs the test again where PulseAudio is off and ALSA has only a given
// configuration, and reports whether this is that process. A process opens a device once.
func inOwnProcess(t *testing.T, alsaConfig string) bool {
	const mark = "TENDON_TEST_OWN_PROCESS"
	if os.Getenv(mark) != "" {
		return true
	}
	config := NewProject(t, Files{"alsa.conf": alsaConfig}).Path("alsa.conf")
	command := exec.Command(os.Args[0], "-test.v", "-test.timeout=1m", "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), mark+"=1", "PULSE_SERVER=", "ALSA_CONFIG_PATH="+config)
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if strings.Contains(string(out), "--- SKIP") {
		t.Skipf("%s", out)
	}
	return false
}

// logLines receives each line of the log.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func captureLog() logLines {
	lines := make(logLines, 100)
	slog.SetDefault(slog.New(slog.NewTextHandler(lines, nil)))
	return lines
}

func TestWithoutADevicePlaysAreDroppedAndThatIsLoggedOnce(t *testing.T) {
	if !inOwnProcess(t, "") {
		return
	}
	log, beep := captureLog(), Load[*sound.Sound](NewProject(t, Files{"a.wav": tone(400)}), "a.wav")
	early := beep.Play(sound.Options{Volume: 1, Loop: true})
	if line := <-log; !strings.Contains(line, "level=INFO") || !strings.Contains(line, "no sound device") {
		t.Fatalf("got the log line %s", line)
	}
	early.Stop()
	Equal(t, testing.AllocsPerRun(1000, func() { Equal(t, beep.Play(sound.Options{Volume: 1}), sound.Voice{}) }), 0)
	Equal(t, len(log), 0)
}

func TestEverySampleReachesAnALSADevice(t *testing.T) {
	const pipe = 100 // a descriptor that is free
	if !inOwnProcess(t, fmt.Sprintf("pcm.!default { type file; slave.pcm { type null }; format raw; file %d }", pipe)) {
		return
	}
	var ends [2]int
	Check(t, unix.Pipe(ends[:]))
	Check(t, unix.Dup3(ends[1], pipe, 0))
	ramp := make([]float32, 5000)
	for i := range ramp {
		ramp[i] = float32(i+1) / 8192
	}
	log, heard := captureLog(), make(chan float32, len(ramp))
	go listen(os.NewFile(uintptr(ends[0]), "played"), heard)
	p := NewProject(t, Files{"a.wav": string(soundtest.WAV(mixer.Rate, ramp))})
	Load[*sound.Sound](p, "a.wav").Play(sound.Options{Volume: 1, Loop: true})
	for i := range 2 * 2 * len(ramp) { // two channels, twice round
		select {
		case line := <-log:
			if strings.Contains(line, "libasound") {
				t.Skip("ALSA is not installed")
			}
			t.Fatal(line)
		case sample := <-heard:
			Equal(t, sample, ramp[i/2%len(ramp)])
		}
	}
}

// listen leaves out silence, since a device with no clock runs ahead of the mixer.
func listen(device io.Reader, heard chan<- float32) {
	samples := make([]float32, 1024)
	for binary.Read(device, binary.LittleEndian, samples) == nil {
		for _, sample := range samples {
			if sample != 0 {
				heard <- sample
			}
		}
	}
}
