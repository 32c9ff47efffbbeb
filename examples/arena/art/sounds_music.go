package main

// The music is four bars of sixteen steps in A minor, at 120 beats a minute.
const (
	stepSeconds = 0.125
	barSteps    = 16
)

var (
	chords = []struct {
		bass int
		keys [4]int
	}{
		{45, [4]int{69, 72, 76, 79}},
		{41, [4]int{69, 72, 76, 77}},
		{38, [4]int{69, 72, 74, 77}},
		{40, [4]int{67, 71, 74, 76}},
	}
	arpeggio = [barSteps]int{0, 2, 1, 3, 0, 2, 3, 1, 0, 2, 1, 3, 2, 3, 1, 2}
)

func music() track {
	t := newTrack(float64(len(chords)) * barSteps * stepSeconds)
	for bar, chord := range chords {
		start := float64(bar) * barSteps * stepSeconds
		for _, key := range chord.keys {
			t.add(note{at: start, length: 3, attack: 0.7, from: hertz(key - 12), timbre: glassy, level: 0.16})
		}
		for step, index := range arpeggio {
			at := start + float64(step)*stepSeconds
			pluck := note{at: at, length: 0.2, from: hertz(chord.keys[index]), timbre: hollow, level: 0.17}
			echo := pluck
			echo.at, echo.level, echo.timbre = at+3*stepSeconds, 0.06, pure
			t.add(pluck, echo)
			t.add(rhythm(at, step, chord.bass)...)
		}
	}
	return t
}

func rhythm(at float64, step, bassKey int) (notes []note) {
	switch step % 4 {
	case 0:
		notes = append(notes, note{at: at, length: 0.2, from: 130, to: 36, timbre: pure, level: 0.9})
	case 2:
		notes = append(notes,
			note{at: at, length: 0.22, attack: 0.008, from: hertz(bassKey), timbre: buzzy, level: 0.45},
			note{at: at, length: 0.04, from: 7000, level: 0.12},
		)
	case 3:
		notes = append(notes, note{at: at, length: 0.12, attack: 0.008, from: hertz(bassKey + 12), timbre: buzzy, level: 0.22})
	}
	if step%8 == 4 {
		notes = append(notes, note{at: at, length: 0.15, from: 2800, to: 1200, level: 0.4})
	}
	return notes
}
