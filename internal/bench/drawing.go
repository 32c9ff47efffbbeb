package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	ebitentext "github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource/texture"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/render"
)

const (
	sprites   = 20000
	labels    = 500
	labelSize = 12
	spin      = 0.05
)

var frameRows = []frameRow{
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
		all[i].Position.Set(spot(i))
		all[i].Modulate.Set(tint(i))
		all[i].Rotation.Set(float64(i % 64))
	}
	return work{func() {
		for _, n := range all {
			n.Rotate(spin)
		}
		tree.Update(tick)
	}, tree.Draw}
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
