package main

import (
	"archive/zip"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing/fstest"

	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/scene"
	"github.com/tendon-engine/tendon/tween"
)

// scaled returns a row at its usual size and at ten times that. Both give the time per item.
func scaled(name string, usual int, run func(m *meter, s *resource.Session, folder string, size int)) []row {
	at := func(size int) func(*meter, string) {
		return withSession(func(m *meter, s *resource.Session, folder string) { run(m, s, folder, size) })
	}
	return []row{{name, at(usual)}, {name + largeSuffix, at(10 * usual)}}
}

var scaleRows = slices.Concat(
	scaled("siblings", 100000, timeSiblings),
	scaled("tween_churn", nodes, timeTweenChurn),
	scaled("tween_by_name", nodes, timeTweensByName),
	scaled("signal_listeners", 10000, func(m *meter, _ *resource.Session, _ string, size int) { timeSignal(m, size) }),
	scaled("list_load", 100000, timeListLoad),
	scaled("list_save", 100000, timeListSave),
	scaled("scene_save", nodes, timeSceneSave),
	scaled("scene_reload", 5000, timeSceneReload),
	scaled("load_hit_unwatched", files, func(m *meter, s *resource.Session, _ string, size int) { timeHits(m, s, size) }),
	scaled("load_through_mounts", 20, timeMounts),
	scaled("preload", projectFiles, timePreload),
	scaled("load_zip", files, timeZip),
	scaled("check_command", projectFiles, timeCheckCommand),
	[]row{{"arena_first_frame", func(m *meter, folder string) {
		arena := build(folder, "examples/arena")
		m.repeat(1, func() {
			check(exec.Command(arena, "-ticks", "1", "-screenshot", filepath.Join(folder, "first.png")).Run())
		})
	}}},
)

func build(folder, program string) string {
	built := filepath.Join(folder, "program.exe")
	check(exec.Command("go", "build", "-o", built, "github.com/tendon-engine/tendon/"+program).Run())
	return built
}

func timeSiblings(m *meter, _ *resource.Session, _ string, size int) {
	tree, order, all := scene.NewTree(nil, 0), rand.New(rand.NewPCG(1, 1)).Perm(size), make([]*scene.Node2D, size)
	m.repeat(size, func() {
		for i := range all {
			all[i] = resource.New[*scene.Node2D]()
			tree.Root().AddChild(all[i])
		}
		for _, i := range order {
			all[i].Free()
		}
	})
	expect(len(slices.Collect(scene.Children[scene.AnyNode](tree.Root()))) == 0, "no children left")
}

func timeTweenChurn(m *meter, _ *resource.Session, _ string, size int) {
	const frames = 4
	tree := scene.NewTree(nil, 0)
	all := grouped[*scene.Node2D](tree, size)
	m.repeat(size*frames, func() {
		for range frames {
			for _, n := range all {
				n.Tween().Then(tween.To(&n.Rotation, 1, 1.5*tick).Relative())
			}
			tree.Update(2 * tick)
		}
	})
	expect(all[size-1].Rotation.Get() == rounds*frames, "every tween ended")
}

// timeTweensByName counts the lookup, the start and one step.
func timeTweensByName(m *meter, _ *resource.Session, _ string, size int) {
	tree := scene.NewTree(nil, 0)
	all := grouped[*scene.Node2D](tree, size)
	m.repeat(size, func() {
		for _, n := range all {
			n.Tween().Then(tween.To(must(resource.Place[float64](n, "position:x")), 1, tick).Relative())
		}
		tree.Update(2 * tick)
	})
	expect(all[size-1].Position.Get().X == rounds, "every tween ended")
}

func saveList(s *resource.Session, size int) *stats {
	long := &stats{}
	for i := range size {
		long.Tags = append(long.Tags, fmt.Sprint("tag ", i))
	}
	check(s.SaveAs(long, "long.resource"))
	return long
}

