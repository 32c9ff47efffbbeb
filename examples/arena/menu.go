package main

import (
	"math"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
	"github.com/tendon-engine/tendon/tween"
)

// Title is the first screen.
type Title struct {
	scene.Node2D
	Heading *scene.Label `prop:"required"`
	Demo    *scene.Scene `prop:"required"`
}

// A Menu lets the player choose the next scene.
type Menu struct {
	scene.Node2D
	Items     []MenuItem
	FontSize  float64 `prop:"min=1,max=200"`
	Width     float64
	Color     cells.Color
	Highlight cells.Color
	Blip      *scene.Speaker // plays when the selection moves

	selected int
	marker   cells.Cell[float64] // follows selected
	cursor   cells.Vec2
	layout   text.Layout
}

// A MenuItem is a value object. One without a scene quits the game.
type MenuItem struct {
	Label string
	Scene *scene.Scene
}

func init() {
	resource.Define("Title", func() *Title { return &Title{} })
	resource.Define("Menu", func() *Menu { return &Menu{FontSize: 22, Width: 280, Color: cells.White, Highlight: cells.White} })
}

// Ready skips to the demo if asked to, or lets the heading settle into place.
func (t *Title) Ready() {
	if *autoplay {
		changeScene(t.Tree(), t.Demo)
	}
	t.Tween().Then(tween.FromTo(&t.Heading.Scale, cells.V(1.3, 1.3), cells.V(1, 1), 0.5).Ease(tween.Back, tween.Out))
}

func (m *Menu) rowHeight() float64 { return m.FontSize * 1.9 }

func (m *Menu) row(index float64) cells.Rect {
	return cells.R(-m.Width/2, index*m.rowHeight(), m.Width, m.rowHeight())
}

// Ready notes where the mouse is, so that only moving it selects.
func (m *Menu) Ready() { m.cursor = m.Tree().Input.Cursor() }

// Update follows the keys, the gamepad and the mouse.
func (m *Menu) Update(float64) {
	count, input := len(m.Items), &m.Tree().Input
	if count == 0 {
		return
	}
	mouse := m.GlobalTransform().Inverse().Apply(input.Cursor())
	pointed := math.Floor(mouse.Y / m.rowHeight())
	hovering := pointed >= 0 && pointed < float64(count) && m.row(pointed).Contains(mouse)
	clicked := hovering && input.JustPressed("fire")
	switch {
	case input.JustPressed("menu_down"):
		m.selectItem((m.selected + 1) % count)
	case input.JustPressed("menu_up"):
		m.selectItem((m.selected + count - 1) % count)
	case clicked || hovering && input.Cursor() != m.cursor:
		m.selectItem(int(pointed))
	default:
		m.selectItem(min(m.selected, count-1)) // a reload may have removed items
	}
	m.cursor = input.Cursor()
	if !clicked && !input.JustPressed("accept") {
		return
	}
	if next := m.Items[m.selected].Scene; next != nil {
		changeScene(m.Tree(), next)
	} else {
		m.Tree().Quit()
	}
}

func (m *Menu) selectItem(index int) {
	if index != m.selected {
		if m.selected = index; m.Blip != nil {
			m.Blip.Play()
		}
		m.Tween().Then(tween.To(&m.marker, float64(index), 0.12).Ease(tween.Cubic, tween.Out))
	}
}

// Draw draws the marker and the items.
func (m *Menu) Draw(c *render.Canvas) {
	bar := m.row(m.marker.Get()).Grown(-3)
	c.Rect(bar, m.Highlight.Faded(0.14))
	c.Rect(cells.Rect{Position: bar.Position, Size: cells.V(3, bar.Size.Y)}, m.Highlight)
	face := text.Default().At(m.FontSize)
	for i, item := range m.Items {
		color := m.Color
		if i == m.selected {
			color = m.Highlight
		}
		m.layout.Set(item.Label, face, text.Center)
		c.Layout(&m.layout, m.row(float64(i)).Center().Sub(cells.V(0, face.LineHeight()/2)), color)
	}
}
