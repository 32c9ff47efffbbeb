package scene

import (
	"cmp"
	"log/slog"
	"slices"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/texture"
	"github.com/tendon-engine/tendon/scene/render"
	"github.com/tendon-engine/tendon/text"
	"github.com/tendon-engine/tendon/text/bbcode"
)

// A RichLabel is a label whose text is [bbcode]. Its images load through the
// tree's session, from the project's root; one that does not load shows as its markup.
type RichLabel struct {
	Label

	// The fonts of [b], of [i] and of both are nil for the Go fonts, with Font for what those lack.
	BoldFont, ItalicFont, BoldItalicFont text.Font

	standIns []*text.FontVariation // Go fonts that fall back on Font
	parsed   string
	pieces   []bbcode.Piece
	spans    []text.Span
	images   map[string]*texture.Texture // by path; nil for one that did not load
	missing  int                         // how many did not load
	triedAt  int                         // the tick of the last failure
}

func init() { resource.Define("RichLabel", func() *RichLabel { return &RichLabel{} }) }

const (
	ticksBetweenTries = 60
	mostMissingImages = 16
)

func (r *RichLabel) layOut() {
	if markup := r.Text.Get(); markup != r.parsed {
		r.parsed, r.pieces = markup, bbcode.Parse(markup)
		r.loadImages()
	} else if r.missing > 0 && r.canLoad() && r.tree.Ticks()/ticksBetweenTries != r.triedAt/ticksBetweenTries {
		r.loadImages()
	}
	clear(r.spans)
	r.spans = r.spans[:0]
	for i := range r.pieces {
		p := &r.pieces[i]
		span := text.Span{Text: p.Text, Face: r.font(p.Style).At(cmp.Or(p.Size, r.FontSize.Get())), Color: p.Color}
		if image := r.images[p.Image]; image != nil {
			span.Box = imageSize(image.Size(), p.ImageSize)
		}
		r.spans = append(r.spans, span)
	}
	r.arrange(r.spans...)
}

func (r *RichLabel) font(style bbcode.Style) text.Font {
	font := r.Font
	switch {
	case style.Bold && style.Italic:
		font = r.BoldItalicFont
	case style.Bold:
		font = r.BoldFont
	case style.Italic:
		font = r.ItalicFont
	}
	if font != nil || r.Font == nil {
		return orGoFont(font, style.Bold, style.Italic)
	}
	base := text.GoFont(style.Bold, style.Italic)
	i := slices.IndexFunc(r.standIns, func(v *text.FontVariation) bool { return v.Font == base })
	if i < 0 {
		i, r.standIns = len(r.standIns), append(r.standIns, &text.FontVariation{Font: base, Fallbacks: []text.Font{nil}})
	}
	r.standIns[i].Fallbacks[0] = r.Font
	return r.standIns[i]
}

func (r *RichLabel) canLoad() bool { return r.tree != nil && r.tree.Resources != nil }

// loadImages logs a failure only the first time in a row that a path fails.
func (r *RichLabel) loadImages() {
	before := r.images
	r.images, r.missing = map[string]*texture.Texture{}, 0
	for _, p := range r.pieces {
		if _, tried := r.images[p.Image]; tried || p.Image == "" || r.missing == mostMissingImages {
			continue
		}
		if !r.canLoad() {
			r.missing, r.triedAt = 1, -ticksBetweenTries // try as soon as there is a tree
			return
		}
		image, err := resource.Load[*texture.Texture](r.tree.Resources, p.Image)
		if r.images[p.Image] = image; err == nil {
			continue
		}
		r.missing, r.triedAt = r.missing+1, r.tree.Ticks()
		if was, tried := before[p.Image]; !tried || was != nil {
			slog.Error("a rich label cannot show an image: "+err.Error(), "node", r.Name())
		}
	}
}

// imageSize fills in the sides that a tag left open.
func imageSize(own, asked cells.Vec2) cells.Vec2 {
	switch {
	case asked.X == 0 || own.X == 0:
		return own
	case asked.Y == 0:
		return own.Mul(asked.X / own.X)
	}
	return asked
}

// Bounds returns the rectangle that the text and its images take in the label's own space.
func (r *RichLabel) Bounds() cells.Rect {
	r.layOut()
	return r.layout.Bounds()
}

// Draw draws the text and its images, which take the opacity of Color.
func (r *RichLabel) Draw(c *render.Canvas) {
	r.layOut()
	r.drawLayout(c)
	tint := c.Tint
	c.Tint = tint.Faded(r.Color.Get().A)
	for _, box := range r.layout.Boxes() {
		image := r.images[r.pieces[box.Span].Image]
		c.Texture(image, box.Rect, box.Rect.Size.X < image.Size().X)
	}
	c.Tint = tint
}
