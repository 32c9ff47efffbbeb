package main

import (
	"bufio"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

// build makes a shipped arena: -trimpath hides the checkout from it.
func build(t *testing.T) string {
	gputest.Need(t)
	binary := filepath.Join(t.TempDir(), "arena.exe")
	command := exec.Command("go", "build", "-trimpath", "-o", binary)
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return binary
}

func TestTheCommand(t *testing.T) {
	binary := build(t)

	t.Run("runs from its embedded assets with a mod", func(t *testing.T) {
		p := NewProject(t, Files{"mod/game.resource": "_class = 'Game'\nsize = [64, 32]\nbackground = '#00ff00'\nmain_scene = { _file = 'burst.scene' }"})
		command := exec.Command(binary, "-mod", "mod", "-seed", "1", "-ticks", "2", "-screenshot", "out/shot.png")
		command.Dir, command.Env = p.Dir, append(os.Environ(), "XDG_DATA_HOME="+p.Path("data"))
		output, err := command.CombinedOutput()
		Equal(t, string(output), "")
		Check(t, err)
		shot, err := png.Decode(strings.NewReader(p.Read("out/shot.png")))
		Check(t, err)
		Equal(t, shot.Bounds().Dx(), 64)
		Equal[any](t, shot.At(63, 31), lime)
	})

	t.Run("exits with the error of a game that cannot start", func(t *testing.T) {
		p := copyAssets(t)
		p.Edit("brute.resource", "health", "helth")
		command := exec.Command(binary, "-assets", p.Dir)
		output, _ := command.CombinedOutput()
		Equal(t, command.ProcessState.ExitCode(), 1)
		Equal(t, strings.Contains(string(output), "brute.resource:3:1: Stats has no property"), true)
	})

	t.Run("logs errors and reloads", func(t *testing.T) {
		p := copyAssets(t)
		command := exec.Command(binary, "-assets", p.Dir, "-autoplay", "-ticks", "1800")
		stderr, err := command.StderrPipe()
		Check(t, err)
		Check(t, command.Start())
		defer func() { _, _ = command.Process.Kill(), command.Wait() }()
		lines := make(chan string, 1000)
		go func() {
			for scanner := bufio.NewScanner(stderr); scanner.Scan(); {
				lines <- scanner.Text()
			}
		}()
		logged := func(part string) bool { return len(lines) > 0 && strings.Contains(<-lines, part) }
		original, polls := p.Read("brute.resource"), 0
		Eventually(t, "a reload", func() bool { // the game may not have started yet, so keep editing
			if polls++; polls%50 == 1 {
				p.Write("brute.resource", original+strings.Repeat("\n", polls))
			}
			return logged("INFO reloaded path=brute.resource")
		})
		p.Edit("brute.resource", "= 18", "= -1")
		Eventually(t, "the error", func() bool { return logged("brute.resource:3:1: health must be") })
	})
}
