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
	frame *ebiten.Image // as large as the window's real pixels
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

// Draw only touches Ebitengine's image of the game's size: left alone, it would
// be taken for a still picture, and DrawFinalScreen would not be called.
func (w *window) Draw(unused *ebiten.Image) { unused.Clear() }

// DrawFinalScreen draws the game in the window's real pixels. It goes through
// an image, because the screen's own pixels cannot be read while drawing.
func (w *window) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, _ ebiten.GeoM) {
	if w.frame == nil || w.frame.Bounds() != screen.Bounds() {
		if w.frame != nil {
			w.frame.Deallocate()
		}
		w.frame = ebiten.NewImageWithOptions(screen.Bounds(), &ebiten.NewImageOptions{Unmanaged: true})
	}
	w.Engine.Draw(w.frame)
	screen.DrawImage(w.frame, nil)
}

func (w *window) writeScreenshot() error {
	frame := ebiten.NewImage(w.Layout(0, 0))
	w.Engine.Draw(frame)
	pixels := image.NewRGBA(frame.Bounds())
	frame.ReadPixels(pixels.Pix)
	var file bytes.Buffer
	if err := errors.Join(png.Encode(&file, pixels), os.MkdirAll(filepath.Dir(w.screenshot), 0o777)); err != nil {
		return err
	}
	return os.WriteFile(w.screenshot, file.Bytes(), 0o666)
}
