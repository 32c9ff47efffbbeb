package scene_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
)

func TestMain(m *testing.M) { gputest.Main(m) }

type Stats struct {
	resource.Base
	Health int
}

type Unit struct {
	scene.Node2D
	Stats  *Stats
	Tags   []string
	Speed  float64
	Target *scene.Node2D
	Spawn  *scene.Scene
	Died   cells.Signal[int]

	heard []int
}

func (u *Unit) SetSpeed(speed float64) error {
	if speed == 13 {
		return errors.New("that is unlucky")
	}
	u.Speed = speed
	return nil
}

func (u *Unit) OnDied(score int) { u.heard = append(u.heard, score) }
func (u *Unit) OnAnything()      { u.heard = append(u.heard, -1) }
func (u *Unit) OnWord(string)    {}

type Giant struct {
	Unit
	Club *scene.Shape `prop:"required"`
}

func init() {
	resource.Define("Giant", func() *Giant {
		g := &Giant{}
		g.Scale.Set(cells.V(3, 3))
		return g
	})
	resource.Define("Unit", func() *Unit { return &Unit{Speed: 2} })
	resource.Define("Stats", func() *Stats { return &Stats{} })
}

// nodes writes a scene file from one line for each node: its name, then entries split by ";".
func nodes(lines ...string) string {
	text := "_class = 'Scene'\n"
	for _, line := range lines {
		name, rest, _ := strings.Cut(line, " ")
		if strings.HasPrefix(name, "[") {
			text += name + "\n"
		} else {
			text += "[[node]]\n_name = '" + name + "'\n"
		}
		text += strings.ReplaceAll(rest, ";", "\n") + "\n"
	}
	return text
}

func instantiate[T any](p *Project, name string) T {
	p.T.Helper()
	root, err := scene.Instantiate[T](Load[*scene.Scene](p, name))
	Check(p.T, err)
	return root
}

func find[T any](t *testing.T, from scene.AnyNode, path string) T {
	t.Helper()
	found, ok := scene.Find[T](from, path)
	if !ok {
		t.Fatalf("there is no %T at %s in %s", found, path, outline(from))
	}
	return found
}

// outline spells a tree as "Root(A B(C))".
func outline(node scene.AnyNode) string {
	var children []string
	for child := range scene.Children[scene.AnyNode](node) {
		children = append(children, outline(child))
	}
	if children == nil {
		return node.AsNode().Name()
	}
	return node.AsNode().Name() + "(" + strings.Join(children, " ") + ")"
}
