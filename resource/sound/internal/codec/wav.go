package codec

import "io"

// wavChunks holds the bodies of the chunks that matter.
type wavChunks struct{ format, data, sampler []byte }

func splitWAV(file []byte) (chunks wavChunks, err error) {
	if len(file) < 12 {
		return chunks, cutOff("it ends in its header")
	}
	if !has(file, 8, "WAVE") {
		return chunks, unsupported("a RIFF file that is not WAV")
	}
	length, end := int64(len(file)), 8+int64(le.Uint32(file[4:]))
	at := int64(12)
	for at+8 <= min(end, length) {
		name, size := string(file[at:at+4]), int64(le.Uint32(file[at+4:]))
		if at += 8; size > length-at {
			return chunks, cutOff("its %q chunk has %d of %d bytes", name, length-at, size)
		}
		switch body := file[at : at+size]; {
		case name == "fmt " && chunks.format == nil:
			chunks.format = body
		case name == "data" && chunks.data == nil:
			chunks.data = body
		case name == "smpl":
			chunks.sampler = body
		}
		at += size + size%2
	}
	// Some writers leave out the last padding byte, or count the first eight bytes too.
	if forgiven := at >= length && (end == at || end == length+8); end > length && !forgiven {
		return chunks, cutOff("it has %d of %d bytes", length, end)
	}
	if chunks.format == nil || chunks.data == nil {
		return chunks, cutOff(`it lacks a "fmt " or a "data" chunk`)
	}
	return chunks, nil
}

func parseWAV(file []byte) (*Clip, error) {
	chunks, err := splitWAV(file)
	if err != nil {
		return nil, err
	}
	format, err := parseWAVFormat(chunks.format)
	if err != nil {
		return nil, err
	}
	frames := len(chunks.data) / (format.channels * format.width)
	clip, err := newClip(format.rate, int64(format.channels), int64(frames))
	if err != nil {
		return nil, err
	}
	if s := chunks.sampler; len(s) >= 60 && le.Uint32(s[28:]) > 0 {
		first, last := int64(le.Uint32(s[44:])), int64(le.Uint32(s[48:]))
		if last > first { // editors write an unset loop as two zeros
			clip.setLoop(first, last+1)
		}
	}
	clip.open = func(frame int) (decoder, error) {
		return format.decoder(chunks.data[frame*format.channels*format.width:]), nil
	}
	return clip, nil
}

func (f wavFormat) decoder(data []byte) decoder {
	const framesAtOnce = 1024
	buffer, mix := make([]float32, framesAtOnce*f.channels), newDownmix(f.channels, wavLayout(f.channels, f.mask))
	return func() ([]float32, error) {
		samples := buffer[:min(framesAtOnce, len(data)/f.width/f.channels)*f.channels]
		if len(samples) == 0 {
			return nil, io.EOF
		}
		for i := range samples {
			samples[i], data = f.sample(data), data[f.width:]
		}
		return mix.apply(samples), nil
	}
}
