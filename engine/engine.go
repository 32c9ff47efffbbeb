package engine

import (
	"image"
	"log/slog"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

// TicksPerSecond is how often a game is updated, whatever the screen's rate.
const TicksPerSecond = 60

// An Engine is a game under way. It is an [ebiten.Game]: [Run] gives it to
// Ebitengine, and a test can call Update and Draw itself.
type Engine struct {
	// Game is the project's settings.
	Game *Game
	// Tree holds the game's nodes.
	Tree *scene.Tree

	session   *resource.Session
	mainScene *scene.Scene
	banner    banner
}

// New loads a session's game.resource and starts its main scene. The caller
// keeps the session, and watches it for the game to reload.
func New(session *resource.Session, seed uint64) (*Engine, error) {
	session.EndTick()
	game, err := resource.Load[*Game](session, gameFile)
	if err != nil {
		return nil, err
	}
	e := &Engine{Game: game, Tree: scene.NewTree(session, seed), session: session, mainScene: game.MainScene}
	session.Reloaded.Connect(func(r resource.Reload) {
		if r.Cause == r.Path {
			slog.Info("reloaded", "path", r.Path)
		} else {
			slog.Info("reloaded", "path", r.Path, "because", r.Cause)
		}
	})
	if game.MainScene == nil {
		slog.Warn("game.resource has no main_scene, so the tree starts empty")
		return e, nil
	}
	return e, e.Tree.ChangeScene(game.MainScene)
}

// Update runs one tick. It returns [ebiten.Termination] once the tree has quit.
func (e *Engine) Update() error {
	if err := e.session.Poll(); err != nil {
		logErrors("not reloaded", err)
	}
	if main := e.Game.MainScene; main != e.mainScene && main != nil {
		e.mainScene = main
		if err := e.Tree.ChangeScene(main); err != nil {
			logErrors("the main scene was not changed", err)
		}
	}
	e.Tree.Input.Update(e.Game.Actions)
	e.Tree.Update(1.0 / TicksPerSecond)
	e.session.EndTick()
	if e.Tree.Quitting() {
		return ebiten.Termination
	}
	return nil
}

// Draw draws the game, and over it the errors of the files that are broken.
// The game is scaled to fit the screen, between black bars if their shapes differ.
func (e *Engine) Draw(screen *ebiten.Image) {
	size := image.Pt(e.Layout(0, 0))
	var area image.Rectangle
	if area, e.Tree.View = fit(size, screen.Bounds()); area != screen.Bounds() {
		screen.Fill(&cells.Black)
		screen = screen.SubImage(area).(*ebiten.Image)
	}
	screen.Fill(&e.Game.Background)
	e.Tree.Draw(screen)
	e.banner.draw(screen, e.Tree.View, float64(size.X), e.session.Problems())
}

// fit returns the largest area of a size's shape in the middle of a screen, and
// the transform onto it.
func fit(size image.Point, screen image.Rectangle) (image.Rectangle, cells.Transform) {
	width, height := float64(max(size.X, 1)), float64(max(size.Y, 1))
	scale := min(float64(screen.Dx())/width, float64(screen.Dy())/height)
	scaled := image.Pt(int(math.Round(width*scale)), int(math.Round(height*scale)))
	corner := screen.Min.Add(screen.Size().Sub(scaled).Div(2))
	return image.Rectangle{Min: corner, Max: corner.Add(scaled)},
		cells.NewTransform(cells.V(float64(corner.X), float64(corner.Y)), 0, cells.V(scale, scale))
}

// Layout returns the game's size, whatever the window's, so the cursor is in the game's pixels.
func (e *Engine) Layout(int, int) (width, height int) { return int(e.Game.Size.X), int(e.Game.Size.Y) }

// logErrors logs each error of a list on a line of its own.
func logErrors(message string, err error) {
	if list, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range list.Unwrap() {
			logErrors(message, each)
		}
		return
	}
	slog.Error(message + ": " + err.Error())
}
