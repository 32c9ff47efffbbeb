package codec

import (
	"encoding/binary"
	"math/bits"
)

// decoderDelay is how many samples late every MP3 decoder's output is.
const decoderDelay = 529

func parseMP3(file []byte) (*Clip, error) {
	frames, err := splitMP3(file)
	if err != nil {
		return nil, err
	}
	first := frames[0]
	info, isInfo := readMP3Info(first)
	if isInfo {
		frames = frames[1:]
	}
	if int64(len(frames)) < info.frames {
		return nil, cutOff("it has %d of %d MP3 frames", len(frames), info.frames)
	}
	channels := 1
	for _, frame := range frames {
		if !frame.mono() {
			channels = 2
		}
	}
	length := int64(len(frames))*int64(first.samples()) - int64(info.lead+info.tail)
	clip, err := newClip(int64(first.rate()), int64(channels), length)
	if err != nil {
		return nil, err
	}
	clip.open = func(frame int) (decoder, error) { // an MP3 loops as a whole, so frame is 0
		next, err := openMP3(frames, channels)
		return skipping((info.lead+frame)*channels, next), err
	}
	return clip, nil
}

// skipID3 returns what follows the ID3v2 tags that data starts with.
func skipID3(data []byte) ([]byte, error) {
	const headerSize, hasFooter = 10, 0x10
	for has(data, 0, "ID3") {
		size := headerSize
		if len(data) >= headerSize {
			for i, b := range data[6:headerSize] {
				size += int(b&0x7f) << (21 - 7*i)
			}
			if data[5]&hasFooter != 0 {
				size += headerSize
			}
		}
		if size > len(data) {
			return nil, cutOff("it ends inside an ID3 tag")
		}
		data = data[size:]
	}
	return data, nil
}

// splitMP3 returns at least one frame. It passes over tags and other bytes between frames.
func splitMP3(data []byte) (frames []mp3Frame, err error) {
	if first := mp3Frame(data); len(first) >= 4 && !first.valid() {
		if coding := first.rareCoding(); coding != "" {
			return nil, unsupported(coding)
		}
		return nil, damaged("its first MP3 header is not valid")
	}
	for len(data) > 0 {
		frame := mp3Frame(data)
		switch {
		case len(frame) < 4 && frame[0] == 0xff, frame.valid() && frame.size() > len(frame):
			return nil, cutOff("it ends inside an MP3 frame")
		case has(data, 0, "ID3"):
			if data, err = skipID3(data); err != nil {
				return nil, err
			}
		case !frame.valid():
			data = nextFrames(data[1:])
		case frame.size() < frame.mainAt():
			return nil, damaged("an MP3 frame is too small")
		case frames != nil && frame.rate() != frames[0].rate():
			return nil, unsupported("MP3 that changes its sample rate")
		default:
			frames, data = append(frames, frame[:frame.size()]), data[frame.size():]
		}
	}
	return frames, nil
}

// nextFrames returns data from the first run of like headers on. A tag may hold one by chance.
func nextFrames(data []byte) []byte {
	const run = 3
	for ; len(data) > 0; data = data[1:] {
		frame, found := mp3Frame(data), 0
		for found < run && frame.valid() && frame.rate() == mp3Frame(data).rate() && frame.size() <= len(frame) {
			frame, found = frame[frame.size():], found+1
		}
		if found == run {
			break
		}
	}
	return data
}

// mp3Info is what an encoder says in a first frame that holds no sound.
type mp3Info struct {
	frames     int64 // that must follow
	lead, tail int   // decoded samples that are not part of the sound
}

func readMP3Info(frame mp3Frame) (info mp3Info, found bool) {
	const vbriAt, hasFrames, hasBytes, hasTable, hasQuality = 36, 1, 2, 4, 8
	be := binary.BigEndian
	if has(frame, vbriAt, "VBRI") && len(frame) >= vbriAt+18 {
		return mp3Info{frames: int64(be.Uint32(frame[vbriAt+14:])) - 1}, true // some count this frame
	}
	at := 4 + frame.sideSize() // even after a checksum
	if !has(frame, at, "Xing") && !has(frame, at, "Info") || len(frame) < at+12 {
		return info, false
	}
	flags := frame[at+7]
	if flags&hasFrames != 0 {
		info.frames = int64(be.Uint32(frame[at+8:]))
	}
	if at += 8 + 4*bits.OnesCount8(flags&(hasFrames|hasBytes|hasQuality)); flags&hasTable != 0 {
		at += 100
	}
	if len(frame) >= at+24 && (has(frame, at, "LAME") || has(frame, at, "Lav") || has(frame, at, "L3.9")) {
		gaps := int(be.Uint32(frame[at+20:]) & 0xffffff)
		info.lead, info.tail = gaps>>12+decoderDelay, max(gaps&0xfff-decoderDelay, 0)
	}
	return info, true
}
