package main

import "path/filepath"

// A recipe makes one sound, whose loudest sample is at peak. What plays often is quiet.
type recipe struct {
	name  string
	peak  float64
	track func() track
}

var sounds = []recipe{
	{"shoot", 0.18, shoot},
	{"hit", 0.22, hit},
	{"explode", 0.42, explode},
	{"hurt", 0.4, hurt},
	{"pickup", 0.3, pickup},
	{"dash", 0.26, dash},
	{"wave", 0.32, wave},
	{"select", 0.22, choose},
	{"music", 0.35, music},
}

// path is relative to the assets folder.
func (r recipe) path() string { return "sounds/" + r.name + ".wav" }

func (r recipe) render() []byte { return r.track().wav(r.peak) }

func writeSounds(dir string) error {
	for _, r := range sounds {
		if err := writeFile(filepath.Join(dir, r.path()), r.render()); err != nil {
			return err
		}
	}
	return nil
}

func shoot() track {
	return newTrack(0.12).add(
		note{length: 0.12, from: 1300, to: 280, timbre: glassy, level: 1},
		note{length: 0.06, from: 420, to: 160, timbre: pure, level: 0.5},
	)
}

func hit() track {
	return newTrack(0.08).add(
		note{length: 0.08, from: 520, to: 210, timbre: hollow, level: 1},
		note{length: 0.04, from: 2600, to: 900, level: 1},
	)
}

func explode() track {
	return newTrack(0.55).add(
		note{length: 0.55, from: 1900, to: 70, level: 1.6},
		note{length: 0.35, from: 130, to: 38, timbre: glassy, level: 0.9},
	)
}

func hurt() track {
	return newTrack(0.36).add(
		note{length: 0.36, from: 330, to: 90, timbre: buzzy, level: 1},
		note{length: 0.36, from: 349, to: 96, timbre: hollow, level: 0.7},
		note{length: 0.12, from: 1400, to: 300, level: 1},
	)
}

func pickup() track {
	t := newTrack(0.38)
	for i, key := range []int{76, 81, 84, 88} {
		t.add(note{at: 0.05 * float64(i), length: 0.22, from: hertz(key), timbre: glassy, level: 1})
	}
	return t
}

func dash() track {
	return newTrack(0.24).add(
		note{length: 0.24, attack: 0.07, from: 350, to: 3200, level: 2},
		note{length: 0.22, attack: 0.03, from: 190, to: 760, timbre: pure, level: 0.45},
	)
}

func wave() track {
	t := newTrack(0.95)
	for i, key := range []int{57, 64, 69, 76} {
		n := note{at: 0.11 * float64(i), length: 0.6, attack: 0.02, from: hertz(key), timbre: buzzy, level: 1}
		t.add(n)
		n.from, n.level = n.from*1.006, 0.5
		t.add(n)
	}
	return t
}

func choose() track {
	return newTrack(0.14).add(
		note{length: 0.07, from: hertz(76), timbre: glassy, level: 0.8},
		note{at: 0.04, length: 0.09, from: hertz(81), timbre: glassy, level: 1},
	)
}
