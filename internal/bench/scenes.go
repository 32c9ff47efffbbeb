package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/tween"
)

const (
	nodes = 10000
	tick  = 1.0 / 60
)

// writeScene writes a root and count-1 sprites, in groups of at most 100.
func writeScene(folder, name string, count int) {
	text := []byte("_class = \"Scene\"\n\n[[node]]\n_name = \"Root\"\n_class = \"Node2D\"\n")
	parent := ""
	for i := range count - 1 {
		class, under := "Sprite", parent
		if count > 100 && i%100 == 0 {
			class, under, parent = "Node2D", "", fmt.Sprintf("_parent = \"N%d\"\n", i)
		}
		text = fmt.Appendf(text, "\n[[node]]\n_name = \"N%d\"\n%s_class = %q\nposition = [%v, %d]\nrotation = %v\nmodulate = [0.25, 0.5, 0.75, 1]\n",
			i, under, class, float64(i)+0.5, i*2+1, 0.125*float64(1+i%16))
	}
	check(os.WriteFile(filepath.Join(folder, name), text, 0o666))
}

func smallScene(s *resource.Session, folder string) *scene.Scene {
	writeScene(folder, "small.scene", 10)
	return must(resource.Load[*scene.Scene](s, "small.scene"))
}

func hasSprite(root scene.AnyNode, path string, x float64) bool {
	sprite, ok := scene.Find[*scene.Sprite](root, path)
	return ok && sprite.Position.Get().X == x
}

var sceneRows = []row{
	{"scene_load", func(m *meter, folder string) {
		writeScene(folder, "big.scene", nodes)
		var packed *scene.Scene
		m.inFreshSessions(folder, nodes, func(s *resource.Session) { packed = must(resource.Load[*scene.Scene](s, "big.scene")) })
		expect(hasSprite(must(scene.Instantiate[*scene.Node2D](packed)), "N9900/N9998", 9998.5), "the last node")
	}},
	{"instantiate", withSession(func(m *meter, s *resource.Session, folder string) {
		packed, made := smallScene(s, folder), make([]*scene.Node2D, nodes)
		for range rounds {
			clear(made)
			m.round(nodes, func() {
				for i := range made {
					made[i] = must(scene.Instantiate[*scene.Node2D](packed))
				}
			})
		}
		expect(hasSprite(made[nodes-1], "N8", 8.5), "the last node")
	})},
	{"instantiate_add_free", withSession(func(m *meter, s *resource.Session, folder string) {
		packed, tree := smallScene(s, folder), scene.NewTree(s, 0)
		var root *scene.Node2D
		m.repeat(nodes, func() {
			for range nodes {
				root = must(scene.Instantiate[*scene.Node2D](packed))
				tree.Root().AddChild(root)
				root.Free()
			}
		})
		expect(root.Freed() && root.Tree() == nil && hasSprite(root, "N8", 8.5), "a freed instance")
	})},
	{"tween_step", func(m *meter, _ string) { timeTweens(m, tween.Quad) }},
	{"tween_step_elastic", func(m *meter, _ string) { timeTweens(m, tween.Elastic) }},
}

// grouped adds count nodes to a tree, in groups of 100.
func grouped[T scene.AnyNode](tree *scene.Tree, count int) []T {
	all := make([]T, count)
	var group *scene.Node2D
	for i := range all {
		if i%100 == 0 {
			group = resource.New[*scene.Node2D]()
			tree.Root().AddChild(group)
		}
		all[i] = resource.New[T]()
		group.AddChild(all[i])
	}
	return all
}

func timeTweens(m *meter, transition tween.Transition) {
	const frames = 20
	tree := scene.NewTree(nil, 0)
	all := grouped[*scene.Node2D](tree, nodes)
	for _, n := range all {
		n.Tween().Then(tween.To(&n.Rotation, 6, 2).Ease(transition, tween.InOut))
	}
	for range 3 {
		tree.Update(tick)
	}
	m.repeat(nodes*frames, func() {
		for range frames {
			tree.Update(tick)
		}
	})
	rotation := all[nodes-1].Rotation.Get()
	expect(rotation > 3 && rotation < 6.5 && rotation != 6, "tweens still running")
}
