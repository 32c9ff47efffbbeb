package codec

import "math"

// A share is how much of a channel goes to the left and to the right.
type share [2]float32

const halfPower = math.Sqrt2 / 2

var (
	frontLeft  = share{1, 0}
	frontRight = share{0, 1}
	centre     = share{halfPower, halfPower}
	subwoofer  = share{}
	otherLeft  = share{halfPower, 0}
	otherRight = share{0, halfPower}
)

// A downmix has a share for each channel. It is nil for mono and stereo.
type downmix []share

// newDownmix puts the channels that layout lacks in the centre, and scales all
// so that the sum cannot pass full scale.
func newDownmix(channels int, layout []share) downmix {
	if channels <= 2 {
		return nil
	}
	mix := make(downmix, channels)
	var left, right float32
	for i := range mix {
		if mix[i] = centre; i < len(layout) {
			mix[i] = layout[i]
		}
		left, right = left+mix[i][0], right+mix[i][1]
	}
	scale := 1 / max(left, right, 1)
	for i, s := range mix {
		mix[i] = share{s[0] * scale, s[1] * scale}
	}
	return mix
}

// apply mixes in place, and returns the shorter slice.
func (d downmix) apply(samples []float32) []float32 {
	if d == nil {
		return samples
	}
	frames := len(samples) / len(d)
	for frame := range frames {
		var left, right float32
		for channel, s := range d {
			sample := samples[frame*len(d)+channel]
			left, right = left+sample*s[0], right+sample*s[1]
		}
		samples[2*frame], samples[2*frame+1] = left, right
	}
	return samples[:2*frames]
}

// wavSpeakers has the speaker of each bit in a WAV channel mask.
var wavSpeakers = []share{
	frontLeft, frontRight, centre, subwoofer, otherLeft, otherRight, frontLeft, frontRight, centre,
	otherLeft, otherRight, centre, otherLeft, centre, otherRight, otherLeft, centre, otherRight,
}

// usualMasks is for WAV files that have no mask, by their number of channels.
var usualMasks = map[int]uint32{3: 0x7, 4: 0x33, 5: 0x37, 6: 0x3f, 7: 0x70f, 8: 0x63f}

func wavLayout(channels int, mask uint32) (layout []share) {
	if mask == 0 {
		mask = usualMasks[channels]
	}
	for bit, speaker := range wavSpeakers {
		if mask>>bit&1 != 0 {
			layout = append(layout, speaker)
		}
	}
	return layout
}

var vorbisLayouts = map[int][]share{
	3: {frontLeft, centre, frontRight},
	4: {frontLeft, frontRight, otherLeft, otherRight},
	5: {frontLeft, centre, frontRight, otherLeft, otherRight},
	6: {frontLeft, centre, frontRight, otherLeft, otherRight, subwoofer},
	7: {frontLeft, centre, frontRight, otherLeft, otherRight, centre, subwoofer},
	8: {frontLeft, centre, frontRight, otherLeft, otherRight, otherLeft, otherRight, subwoofer},
}
