package picture

import (
	"cmp"
	"fmt"
	"image"
	"slices"
)

// The directions of a tag.
const (
	forward = iota
	reverse
	pingPong
	reversePingPong
)

// readTags cuts a tag that reaches past the last frame down to it.
func (s *sprite) readTags(r *reader) error {
	count := r.uint16()
	r.take(8)
	for ; count > 0 && !r.short; count-- {
		first, last := min(r.uint16(), s.frameCount-1), min(r.uint16(), s.frameCount-1)
		direction, repeats := r.uint8(), r.uint16()
		r.take(10) // reserved bytes and colour
		name := r.text()
		switch {
		case direction > reversePingPong:
			return unknown("tag direction", direction)
		case first > last:
			return damaged("the tag %q ends before it starts", name)
		}
		if err := s.addAnimation(name, first, last, direction, repeats); err != nil {
			return err
		}
	}
	return nil
}

// addAnimation spells a tag out. A ping-pong counts each direction as a repeat
// and does not double the frame it turns on, so a finite one is one long loop.
func (s *sprite) addAnimation(name string, first, last, direction, repeats int) error {
	span := int64(last - first)
	length, loops := span+1, repeats
	if direction >= pingPong && span > 0 {
		if length = 2 * span; repeats > 0 {
			length, loops = int64(repeats)*span+1, 1
		}
	}
	if length > int64(maxAnimationSteps-s.animationSteps) {
		return fmt.Errorf("the tags are too long: with %q they play more than %d frames", name, maxAnimationSteps)
	}
	s.animationSteps += int(length)
	frame, step := first, 1
	if direction == reverse || direction == reversePingPong {
		frame, step = last, -1
	}
	frames := make([]int, length)
	for i := range frames {
		frames[i] = frame
		if frame += step; frame == first || frame == last {
			step = -step
		}
	}
	s.animations = append(s.animations, Animation{Name: name, Frames: frames, Loops: loops})
	return nil
}

// readSlice leaves out keys that lie past the last frame.
func (s *sprite) readSlice(r *reader) error {
	const hasCenter, hasPivot = 1, 2
	count, flags := r.uint32(), r.uint32()
	r.take(4)
	slice := Slice{Name: r.text()}
	for ; count > 0 && !r.short; count-- {
		frame := r.uint32()
		key := SliceKey{Frame: int(frame), Bounds: readRectangle(r), HasCenter: flags&hasCenter != 0, HasPivot: flags&hasPivot != 0}
		if key.HasCenter {
			key.Center = readRectangle(r)
		}
		if key.HasPivot {
			key.Pivot = image.Pt(r.int32(), r.int32())
		}
		if key.Bounds != key.Bounds.Canon() || key.Center != key.Center.Canon() {
			return damaged("the slice %q has a negative size", slice.Name)
		}
		if frame < uint32(s.frameCount) {
			slice.Keys = append(slice.Keys, key)
		}
	}
	slices.SortStableFunc(slice.Keys, func(a, b SliceKey) int { return cmp.Compare(a.Frame, b.Frame) })
	s.slices = append(s.slices, slice)
	return nil
}

func readRectangle(r *reader) image.Rectangle {
	corner := image.Pt(r.int32(), r.int32())
	return image.Rectangle{corner, corner.Add(image.Pt(r.int32(), r.int32()))}
}
