package engine_test

import (
	"image/color"
	"io"
	"log/slog"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font/gofont/gobold"

	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

// A Probe notes whether its reader ran inside Poll.
type Probe struct {
	resource.Base
	text, stack string
}

func init() {
	resource.DefineReader(func(source *resource.Source) (*Probe, error) {
		stack := make([]byte, 1<<16)
		return &Probe{text: string(source.Data), stack: string(stack[:runtime.Stack(stack, false)])}, nil
	}, ".probe")
	resource.Define("ProbeHolder", func() *ProbeHolder { return &ProbeHolder{} })
}

type ProbeHolder struct {
	resource.Base
	Probe *Probe
}

func TestDecodingHappensOffTheGameGoroutine(t *testing.T) {
	p := NewProject(t, Files{"a.probe": "a", "b.probe": "b", "h.resource": "_class='ProbeHolder'\nprobe={_file='a'}"}).Watched()
	holder := Load[*ProbeHolder](p, "h")
	Equal(t, strings.Contains(holder.Probe.stack, t.Name()), true)
	p.Write("a.probe", "changed")
	p.Await("the change", func() bool { return holder.Probe.text == "changed" })
	Equal(t, strings.Contains(holder.Probe.stack, t.Name()), false)
	p.Edit("h.resource", "'a'", "'b'")
	p.Await("the other file", func() bool { return holder.Probe.text == "b" })
	Equal(t, strings.Contains(holder.Probe.stack, t.Name()), false)
}

func TestAThousandReloadsOfATextureAndAFontLeaveMemoryFlat(t *testing.T) {
	gputest.Need(t)
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(io.Discard, nil)))
	p, e := start(t)
	screen := ebiten.NewImage(e.Layout(0, 0))
	mod := fstest.MapFS{"dot.png": {Data: []byte(PNG(256, 256, color.Black))}, "bold.ttf": {Data: gobold.TTF}}
	reloads := 0
	p.Reloaded.Connect(func(resource.Reload) { reloads++ })
	frame := func() { gputest.InFrame(func() { Check(t, e.Update()); e.Draw(screen) }) }
	heapAfter := func(rounds int) int64 {
		for range rounds {
			m, err := p.MountFS(mod)
			Check(t, err)
			frame()
			Check(t, m.Unmount())
			frame()
		}
		for range 5 {
			runtime.GC()
			frame()
		}
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heapAfter(25)
	if grown := heapAfter(500) - before; grown > 4<<20 || reloads < 2000 {
		t.Fatalf("the heap grew by %d bytes in %d reloads", grown, reloads)
	}
}
