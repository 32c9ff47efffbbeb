// Package scene is the tree of nodes that a game is made of, and the scene
// files that describe such trees.
//
// # Node classes
//
// A struct that embeds [Node], [Node2D] or another node is a node class.
// resource.Define gives it a name for scene files, and its exported fields are
// its properties. The tree calls whichever of these methods it has:
//
//	Enter()                 it joined the tree; parents first
//	Ready()                 its children are ready; once in its life
//	Update(dt float64)      every tick, in tree order; dt is in seconds
//	Draw(*render.Canvas)    every frame, under its children; 2D nodes only
//	PauseChanged(bool)      it was paused, or runs again
//	Exit()                  it is leaving the tree; children first
//
// # Changing the tree while it runs
//
// A node added during a tick is first updated in the next one, and a node
// removed during a tick is not updated again. [Node.QueueFree] waits for the
// end of the tick. A freed node is still a valid Go value, but cannot rejoin a
// tree.
//
// # Scenes
//
// A [Scene] is a resource. [Instantiate] makes its nodes, and when its file is
// reloaded the tree patches them in place.
//
// Nodes belong to one goroutine.
package scene
