package scene_test

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/internal/gputest"
	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/text"
)

// labelTree returns a tree with one label, in a project with a blue dot.png.
func labelTree(t *testing.T, class, properties string) (*Project, *scene.Tree) {
	p := NewProject(t, Files{"ui/a.scene": nodes("A _class='" + class + "';" + properties), "dot.png": PNG(8, 4, blue)})
	tree := scene.NewTree(p.Session, 0)
	Check(t, tree.ChangeScene(Load[*scene.Scene](p, "ui/a.scene")))
	return p, tree
}

func labelPicture(t *testing.T, class, properties string) *image.RGBA {
	_, tree := labelTree(t, class, properties)
	return gputest.Frame(t, 200, 100, tree.Draw)
}

func TestLabelsThatSayTheSameLookTheSame(t *testing.T) {
	for _, c := range [][3]string{
		{"Label", "text='one two';width=40", `text="one\ntwo"`},
		{"Label", `text="one\ntwo";max_lines=1`, "text='one…'"},
		{"Label", "text='one WWWWWW';width=50;overflow='ellipsis'", "text='one…'"},
		{"Label", `text="\na";line_spacing=-100`, "text='a'"},
		{"RichLabel", "text='[b]a[/b]'", "text='a';font={_file='/builtin/fonts/bold.ttf'}"},
		{"RichLabel", "text='[i]a[/i]'", "text='a';font={_file='/builtin/fonts/italic.ttf'}"},
		{"RichLabel", "text='[i][b]a[/b][/i]'", "text='a';font={_file='/builtin/fonts/bold_italic.ttf'}"},
		{"RichLabel", "text='[b]a[/b]';bold_font={_file='/builtin/fonts/mono.ttf'}", "text='a';font={_file='/builtin/fonts/mono.ttf'}"},
		{"RichLabel", "text='[color=red][size=30]a[/size][/color]';color='#00ff0080'", "text='a';font_size=30;color='#ff000080'"},
		{"RichLabel", "text='[u]a[/b] [img]../x[/img]';outline_size=2", "text='[u]a[/b] [img]../x[/img]';outline_size=2"},
	} {
		got, want := labelPicture(t, c[0], c[1]), labelPicture(t, "Label", c[2])
		if !bytes.Equal(got.Pix, want.Pix) || gputest.Count(got, gputest.Is(color.RGBA{})) == 200*100 {
			t.Errorf("a %s with %s differs from a Label with %s", c[0], c[1], c[2])
		}
	}
}

func TestAnOutlineSurroundsTheTextAndAShadowLiesAtItsOffset(t *testing.T) {
	const letter = "text='H';font_size=60;position=[10,10]"
	plain := labelPicture(t, "Label", letter)
	frame := labelPicture(t, "Label", letter+";outline_size=3;outline_color='#ff0000';shadow_color='#0000ff';shadow_offset=[100,0]")
	Equal(t, gputest.Count(frame, gputest.Is(white)), gputest.Count(plain, gputest.Is(white)))
	Equal(t, gputest.Count(frame, gputest.Is(red)) > 300, true)
	text, shadow := frame.SubImage(image.Rect(0, 0, 100, 100)).(*image.RGBA), frame.SubImage(image.Rect(100, 0, 200, 100)).(*image.RGBA)
	Equal(t, gputest.Count(shadow, gputest.Is(blue)), gputest.Count(text, func(c color.RGBA) bool { return c.A == 255 }))
}

func TestARichLabelsImagesLoadFromTheRootAtTheirSizes(t *testing.T) {
	for tag, area := range map[string]int{"[img]": 8 * 4, "[img=16]": 16 * 8, "[img=10x40]": 10 * 40} {
		Equal(t, gputest.Count(labelPicture(t, "RichLabel", "text='a "+tag+"dot.png[/img] b'"), gputest.Is(blue)), area)
	}
}

func TestAMissingImageShowsOnceItExists(t *testing.T) {
	p, tree := labelTree(t, "RichLabel", "text='[img]late.png[/img]'")
	label := tree.Scene().(*scene.RichLabel)
	Equal(t, label.Bounds().Size.X > 100, true)
	p.Write("late.png", PNG(5, 5, red))
	for range 60 {
		tree.Update(0)
	}
	Equal(t, label.Bounds().Size.X, 5)
}

func TestSteadyLabelsAllocateNothing(t *testing.T) {
	gputest.Need(t)
	_, tree := labelTree(t, "RichLabel", "text='a [b]b[/b] [img]dot.png[/img] [size=9]c d[/size]';width=40;outline_size=1;shadow_color='#000'")
	tree.View = cells.NewTransform(cells.Vec2{}, 0, cells.V(2, 2))
	target := ebiten.NewImage(200, 200)
	tree.Draw(target)
	if found := Allocators(func() { tree.Draw(target) }); len(found) > 0 {
		t.Fatalf("allocations: %v", found)
	}
}

func TestBoldTextFallsBackOnTheLabelsFont(t *testing.T) {
	data, err := os.ReadFile(Corpus(t, "fonts/NotoNaskhArabic-Regular.ttf"))
	Check(t, err)
	font, err := text.Parse(data)
	Check(t, err)
	width := func(markup string) float64 {
		label := resource.New[*scene.RichLabel]()
		label.Font = font
		label.Text.Set(markup)
		return label.Bounds().Size.X
	}
	Equal(t, width("[b]مرحبا[/b]"), width("مرحبا"))
}
