package engine

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
)

// A window runs an engine for a player.
type window struct {
	*Engine
	options
	title string
	size  cells.Vec2
}

func play(e *Engine, o options) error {
	w := &window{Engine: e, options: o}
	w.follow()
	ebiten.SetTPS(TicksPerSecond)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false) // Draw fills it
	return ebiten.RunGame(w)
}

// follow gives the window the game's title and size, when those change.
func (w *window) follow() {
	if w.title != w.Game.Title {
		w.title = w.Game.Title
		ebiten.SetWindowTitle(w.title)
	}
	if w.size != w.Game.Size {
		w.size = w.Game.Size
		ebiten.SetWindowSize(w.Layout(0, 0))
	}
}

func (w *window) Update() (err error) {
	if w.Tree.Ticks() == w.ticks || ebiten.IsWindowBeingClosed() {
		err = ebiten.Termination
	} else {
		err = w.Engine.Update()
		w.follow()
	}
	if errors.Is(err, ebiten.Termination) && w.screenshot != "" {
		if failure := w.writeScreenshot(); failure != nil {
			return failure
		}
	}
	return err
}

func (w *window) writeScreenshot() error {
	frame := ebiten.NewImage(w.Layout(0, 0))
	w.Draw(frame)
	pixels := image.NewRGBA(frame.Bounds())
	frame.ReadPixels(pixels.Pix)
	var file bytes.Buffer
	if err := errors.Join(png.Encode(&file, pixels), os.MkdirAll(filepath.Dir(w.screenshot), 0o777)); err != nil {
		return err
	}
	return os.WriteFile(w.screenshot, file.Bytes(), 0o666)
}