func timeListLoad(m *meter, s *resource.Session, folder string, size int) {
	saveList(s, size)
	m.inFreshSessions(folder, size, func(s *resource.Session) {
		expect(len(must(resource.Load[*stats](s, "long.resource")).Tags) == size, "the whole list")
	})
}

func timeListSave(m *meter, s *resource.Session, _ string, size int) {
	long := saveList(s, size)
	m.repeat(size, func() {
		long.Tags[size/2] += "!"
		check(s.Save(long))
	})
	expect(!s.Changed(long), "a saved list")
}

func timeSceneSave(m *meter, s *resource.Session, folder string, size int) {
	writeScene(folder, "big.scene", size)
	packed := must(resource.Load[*scene.Scene](s, "big.scene"))
	root := must(scene.Instantiate[*scene.Node2D](packed))
	m.repeat(size, func() {
		root.Rotate(1)
		check(scene.Save(s, root, "big.scene"))
	})
	expect(must(scene.Instantiate[*scene.Node2D](packed)).Rotation.Get() == rounds, "the saved value")
}

func timeSceneReload(m *meter, s *resource.Session, folder string, size int) {
	packed, tree := smallScene(s, folder), scene.NewTree(s, 0)
	var last *scene.Node2D
	for range size {
		last = must(scene.Instantiate[*scene.Node2D](packed))
		tree.Root().AddChild(last)
	}
	for round := range rounds {
		writeScene(folder, "small.scene", 11+round)
		m.round(size, func() {
			check(s.Revert(packed))
			tree.Update(tick)
		})
	}
	expect(hasSprite(last, "N13", 13.5), "the added node")
}

// timeMounts gives the time per mount of a first load without an extension, from beneath them all.
func timeMounts(m *meter, s *resource.Session, folder string, size int) {
	const loads = 200
	_, paths := saveStats(s, loads)
	for range rounds {
		s := must(resource.Open(folder))
		for i := range size {
			mod := filepath.Join(folder, fmt.Sprint("mod", i))
			if i%2 == 0 {
				check(os.MkdirAll(mod, 0o777))
				must(s.Mount(mod))
			} else {
				must(s.MountFS(fstest.MapFS{"other.resource": {}}))
			}
		}
		m.round(loads*size, func() {
			for i, path := range paths {
				expect(must(resource.Load[*stats](s, path[:len(path)-len(".resource")])).Health == 100+i, "the file beneath")
			}
		})
		check(s.Close())
	}
}

func timePreload(m *meter, _ *resource.Session, folder string, size int) {
	paths := writeProject(folder, size)
	m.inFreshSessions(folder, size, func(s *resource.Session) {
		expect(must(s.Preload(context.Background(), paths))[size-1].(*stats).Health == size-1, "the last file")
	})
}

func timeZip(m *meter, _ *resource.Session, folder string, size int) {
	source, empty, archive := filepath.Join(folder, "source"), filepath.Join(folder, "empty"), filepath.Join(folder, "all.zip")
	paths, file := writeProject(source, size), must(os.Create(archive))
	writer := zip.NewWriter(file)
	check(writer.AddFS(os.DirFS(source)))
	check(writer.Close())
	check(file.Close())
	check(os.Mkdir(empty, 0o777))
	m.inFreshSessions(empty, size, func(s *resource.Session) {
		must(s.Mount(archive))
		for i, path := range paths {
			expect(must(resource.Load[*stats](s, path)).Health == i, "a zipped file")
		}
	})
}

func timeCheckCommand(m *meter, _ *resource.Session, folder string, size int) {
	tendon, root := build(folder, "cmd/tendon"), filepath.Join(folder, "assets")
	for i := range size {
		writeText(root, fmt.Sprintf("%d/%d.resource", i/100, i), fmt.Sprintf("_class = \"Sheet\"\ncolumns = %d\nsource = { _file = \"../wide.png\" }\n", 1+i%64))
	}
	writeText(root, "wide.png", string(imageFile(0)))
	m.repeat(size, func() { check(exec.Command(tendon, "--root", root, "check").Run()) })
}
