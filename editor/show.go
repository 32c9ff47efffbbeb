package editor

import (
	"encoding/json"
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/internal/names"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/sound"
	"github.com/tendon-engine/tendon/resource/texture"
	"github.com/tendon-engine/tendon/scene"
)

type showCommand struct {
	File  string      `arg:"" help:"A file of any format that the engine loads."`
	PNG   string      `name:"png" placeholder:"OUT" xor:"output" help:"Draw it to this file instead."`
	Frame int         `help:"The frame of an image to draw, from 0."`
	Ticks uint32      `help:"How many ticks a scene runs before it is drawn."`
	Size  pictureSize `placeholder:"WxH" help:"The size of the picture of a scene or a font."`
	WAV   string      `name:"wav" placeholder:"OUT" xor:"output" help:"Write a sound's samples, at its own rate, to this file instead."`
}

func (*showCommand) needsClasses() {}

func (c *showCommand) Run(p *project) error {
	name, err := p.pathToRead(c.File)
	if err != nil {
		return err
	}
	r, err := resource.Load[resource.Resource](p.Session, name)
	if err != nil {
		return err
	}
	switch {
	case c.PNG != "":
		return c.writePNG(p.Session, r)
	case c.WAV != "":
		return c.writeWAV(r)
	}
	description, err := describe(r)
	if err != nil {
		return err
	}
	return printJSON(description)
}

// A describer spells a resource as its file would, but with every property,
// inherited ones and defaults too, and with paths from the root.
type describer struct {
	class.Encoder
	ids  map[class.Ref]string
	subs []class.Ref
}

func describe(r resource.Resource) (json.RawMessage, error) {
	d := &describer{ids: map[class.Ref]string{}}
	d.Encoder = class.Encoder{Refer: d.refer, Complete: true}
	fields := d.Fields(class.Of(r), true)
	switch r := r.(type) {
	case interface{ AsTexture() *texture.Texture }:
		fields = append(fields, textureFacts(r.AsTexture())...)
	case *sound.Sound:
		fields = append(fields, numberField("rate", float64(r.Rate())), numberField("channels", float64(r.Channels())), numberField("seconds", r.Duration().Seconds()))
	case *scene.Scene:
		root, err := scene.Instantiate[scene.AnyNode](r)
		if err != nil {
			return nil, err
		}
		fields = append(fields, form.Field{Key: "node", Value: form.List(d.nodes(nil, root, "")...)})
	}
	var subs []form.Field
	for i := 0; i < len(d.subs); i++ {
		subs = append(subs, form.Field{Key: d.ids[d.subs[i]], Value: form.Inline(d.Fields(d.subs[i], true)...)})
	}
	if subs != nil {
		fields = append(fields, form.Field{Key: "_sub", Value: form.Inline(subs...)})
	}
	if d.Err != nil {
		return nil, d.Err
	}
	parsed, syntax := form.Parse([]byte("all = " + form.Inline(fields...)))
	if syntax != nil {
		return nil, syntax
	}
	return appendJSON(nil, parsed.Root().Get("all")), nil
}

func numberField(key string, number float64) form.Field {
	return form.Field{Key: key, Value: form.Number(number, 64)}
}

func textureFacts(t *texture.Texture) []form.Field {
	var seconds []string
	for i := range t.Frames() {
		seconds = append(seconds, form.Number(t.Duration(i).Seconds(), 64))
	}
	quoted := func(names []string) string {
		for i, name := range names {
			names[i] = form.Quote(strings.ToValidUTF8(name, "?"))
		}
		return form.List(names...)
	}
	return []form.Field{
		numberField("width", t.Size().X), numberField("height", t.Size().Y), numberField("frames", float64(t.Frames())),
		{Key: "frame_seconds", Value: form.List(seconds...)},
		{Key: "animation_names", Value: quoted(t.AnimationNames())}, {Key: "slice_names", Value: quoted(t.SliceNames())},
	}
}

func (d *describer) refer(object class.Ref) (string, error) {
	if class.HasFile(object) {
		return form.Inline(form.Field{Key: "_file", Value: form.Quote(resource.PathOf(object.Interface().(resource.Resource)))}), nil
	}
	if d.ids[object] == "" {
		d.subs = append(d.subs, object)
		d.ids[object] = names.Snake(object.Class.String()) + "_" + strconv.Itoa(len(d.subs))
	}
	return form.Inline(form.Field{Key: "_sub", Value: form.Quote(d.ids[object])}), nil
}

// nodes appends a node and those under it. parent is "" for the root.
func (d *describer) nodes(all []string, node scene.AnyNode, parent string) []string {
	name, own := node.AsNode().Name(), "."
	fields := []form.Field{{Key: "_name", Value: form.Quote(name)}}
	if parent != "" {
		fields, own = append(fields, form.Field{Key: "_parent", Value: form.Quote(parent)}), path.Join(parent, name)
	}
	all = append(all, form.Inline(append(fields, d.Fields(class.Of(node), true)...)...))
	for child := range scene.Children[scene.AnyNode](node) {
		all = d.nodes(all, child, own)
	}
	return all
}

func appendJSON(out []byte, v form.Value) []byte {
	quoted := func(text string) []byte {
		var encoded strings.Builder
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(text) // a string always encodes
		return append(out, encoded.String()...)
	}
	number, isNumber := v.Number(64)
	switch {
	case class.IsNil(v):
		return append(out, "null"...)
	case v.Kind() == form.Bool || isNumber && !math.IsNaN(number) && !math.IsInf(number, 0):
		return append(out, v.Text()...)
	case v.Kind() != form.Table && v.Kind() != form.Array:
		return quoted(v.Text())
	}
	brackets, first := map[form.Kind]string{form.Table: "{}", form.Array: "[]"}[v.Kind()], true
	out = append(out, brackets[0])
	for child := range v.All() {
		if !first {
			out = append(out, ',')
		}
		if first = false; v.Kind() == form.Table {
			out = append(quoted(child.Key()), ':')
		}
		out = appendJSON(out, child)
	}
	return append(out, brackets[1])
}
