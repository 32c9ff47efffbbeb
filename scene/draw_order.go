package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/scene/render"
)

// A height gives a point's y in the space of the node that sorts.
type height struct {
	slope  cells.Vec2
	origin float64
}

func (h *height) of(point cells.Vec2) float64 { return h.slope.Dot(point) + h.origin }

// A span is runs that keep together when they are sorted.
type span struct {
	key        uint32
	start, end int32
}

// A sorter is the memory that sorting needs.
type sorter struct {
	spans, spareSpans []span // a stack: those of an inner sort lie on top
	spareStamps       []render.Stamp
	spareRuns         []run
}

// addSorting adds a node that has YSort, under one that has not. It sorts only
// what is on the target.
func (l *drawList) addSorting(n *Node2D, above, here *placement) {
	firstSpan, firstRun := len(l.spans), l.seal()
	here.height = height{slope: cells.V(0, 1)}
	l.addMember(n, above, here, 0)
	l.arrange(firstRun, l.spans[firstSpan:])
	l.spans = l.spans[:firstSpan]
}

// addSorted adds a node whose parent sorts by y.
func (l *drawList) addSorted(n *Node2D, above *placement) {
	y, start := above.height.of(n.Position.Get()), len(l.runs)
	switch {
	case len(n.children) == 0:
		l.addOwn(n, above)
	case n.YSort:
		var here placement
		here.enter(n, above)
		across, down := n.axes(sincos(n.Rotation.Get()))
		here.height = height{cells.V(above.height.slope.Dot(across), above.height.slope.Dot(down)), y}
		l.addMember(n, above, &here, y)
		return
	default:
		l.addBranch(n, above)
	}
	l.endSpan(start, y)
}

// addMember adds a node that has YSort, and its children, as spans of their own.
func (l *drawList) addMember(n *Node2D, above, here *placement, y float64) {
	start := len(l.runs)
	l.addOwn(n, above)
	l.endSpan(start, y)
	here.sorts = true
	l.addChildren(n, here)
}

// seal ends the last run, and returns the number of runs.
func (l *drawList) seal() int {
	l.open = nil
	return len(l.runs)
}

func (l *drawList) endSpan(start int, y float64) {
	if start == len(l.runs) {
		return
	}
	const sign = 1 << 31
	key := math.Float32bits(float32(math.Abs(y))) | sign
	if y < 0 {
		key = ^key
	}
	l.spans = append(l.spans, span{key, int32(start), int32(l.seal())})
}

func (l *drawList) sortByZ() {
	for start, end := 0, 1; start < len(l.runs); end++ {
		if z := l.runs[start].z; end == len(l.runs) || l.runs[end].z != z {
			l.spans, start = append(l.spans, span{uint32(z + maxZ), int32(start), int32(end)}), end
		}
	}
	l.arrange(0, l.spans)
}

// arrange sorts the spans that make up all runs from first on, and joins the
// runs that then lie side by side and are drawn alike.
func (l *drawList) arrange(first int, spans []span) {
	if slices.IsSortedFunc(spans, byKey) {
		return
	}
	l.spareRuns = append(l.spareRuns[:0], l.runs[first:]...)
	clear(l.runs[first:])
	l.runs, l.open = l.runs[:first], nil
	firstStamp := len(l.stamps)
	for i := range l.spareRuns {
		firstStamp -= int(l.spareRuns[i].stamps)
	}
	l.spareStamps, l.stamps = append(l.spareStamps[:0], l.stamps[firstStamp:]...), l.stamps[:firstStamp]
	for _, s := range l.sorted(spans) {
		for i := int(s.start); i < int(s.end); i++ {
			r := &l.spareRuns[i-first]
			if r.stamps == 0 {
				l.runs, l.open = append(l.runs, *r), nil
			}
			for k := range int(r.stamps) {
				if !l.extends(r.look, r.texture, r.frame) {
					l.begin(r.look, r.texture, r.frame)
				}
				l.open.stamps++
				l.stamps = append(l.stamps, l.spareStamps[int(r.first)-firstStamp+k])
			}
		}
	}
	l.seal()
	clear(l.spareRuns)
}

func byKey(a, b span) int { return cmp.Compare(a.key, b.key) }

// sorted returns spans by key, and equal ones in the order they had. For many it
// is a radix sort, one byte at a time.
func (s *sorter) sorted(spans []span) []span {
	const few = 48
	if len(spans) <= few {
		slices.SortStableFunc(spans, byKey)
		return spans
	}
	s.spareSpans = slices.Grow(s.spareSpans[:0], len(spans))
	other := s.spareSpans[:len(spans)]
	for shift := 0; shift < 32; shift += 8 {
		var next [256]int32
		for i := range spans {
			next[uint8(spans[i].key>>shift)]++
		}
		if int(next[uint8(spans[0].key>>shift)]) == len(spans) {
			continue
		}
		total := int32(0)
		for digit, count := range next {
			next[digit], total = total, total+count
		}
		for _, each := range spans {
			digit := uint8(each.key >> shift)
			other[next[digit]] = each
			next[digit]++
		}
		spans, other = other, spans
	}
	return spans
}
