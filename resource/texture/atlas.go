package texture

import (
	"image"
	"image/draw"
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	// A clear border keeps a smoothed frame from showing its neighbours.
	border = 1
	// A page is a grid of blocks. A frame whose sides are multiples of 16 wastes little of them.
	blockSide, pageBlocks = 16 + 2*border, 56
	largestPacked         = 256
	whiteSide             = 3
)

// A patch is where a frame lies on a page.
type patch struct {
	page *ebiten.Image
	part image.Rectangle
}

// Packed is [Texture.Image] for drawing in batches: an image of up to 256 pixels
// on a side is on a page that it shares with others. The square of 3 pixels in a
// page's top left corner is white, so that plain shapes can be drawn from it too.
// A frame's room is given back when nothing holds the texture, and a page is
// freed with its last frame.
func (t *Texture) Packed(frame int) (_ *ebiten.Image, part image.Rectangle, shared bool) {
	if w := t.whole; w != nil && uint(frame) < uint(len(w.packed)) && w.packed[frame].page != nil {
		return w.packed[frame].page, w.packed[frame].part, true
	}
	v := t.view(frame, 0)
	if v.part.Empty() || max(v.whole.bounds.Max.X, v.whole.bounds.Max.Y) > largestPacked {
		own, part := t.Image(frame)
		return own, part, false
	}
	if v.whole.packed == nil {
		v.whole.packed = make([]patch, len(v.whole.Frames))
	}
	p := &v.whole.packed[v.frame]
	if p.page == nil {
		*p = pack(v.whole, v.frame)
	}
	return p.page, v.part.Add(p.part.Min), true
}

// atlas holds its pages' images weakly; the textures on them keep them alive.
var atlas struct {
	sync.Mutex
	pages    []*page
	released *plot // a list, so that releasing allocates nothing
}

type page struct {
	image weak.Pointer[ebiten.Image]
	taken [pageBlocks]uint64 // a bit for each block, by row
}

// A plot is the blocks that one frame has.
type plot struct {
	page       *page
	blocks     image.Rectangle
	releasedAt int64 // a tick
	next       *plot
}

func pack(w *whole, frame int) patch {
	pixels := image.NewRGBA(w.bounds.Inset(-border))
	source := w.Frames[frame].Pixels
	draw.Draw(pixels, w.bounds, source, source.Bounds().Min, draw.Src)
	size := pixels.Rect.Size()
	onto, p := claim(size.Add(image.Pt(blockSide-1, blockSide-1)).Div(blockSide))
	room := image.Rectangle{Max: size}.Add(p.blocks.Min.Mul(blockSide))
	onto.SubImage(room).(*ebiten.Image).WritePixels(pixels.Pix)
	runtime.AddCleanup(w, release, p)
	return patch{onto, room.Inset(border)}
}

func release(p *plot) {
	atlas.Lock()
	defer atlas.Unlock()
	p.releasedAt, p.next, atlas.released = ebiten.Tick(), atlas.released, p
}

// claim finds room for a size in blocks. What was released in this tick waits,
// because a batch that is not yet drawn may still show it.
func claim(size image.Point) (*ebiten.Image, *plot) {
	atlas.Lock()
	defer atlas.Unlock()
	due := &atlas.released // the latest come first
	for *due != nil && (*due).releasedAt == ebiten.Tick() {
		due = &(*due).next
	}
	for ; *due != nil; *due = (*due).next {
		(*due).page.toggle((*due).blocks)
	}
	atlas.pages = slices.DeleteFunc(atlas.pages, func(p *page) bool { return p.image.Value() == nil })
	for _, p := range atlas.pages {
		if onto := p.image.Value(); onto != nil {
			if blocks, ok := p.take(size); ok {
				return onto, &plot{page: p, blocks: blocks}
			}
		}
	}
	onto := ebiten.NewImage(pageBlocks*blockSide, pageBlocks*blockSide)
	onto.SubImage(image.Rect(0, 0, whiteSide, whiteSide)).(*ebiten.Image).WritePixels(slices.Repeat([]byte{0xff}, 4*whiteSide*whiteSide))
	p := &page{image: weak.Make(onto), taken: [pageBlocks]uint64{1}}
	atlas.pages = append(atlas.pages, p)
	blocks, _ := p.take(size)
	return onto, &plot{page: p, blocks: blocks}
}

// take marks the first free rectangle of a size as taken.
func (p *page) take(size image.Point) (image.Rectangle, bool) {
	for y := 0; y+size.Y <= pageBlocks; y++ {
		starts := uint64(1)<<pageBlocks - 1
		for _, row := range p.taken[y : y+size.Y] {
			starts &^= row
		}
		for range size.X - 1 {
			starts &= starts >> 1
		}
		if starts != 0 {
			blocks := image.Rectangle{Max: size}.Add(image.Pt(bits.TrailingZeros64(starts), y))
			p.toggle(blocks)
			return blocks, true
		}
	}
	return image.Rectangle{}, false
}

func (p *page) toggle(blocks image.Rectangle) {
	for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
		p.taken[y] ^= (1<<blocks.Dx() - 1) << blocks.Min.X
	}
}
