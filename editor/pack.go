package editor

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/vfs"
)

type packCommand struct {
	Folder string `arg:"" optional:"" help:"With --mod, the mod's folder; it is checked as a mod of the project. By default the root is the mod."`
	Target string `enum:",linux,windows,macos,darwin,web" default:"" placeholder:"SYSTEM" help:"linux, windows, macos or web. By default, this system."`
	Arch   string `help:"The processor, such as amd64 or arm64. By default, this one."`
	Mod    bool   `help:"Make a mod's zip instead of a game."`
	Out    string `short:"o" placeholder:"PATH" help:"Where to put it. By default, in the folder build."`
}

func (*packCommand) needsClasses() {}

func (c *packCommand) Run(p *project) (err error) {
	switch {
	case c.Mod && c.Target != "":
		return errors.New("a mod is the same on every system; leave out --target")
	case c.Mod:
		err = c.packMod(p)
	case c.Folder != "":
		return errors.New("only --mod takes a folder; name a project with --root")
	default:
		err = c.packGame(p)
	}
	if err != nil {
		return err
	}
	return p.print(map[string]string{"out": c.Out}, "packed "+c.Out)
}

func (p *project) checkForPacking() error {
	report, finish := progress("checking")
	defer finish()
	if _, err := p.Check(report); err != nil {
		return fmt.Errorf("nothing was packed, because of these problems:\n%w", err)
	}
	return nil
}

func (c *packCommand) packMod(p *project) (err error) {
	folder := realPath(cmp.Or(c.Folder, p.root))
	c.Out = cmp.Or(c.Out, filepath.Join("build", filepath.Base(folder)+".zip"))
	if !strings.EqualFold(filepath.Ext(c.Out), ".zip") {
		return fmt.Errorf("%s is no name for a mod; end it with .zip", c.Out)
	}
	if folder == p.root {
		err = checkSyntax(p.Session)
	} else if _, err = p.Mount(folder); err == nil {
		err = p.checkForPacking()
	}
	if err != nil {
		return err
	}
	archive, _, err := c.archive(folder)
	if err != nil {
		return err
	}
	return writeFile(c.Out, archive)
}

// checkSyntax is all that can be checked of a mod without its game.
func checkSyntax(s *resource.Session) error {
	files, err := s.Files()
	for _, file := range files {
		_, fault := s.References(file)
		err = errors.Join(err, fault)
	}
	return err
}

// archive zips what a folder does not ignore, less Go source and what packing makes.
func (c *packCommand) archive(folder string) (data []byte, files []string, err error) {
	mount, err := vfs.OpenFolder(folder)
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, mount.Close()) }()
	if files, err = mount.List(); err != nil {
		return nil, nil, err
	}
	out, builds := filepath.ToSlash(realPath(c.Out)), filepath.ToSlash(realPath("build"))
	files = slices.DeleteFunc(files, func(name string) bool {
		whole := filepath.ToSlash(filepath.Join(folder, name))
		isOutput := vfs.Within(whole, out) || vfs.Within(out, builds) && vfs.Within(whole, builds)
		return isOutput || path.Ext(name) == ".go" || name == "go.mod" || name == "go.sum"
	})
	var buffer bytes.Buffer
	writer := zip.NewWriter(&buffer)
	for _, name := range files {
		if err := addToArchive(writer, mount, name); err != nil {
			return nil, nil, err
		}
	}
	err = errors.Join(writer.SetComment(vfs.ExactComment), writer.Close())
	return buffer.Bytes(), files, err
}

func addToArchive(writer *zip.Writer, mount *vfs.Mount, name string) error {
	location, err := mount.Find(name)
	if err != nil {
		return err
	}
	data, _, err := location.Read(vfs.MaxFileSize)
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: name, Method: zip.Deflate}
	if slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".ogg", ".mp3"}, strings.ToLower(path.Ext(name))) {
		header.Method = zip.Store // it is compressed already
	}
	entry, err := writer.CreateHeader(header)
	if err == nil {
		_, err = entry.Write(data)
	}
	return err
}

const (
	archiveName = "zzzzzzzz.zip"
	carrySource = "package main\n\nimport (\n\t_ \"embed\"\n\n\ttendonengine \"" + module + "/engine\"\n)\n\n" +
		"//go:embed " + archiveName + "\nvar tendonArchive string\n\nfunc init() { tendonengine.Carry(tendonArchive) }\n"
)

func (c *packCommand) packGame(p *project) error {
	source := gamePackage(p.root)
	if _, err := os.Stat(filepath.Join(p.root, gameFile)); err != nil || source == "" {
		return fmt.Errorf("%s is not a game: that needs a %s, and a Go main package there or in the folder above", p.root, gameFile)
	}
	if err := p.checkForPacking(); err != nil {
		return err
	}
	system, arch := cmp.Or(strings.Replace(c.Target, "macos", "darwin", 1), runtime.GOOS), cmp.Or(c.Arch, runtime.GOARCH)
	c.Out = cmp.Or(c.Out, filepath.Join("build", filepath.Base(source)+map[string]string{"windows": ".exe", "darwin": "-macos", "web": "-web"}[system]))
	archive, packed, err := c.archive(p.root)
	if err != nil {
		return err
	}
	files, err := withoutEmbeddedAssets(source, p.root, packed)
	if err != nil {
		return err
	}
	files[filepath.Join(source, entryName)], files[filepath.Join(source, archiveName)] = []byte(carrySource), archive
	program := realPath(c.Out)
	if system == "web" {
		system, arch, program = "js", "wasm", filepath.Join(program, "game.wasm")
	}
	err = goBuild(source, files, []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0"}, "-trimpath", "-ldflags=-s -w", "-o", program)
	if err != nil || system != "js" {
		return err
	}
	return writePage(p, c.Out)
}

// withoutEmbeddedAssets keeps the game's own //go:embed from shipping the assets
// a second time, or the ignored files at all. A file that it names exactly stays.
func withoutEmbeddedAssets(source, root string, packed []string) (map[string][]byte, error) {
	game, err := build.ImportDir(source, 0)
	if err != nil || len(game.EmbedPatterns) == 0 {
		return map[string][]byte{}, err
	}
	files := map[string][]byte{}
	return files, filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(name) == ".go" || strings.HasPrefix(entry.Name(), "go.") {
			return err
		}
		fromSource, _ := filepath.Rel(source, name)
		fromRoot, _ := filepath.Rel(root, name)
		if _, isPacked := slices.BinarySearch(packed, filepath.ToSlash(fromRoot)); slices.Contains(game.EmbedPatterns, filepath.ToSlash(fromSource)) {
			return nil
		} else if files[name] = nil; isPacked {
			files[name] = []byte{}
		}
		return nil
	})
}
