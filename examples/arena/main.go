// Arena is a twin-stick shooter, and Tendon's first example. This code holds
// behaviour only: every number, picture and scene is a file in assets, which
// you can edit while you play.
package main

import (
	"embed"
	"flag"
	"log/slog"

	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/scene"
)

//go:generate go run ./art assets

//go:embed assets
var assets embed.FS

var autoplay = flag.Bool("autoplay", false, "skip the menu and let the game play itself")

func main() { engine.Run(assets) }

// spawn makes an instance of a scene whose root is a T. A scene of another
// kind is a mistake in the assets, which should not end the game.
func spawn[T scene.AnyNode](packed *scene.Scene) (T, bool) {
	root, err := scene.Instantiate[T](packed)
	if err != nil {
		slog.Error("cannot spawn", "error", err)
	}
	return root, err == nil
}

func changeScene(tree *scene.Tree, to *scene.Scene) {
	if err := tree.ChangeScene(to); err != nil {
		slog.Error("cannot change scene", "error", err)
	}
}
