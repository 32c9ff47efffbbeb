package main

import (
	"image"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	screenWidth, screenHeight = 1280, 720
	warmFrames, roundFrames   = 12, 6
)

// A frameRow is work done in a real game loop, timed per item by the CPU time
// of the game's thread inside Update and Draw.
type frameRow struct {
	name  string
	items int
	start func(items int) work
}

type work struct {
	update func()
	draw   func(screen *ebiten.Image)
}

type loop struct {
	rows        []frameRow
	work        work
	frame       int
	meter       *meter
	spent       time.Duration
	allocations uint64
}

func runFrameRows(rows []frameRow) {
	if len(rows) == 0 {
		return
	}
	ebiten.SetWindowSize(screenWidth, screenHeight)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetVsyncEnabled(false)
	check(ebiten.RunGame(&loop{rows: rows}))
}

func (l *loop) Layout(int, int) (int, int) { return screenWidth, screenHeight }

func (l *loop) timed(work func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before, start := allocated(), threadTime()
	work()
	l.spent += threadTime() - start
	l.allocations += allocated() - before
}

func (l *loop) Update() error {
	if len(l.rows) == 0 {
		return ebiten.Termination
	}
	if l.meter == nil {
		l.work, l.meter, l.frame = l.rows[0].start(l.rows[0].items), &meter{}, -warmFrames
		runtime.GC()
	}
	l.timed(l.work.update)
	return nil
}

func (l *loop) Draw(screen *ebiten.Image) {
	if l.meter == nil {
		return
	}
	l.timed(func() { l.work.draw(screen) })
	if l.frame++; l.frame%roundFrames != 0 {
		return
	}
	if l.frame > 0 {
		l.meter.add(l.spent, l.allocations, roundFrames*l.rows[0].items)
	}
	if l.spent, l.allocations = 0, 0; l.frame == rounds*roundFrames {
		expect(litPixels(screen) > min(l.rows[0].items, 1000), l.rows[0].name+" draws")
		l.meter.print(l.rows[0].name)
		l.rows, l.meter = l.rows[1:], nil
	}
}

func litPixels(screen *ebiten.Image) (count int) {
	pixels := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(pixels.Pix)
	for i := 3; i < len(pixels.Pix); i += 4 {
		if pixels.Pix[i] > 0 {
			count++
		}
	}
	return count
}
