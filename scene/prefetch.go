//go:build amd64 || arm64

package scene

// prefetch asks the processor for the five cache lines that a sprite takes, and
// does not wait for them. A large tree is otherwise walked at the pace of the
// memory's latency. It reads nothing, so n may be nil.
//
//go:noescape
func prefetch(n *Node)
