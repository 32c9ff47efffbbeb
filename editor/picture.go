package editor

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"log/slog"
	"os"
	"runtime"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/texture"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
)

// A pictureSize is the value of --size.
type pictureSize image.Point

func (s *pictureSize) UnmarshalText(typed []byte) error {
	width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", ",", "x", " ", "").Replace(string(typed)), "x")
	s.X, _ = strconv.Atoi(width)
	s.Y, _ = strconv.Atoi(height)
	if new(engine.Game).SetSize(cells.V(float64(s.X), float64(s.Y))) != nil {
		return fmt.Errorf("%q is not a size such as 640x360, with sides from 1 to 8192", typed)
	}
	return nil
}

// picture draws a resource.
func (c *showCommand) picture(s *resource.Session, r resource.Resource) (image.Image, error) {
	switch r := r.(type) {
	case interface{ AsTexture() *texture.Texture }:
		if frames := r.AsTexture().Frames(); c.Frame < 0 || c.Frame >= frames {
			return nil, fmt.Errorf("%s has the frames 0 to %d, not %d", r.AsTexture().Path(), frames-1, c.Frame)
		}
		return r.AsTexture().Pixels(c.Frame), nil
	case text.Font:
		size := cmp.Or(image.Point(c.Size), image.Pt(800, 400))
		return offscreen(size, func(target *ebiten.Image) error {
			target.Fill(&cells.Black)
			var canvas render.Canvas
			canvas.Begin(target)
			specimen(r, size)(&canvas)
			canvas.End()
			return nil
		})
	case *scene.Scene:
		return c.scenePicture(s, r)
	}
	return nil, fmt.Errorf("%s is a %s, which cannot be drawn", resource.PathOf(r), resource.ClassName(r))
}

// scenePicture draws a scene at the game's size and on its background, or
// without a game on a clear one.
func (c *showCommand) scenePicture(s *resource.Session, shown *scene.Scene) (image.Image, error) {
	game, err := resource.Load[*engine.Game](s, gameFile)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			slog.Warn("drawn without the game's size and background", "error", err)
		}
		game = resource.New[*engine.Game]()
		game.Background = cells.Color{}
	}
	size := cmp.Or(image.Point(c.Size), image.Pt(int(game.Size.X), int(game.Size.Y)))
	return offscreen(size, func(target *ebiten.Image) error {
		tree := scene.NewTree(s, 0)
		if err := tree.ChangeScene(shown); err != nil {
			return err
		}
		for range c.Ticks {
			tree.Update(1.0 / engine.TicksPerSecond)
		}
		target.Fill(&game.Background)
		tree.Draw(target)
		return nil
	})
}

// offscreen returns what draw puts on a clear image. A process can call it once.
func offscreen(size image.Point, draw func(*ebiten.Image) error) (image.Image, error) {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return nil, errors.New("drawing it needs a display; without one, run the command through xvfb-run")
	}
	s := &snapshot{draw: draw, pixels: image.NewRGBA(image.Rectangle{Max: size})}
	ebiten.SetWindowSize(s.Layout(0, 0))
	ebiten.SetWindowDecorated(false)
	return s.pixels, ebiten.RunGameWithOptions(s, &ebiten.RunGameOptions{InitUnfocused: true, SkipTaskbar: true})
}

// A snapshot is a game that ends after drawing once.
type snapshot struct {
	draw   func(*ebiten.Image) error
	pixels *image.RGBA
}

func (s *snapshot) Update() error {
	target := ebiten.NewImage(s.pixels.Rect.Dx(), s.pixels.Rect.Dy())
	if err := s.draw(target); err != nil {
		return err
	}
	target.ReadPixels(s.pixels.Pix)
	return ebiten.Termination
}

func (*snapshot) Draw(*ebiten.Image)                  {}
func (*snapshot) Layout(int, int) (width, height int) { return 1, 1 }
