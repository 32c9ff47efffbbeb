package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	ebitentext "github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource/texture"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/render"
)

const (
	sprites    = 20000
	worldNodes = 100000
	labels     = 500
	labelSize  = 12
	spin       = 0.05
)

var frameRows = slices.Concat([]frameRow{
	{"raw_sprites", sprites, rawSprites},
	{"sprites_moving", sprites, func(count int) work {
		dot := texture.New(whiteDot())
		return spinning(count, func(_ int, s *scene.Sprite) { s.Texture = dot })
	}},
	{"shapes_moving", sprites, func(count int) work {
		return spinning(count, func(i int, s *scene.Shape) {
			s.Kind = render.Kind(i % 2)
			s.Size.Set(cells.V(2, 2))
		})
	}},
	{"raw_labels_still", labels, func(count int) work { return rawLabels(count, 0) }},
	{"labels_still", labels, func(count int) work { return labelNodes(count, 0) }},
	{"raw_labels_changing", labels, func(count int) work { return rawLabels(count, 1) }},
	{"labels_changing", labels, func(count int) work { return labelNodes(count, 1) }},
},
	andTenfold("mixed_8_textures", 2000, func(count int) work { return mixed(count, 8) }),
	andTenfold("mixed_200_textures", 2000, func(count int) work { return mixed(count, 200) }),
	andTenfold("y_sort", 2000, ySorted),
	andTenfold("deep_tree", 1000, deep),
	[]frameRow{{"world_all_shown", worldNodes, func(count int) work { return world(count, 1, &scene.Node2D{}) }}},
	andTenfold("world_1_percent", worldNodes, func(count int) work { return world(count, 100, &scene.Node2D{}) }),
	andTenfold("scenery_1_percent", worldNodes, func(count int) work { return world(count, 100, &scene.Scenery{}) }),
)

func andTenfold(name string, items int, start func(int) work) []frameRow {
	return []frameRow{{name, items, start}, {name + largeSuffix, 10 * items, start}}
}

func whiteDot() image.Image {
	return image.NewPaletted(image.Rect(0, 0, 2, 2), color.Palette{color.White})
}

func spot(i int) cells.Vec2 {
	return cells.V(float64(5+i*7%(screenWidth-10)), float64(5+i*13%(screenHeight-10)))
}

func tint(i int) cells.Color { return cells.RGB(float64(i%7)/7, float64(i%11)/11, 1) }

type node2D interface {
	scene.AnyNode
	AsNode2D() *scene.Node2D
}

func spinning[T node2D](count int, dress func(int, T)) work {
	tree := scene.NewTree(nil, 0)
	var all []*scene.Node2D
	for i, typed := range grouped[T](tree, count) {
		dress(i, typed)
		all = append(all, typed.AsNode2D())
	}
	return spun(tree, all)
}

// spun spreads and tints nodes, and turns them every tick.
func spun(tree *scene.Tree, all []*scene.Node2D) work {
	for i, n := range all {
		n.Position.Set(spot(i))
		n.Modulate.Set(tint(i))
		n.Rotation.Set(float64(i % 64))
	}
	return work{func() {
		for _, n := range all {
			n.Rotate(spin)
		}
		tree.Update(tick)
	}, tree.Draw}
}

func still(tree *scene.Tree) work { return work{func() { tree.Update(tick) }, tree.Draw} }

// mixed turns nodes of which 1 in 50 is a label and 10 are shapes of every kind.
// The rest are sprites, each with another texture than the one before.
func mixed(count, textureCount int) work {
	textures := make([]*texture.Texture, textureCount)
	for i := range textures {
		textures[i] = texture.New(whiteDot())
	}
	tree, all := scene.NewTree(nil, 0), make([]*scene.Node2D, count)
	for i := range all {
		var node node2D
		switch {
		case i%50 == 1:
			node = &scene.Label{Text: cells.Of("Goblin"), FontSize: cells.Of[float64](labelSize)}
		case i%5 == 0:
			node = &scene.Shape{Kind: render.Kind(i % 3), Size: cells.Of(cells.V(2, 2))}
		default:
			node = &scene.Sprite{Texture: textures[i%textureCount]}
		}
		tree.Root().AddChild(node)
		all[i] = node.AsNode2D()
	}
	return spun(tree, all)
}

