package main

import (
	"fmt"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
)

type stats struct {
	resource.Base
	Health int
	Speed  float64
	Name   string
	Tags   []string
	Color  cells.Color
	Attack *attack
}

type attack struct {
	resource.Base
	Damage, Reach float64
}

func init() {
	resource.Define("Stats", func() *stats { return &stats{} })
	resource.Define("Attack", func() *attack { return &attack{} })
}

const files = 2000

// saveStats writes count files and returns their resources and paths.
func saveStats(s *resource.Session, count int) (all []*stats, paths []string) {
	for i := range count {
		all = append(all, &stats{
			Health: 100 + i, Speed: 1.5 + float64(i)/4, Name: fmt.Sprint("Goblin warrior ", i),
			Tags: []string{"enemy", "melee", "forest"}, Color: cells.RGB(0.25, 0.5, 0.75),
			Attack: &attack{Damage: 12.5, Reach: 48.25},
		})
		paths = append(paths, fmt.Sprintf("stats_%04d.resource", i))
		check(s.SaveAs(all[i], paths[i]))
	}
	return all, paths
}

// withSession gives a row an open session on its folder.
func withSession(run func(m *meter, s *resource.Session, folder string)) func(*meter, string) {
	return func(m *meter, folder string) {
		s := must(resource.Open(folder))
		run(m, s, folder)
		check(s.Close())
	}
}

// inFreshSessions times work once in each of five new sessions.
func (m *meter) inFreshSessions(folder string, operations int, work func(*resource.Session)) {
	for range rounds {
		s := must(resource.Open(folder))
		m.round(operations, func() { work(s) })
		check(s.Close())
	}
}

var resourceRows = []row{
	{"save", withSession(func(m *meter, s *resource.Session, _ string) {
		all, _ := saveStats(s, files)
		m.repeat(files, func() {
			for _, r := range all {
				r.Health++
				check(s.Save(r))
			}
		})
		all[7].Health = 0
		check(s.Revert(all[7]))
		expect(all[7].Health == 107+rounds, "saved values")
	})},
	{"load_cold", withSession(func(m *meter, s *resource.Session, folder string) {
		_, paths := saveStats(s, files)
		m.inFreshSessions(folder, files, func(s *resource.Session) {
			held := make([]*stats, 0, files)
			for _, path := range paths {
				held = append(held, must(resource.Load[*stats](s, path)))
			}
			expect(held[7].Health == 107 && held[7].Attack.Reach == 48.25, "loaded values")
		})
	})},
	{"load_hit", withSession(func(m *meter, s *resource.Session, _ string) {
		check(s.Watch())
		timeHits(m, s, files)
	})},
	{"duplicate_deep", withSession(func(m *meter, s *resource.Session, _ string) {
		const copies = 5000
		all, _ := saveStats(s, 1)
		var duplicate *stats
		m.repeat(copies, func() {
			for range copies {
				duplicate = resource.DuplicateDeep(all[0], resource.Internal)
			}
		})
		expect(duplicate.Attack != all[0].Attack && duplicate.Attack.Reach == 48.25, "deep copy")
	})},
}

func timeHits(m *meter, s *resource.Session, loaded int) {
	const loads = 20000
	all, paths := saveStats(s, loaded)
	m.repeat(loads, func() {
		for range loads {
			hit, err := resource.Load[*stats](s, paths[0])
			expect(err == nil && hit == all[0], "cache hit")
		}
	})
}
