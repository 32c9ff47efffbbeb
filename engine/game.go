package engine

import (
	"fmt"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/input"
)

const gameFile = "game.resource"

// Game is the class of game.resource, the file that marks a project's root.
// Every property but PlayerFolder takes effect while the game plays.
type Game struct {
	resource.Base

	Title string `prop:"max=1000"`
	// PlayerFolder names the folder, in the system's place for them, where a
	// shipped game saves. By default it is the title.
	PlayerFolder string `prop:"max=100"`
	// Size is that of the picture in the game's pixels, 960 by 540 by default.
	// The picture is drawn to fit the window, in the window's own pixels.
	Size cells.Vec2
	// Background is black by default.
	Background cells.Color
	// MainScene is the scene that the game starts with.
	MainScene *scene.Scene
	Actions   input.Actions
}

func init() {
	resource.Define("Game", func() *Game { return &Game{Title: "Tendon", Size: cells.V(960, 540), Background: cells.Black} })
}

// SetSize refuses a size that a window cannot have.
func (g *Game) SetSize(size cells.Vec2) error {
	const longestSide = 8192
	if cells.R(1, 1, longestSide-1, longestSide-1).Clamp(size) != size {
		return fmt.Errorf("each side must be from 1 to %d pixels", longestSide)
	}
	g.Size = size
	return nil
}
