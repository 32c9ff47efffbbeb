package main

import (
	"os"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/engine"
	"github.com/tendon-engine/tendon/resource"
)

func TestTheShipMoves(t *testing.T) {
	game, err := engine.New(resource.OpenFS(os.DirFS("assets")), 1)
	if err != nil {
		t.Fatal(err)
	}
	game.Tree.Input.Simulate("left", 1)
	if err := game.Update(); err != nil {
		t.Fatal(err)
	}
	if at := game.Tree.Scene().(*Ship).Position.Get(); at != cells.V(475, 270) {
		t.Fatalf("the ship is at %v", at)
	}
}
