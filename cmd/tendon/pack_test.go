package main

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

// run runs a program in a folder, with the player's files kept there too.
func run(t *testing.T, folder, program string, arguments ...string) {
	t.Helper()
	command := exec.Command(program, arguments...)
	command.Dir, command.Env = folder, append(os.Environ(), "XDG_DATA_HOME="+filepath.Join(folder, "data"))
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}

func packArena(t *testing.T, arguments ...string) {
	run(t, "../../examples/arena", "tendon", append([]string{"pack"}, arguments...)...)
}

// count returns how many pixels of a PNG are near a colour.
func count(t *testing.T, file []byte, within image.Rectangle, r, g, b int) (pixels int) {
	picture, err := png.Decode(bytes.NewReader(file))
	Check(t, err)
	near := func(got uint32, want int) bool { return max(int(got>>8)-want, want-int(got>>8)) < 12 }
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if gotR, gotG, gotB, _ := picture.At(x, y).RGBA(); near(gotR, r) && near(gotG, g) && near(gotB, b) {
				pixels++
			}
		}
	}
	return pixels
}

var (
	screen    = image.Rect(0, 0, 960, 540)
	healthBar = image.Rect(0, 0, 240, 40)
)

func TestThePackedArenaRunsFromAnEmptyFolderWithAPackedMod(t *testing.T) {
	gputest.Need(t)
	p := NewProject(t, nil)
	packArena(t, "-o", p.Path("arena"))
	packArena(t, "--mod", "mods/hard", "-o", p.Path("hard.zip"))
	run(t, p.Dir, p.Path("arena"), "-autoplay", "-mod", "hard.zip", "-ticks", "10", "-screenshot", "shot.png")
	shot := []byte(p.Read("shot.png"))
	Equal(t, count(t, shot, healthBar, 0xff, 0x5c, 0x8a) > 1000, true)
	Equal(t, count(t, shot, screen, 0xc8, 0x35, 0x48) > 4000, true) // the mod's red border
}

func TestTheWebBuildPlaysInChromium(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("there is no chromium; make test installs it")
	}
	folder := t.TempDir()
	packArena(t, "--target", "web", "-o", folder)
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer server.Close()

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, stop := chromedp.NewExecAllocator(t.Context(), options...)
	defer stop()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute) // only ends a hang
	defer cancel()
	Check(t, chromedp.Do(ctx, chromedp.EmulateViewport(960, 540), chromedp.Navigate(server.URL)))
	await := func(within image.Rectangle, r, g, b int, meanwhile ...chromedp.Action[chromedp.Void]) {
		var shot []byte
		for shot == nil || count(t, shot, within, r, g, b) < 1000 {
			Check(t, chromedp.Do(ctx, append(meanwhile, chromedp.Sleep(200*time.Millisecond))...))
			shot, err = chromedp.Run(ctx, chromedp.CaptureScreenshot())
			Check(t, err)
		}
		if keep := os.Getenv("TENDON_SCREENSHOTS"); keep != "" {
			Check(t, os.WriteFile(filepath.Join(keep, "web.png"), shot, 0o666))
		}
	}
	await(screen, 0x5e, 0xe7, 0xff)                                     // the title
	await(healthBar, 0xff, 0x5c, 0x8a, chromedp.MouseClickXY(480, 300)) // Play
}

func TestShowWritesAFrameAndSamplesWithoutADisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	out := NewProject(t, nil)
	run(t, Corpus(t, "gif/made"), "tendon", "show", "ball-previous.gif", "--frame", "2", "--png", out.Path("a.png"))
	want, err := os.ReadFile(Corpus(t, "gif/made/ball-previous.2.png"))
	Check(t, err)
	Equal(t, opaquePixels(t, []byte(out.Read("a.png"))), opaquePixels(t, want))

	run(t, Corpus(t, "audio"), "tendon", "show", "s16-stereo-extensible.wav", "--wav", out.Path("a.wav"))
	master, err := os.ReadFile(Corpus(t, "audio/s16-stereo-44100.wav"))
	Check(t, err)
	Equal(t, strings.HasSuffix(out.Read("a.wav"), string(master[len(master)-4*22050:])), true)
}

func opaquePixels(t *testing.T, file []byte) string {
	picture, err := png.Decode(bytes.NewReader(file))
	Check(t, err)
	premultiplied := image.NewRGBA(picture.Bounds())
	draw.Draw(premultiplied, premultiplied.Rect, picture, image.Point{}, draw.Src)
	return string(premultiplied.Pix)
}

func TestAModsZipReplacesNoFileOfAnotherKind(t *testing.T) {
	p := NewProject(t, Files{"notes.txt": "mine"})
	command := exec.Command("tendon", "pack", "--mod", "-o", "notes.txt")
	command.Dir = p.Dir
	output, _ := command.CombinedOutput()
	Equal(t, strings.Contains(string(output), "end it with .zip"), true)
	Equal(t, p.Read("notes.txt"), "mine")
}