// ySorted moves sprites past each other under one node that sorts them.
func ySorted(count int) work {
	tree, dot, sorter := scene.NewTree(nil, 0), texture.New(whiteDot()), &scene.Node2D{YSort: true}
	tree.Root().AddChild(sorter)
	all := make([]*scene.Sprite, count)
	for i := range all {
		all[i] = &scene.Sprite{Texture: dot}
		all[i].Position.Set(spot(i))
		sorter.AddChild(all[i])
	}
	return work{func() {
		for i, s := range all {
			s.Move(cells.V(0, float64(i%9-4)*0.02))
		}
		tree.Update(tick)
	}, tree.Draw}
}

// deep makes each sprite the child of the one before.
func deep(count int) work {
	tree, dot := scene.NewTree(nil, 0), texture.New(whiteDot())
	parent, at := tree.Root(), cells.Vec2{}
	for i := range count {
		s := &scene.Sprite{Texture: dot}
		s.Position.Set(spot(i).Sub(at))
		parent.AddChild(s)
		parent, at = s.AsNode(), spot(i)
	}
	return still(tree)
}

// world spreads still sprites over areas the size of the screen, of which one
// shows. The time is per sprite, shown or not.
func world(count, areas int, parent scene.AnyNode) work {
	tree, dot := scene.NewTree(nil, 0), texture.New(whiteDot())
	tree.Root().AddChild(parent)
	for i := range count {
		s, area := &scene.Sprite{Texture: dot}, i%areas
		parent.AsNode().AddChild(s)
		s.Position.Set(spot(i / areas).Add(cells.V(float64(area%10*screenWidth), float64(area/10*screenHeight))))
	}
	return still(tree)
}

func rawSprites(count int) work {
	type sprite struct {
		at    cells.Vec2
		angle float64
		color cells.Color
	}
	dot, all := ebiten.NewImageFromImage(whiteDot()), make([]sprite, count)
	for i := range all {
		all[i] = sprite{spot(i), float64(i % 64), tint(i)}
	}
	var options ebiten.DrawImageOptions
	return work{func() {
		for i := range all {
			all[i].angle += spin
		}
	}, func(screen *ebiten.Image) {
		for i := range all {
			s := &all[i]
			options.GeoM.Reset()
			options.GeoM.Translate(-1, -1)
			options.GeoM.Rotate(s.angle)
			options.GeoM.Translate(s.at.X, s.at.Y)
			options.ColorScale.Reset()
			options.ColorScale.Scale(float32(s.color.R), float32(s.color.G), float32(s.color.B), 1)
			screen.DrawImage(dot, &options)
		}
	}}
}

func labelSpot(i int) cells.Vec2 { return cells.V(float64(i%7*180), float64(i/7%78*9)) }

// labelTexts returns a function that sets the 30 characters of every label, at
// first and then whenever step makes their numbers change.
func labelTexts(count, step int, set func(i int, text string)) func() {
	number := 0
	write := func() {
		for i := range count {
			set(i, fmt.Sprintf("Goblin %03d has %06d hit pts.", i%1000, (number*37+i*1009)%1000000))
		}
	}
	write()
	return func() {
		if number += step; step != 0 {
			write()
		}
	}
}

func labelNodes(count, step int) work {
	tree := scene.NewTree(nil, 0)
	all := grouped[*scene.Label](tree, count)
	for i, label := range all {
		label.Position.Set(labelSpot(i))
		label.FontSize.Set(labelSize)
	}
	advance := labelTexts(count, step, func(i int, text string) { all[i].Text.Set(text) })
	return work{func() {
		advance()
		tree.Update(tick)
	}, tree.Draw}
}

func rawLabels(count, step int) work {
	face := &ebitentext.GoTextFace{Source: must(ebitentext.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))), Size: labelSize}
	texts := make([]string, count)
	var options ebitentext.DrawOptions
	return work{labelTexts(count, step, func(i int, text string) { texts[i] = text }), func(screen *ebiten.Image) {
		for i, text := range texts {
			options.GeoM.Reset()
			options.GeoM.Translate(labelSpot(i).X, labelSpot(i).Y)
			ebitentext.Draw(screen, text, face, &options)
		}
	}}
}
