package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/tendon-engine/tendon/resource"
)

const projectFiles, projectUsers = 20000, 1000

func writeText(folder, name, text string) {
	check(os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o777))
	check(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
}

// writeProject writes files in folders of 100, of which some refer to attack.resource.
func writeProject(folder string, count int) (paths []string) {
	writeText(folder, "attack.resource", "_class = \"Attack\"\n")
	for i := range count {
		text := fmt.Sprintf("_class = \"Stats\"\nhealth = %d\nname = \"Goblin\"\ntags = [\"enemy\", \"melee\"]\n", i)
		if i%(projectFiles/projectUsers) == 0 {
			text += "attack = { _file = \"../attack.resource\" }\n"
		}
		paths = append(paths, fmt.Sprintf("%d/%d.resource", i/100, i))
		writeText(folder, paths[i], text)
	}
	return paths
}

var projectRows = []row{
	{"raw_move", func(m *meter, folder string) { // reads every file, and durably writes those that a move must
		paths := writeProject(folder, projectFiles)
		m.repeat(1, func() {
			for i, path := range paths {
				data := must(os.ReadFile(filepath.Join(folder, path)))
				if i%(projectFiles/projectUsers) == 0 {
					file := must(os.Create(filepath.Join(folder, path)))
					must(file.Write(data))
					check(file.Sync())
					check(file.Close())
				}
			}
		})
	}},
	{"move", withSession(func(m *meter, s *resource.Session, folder string) {
		writeProject(folder, projectFiles)
		from := "attack.resource"
		m.repeat(1, func() {
			check(s.Move(from, "a"+from))
			from = "a" + from
		})
		expect(len(must(s.Referrers(from))) == projectUsers, "rewritten references")
	})},
}
