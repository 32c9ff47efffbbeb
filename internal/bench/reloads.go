package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

// A liveProject is a game of 20,000 loaded files, ticking in real time.
type liveProject struct {
	*engine.Engine
	session *resource.Session
	folder  string
	paths   []string
	loaded  []resource.Resource
	ticker  *time.Ticker
}

func (p *liveProject) write(name string, data []byte) {
	check(os.WriteFile(filepath.Join(p.folder, name), data, 0o666))
}

func sceneText(round int) []byte {
	return fmt.Appendf(nil, "_class = 'Scene'\nnode = [{ _name = 'Main', _class = 'Sprite', rotation = %d, texture = { _file = 'dot' } }]", round)
}

func imageFile(round int) []byte {
	var file bytes.Buffer
	check(png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, 64+round, 64))))
	return file.Bytes()
}

func withLiveProject(run func(*meter, *liveProject)) func(*meter, string) {
	return withSession(func(m *meter, s *resource.Session, folder string) {
		slog.SetDefault(slog.New(slog.NewTextHandler(io.Discard, nil)))
		log.SetOutput(os.Stderr)
		p := &liveProject{session: s, folder: folder, paths: writeProject(folder, projectFiles)}
		p.write("game.resource", []byte("_class = 'Game'\nmain_scene = { _file = 'main' }"))
		p.write("main.scene", sceneText(0))
		p.write("dot.png", imageFile(0))
		check(s.Watch())
		p.Engine, p.loaded = must(engine.New(s, 0)), must(s.Preload(context.Background(), p.paths))
		p.ticker = time.NewTicker(time.Second / engine.TicksPerSecond)
		defer p.ticker.Stop()
		run(m, p)
	})
}

// tickUntil returns the longest tick.
func (p *liveProject) tickUntil(done func() bool) (longest time.Duration) {
	for ticks := 0; !done(); ticks++ {
		<-p.ticker.C
		start := time.Now()
		check(p.Update())
		longest = max(longest, time.Since(start))
		expect(ticks < 1000, "the change arrives")
	}
	return longest
}

func (p *liveProject) sprite() *scene.Sprite { return p.Tree.Scene().(*scene.Sprite) }

func (p *liveProject) setHealth(file, health int) {
	p.write(p.paths[file], fmt.Appendf(nil, "_class = 'Stats'\nhealth = %d", health))
}

// latency times from the end of a write to the end of the tick that has it,
// with the writes spread over the phases of a tick.
func latency(write func(p *liveProject, round int), shows func(p *liveProject, round int) bool) func(*meter, string) {
	return withLiveProject(func(m *meter, p *liveProject) {
		const samples = 3 * rounds
		for round := 1; round <= samples; round++ {
			time.Sleep(time.Duration(round) * time.Second / engine.TicksPerSecond / samples)
			write(p, round)
			before, start := allocated(), time.Now()
			p.tickUntil(func() bool { return shows(p, round) })
			m.add(time.Since(start), allocated()-before, 1)
		}
	})
}

var reloadRows = []row{
	{"reload_resource", latency(
		func(p *liveProject, round int) { p.setHealth(0, round) },
		func(p *liveProject, round int) bool { return p.loaded[0].(*stats).Health == round })},
	{"reload_scene", latency(
		func(p *liveProject, round int) { p.write("main.scene", sceneText(round)) },
		func(p *liveProject, round int) bool { return p.sprite().Rotation.Get() == float64(round) })},
	{"reload_image", latency(
		func(p *liveProject, round int) { p.write("dot.png", imageFile(round)) },
		func(p *liveProject, round int) bool { return p.sprite().Texture.Size().X == float64(64+round) })},
	{"reload_1000_longest_tick", withLiveProject(func(m *meter, p *liveProject) {
		const changed = 1000
		reloaded := 0
		p.session.Reloaded.Connect(func(resource.Reload) { reloaded++ })
		for round := 1; round <= rounds; round++ {
			for file := range changed {
				p.setHealth(file, -round)
			}
			m.add(p.tickUntil(func() bool { return reloaded == round*changed }), 0, 1)
		}
	})},
}
