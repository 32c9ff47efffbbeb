package editor

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/tendon-engine/tendon/resource"
)

const gameFile = "game.resource"

// A project is what a command works on.
type project struct {
	*resource.Session
	root string // absolute, without links
	json bool
}

func openProject(root string, json bool) (*project, error) {
	if root == "" {
		root = findRoot()
	}
	session, err := resource.Open(root)
	if err != nil {
		return nil, err
	}
	return &project{session, realPath(root), json}, nil
}

// findRoot returns the nearest folder upwards with a game.resource. From a
// game's source folder, that is its assets.
func findRoot() string {
	isRoot := func(folder string) bool {
		_, err := os.Stat(filepath.Join(folder, gameFile))
		return err == nil
	}
	for folder, below := realPath("."), ""; folder != below; folder, below = filepath.Dir(folder), folder {
		if isRoot(folder) {
			return folder
		}
	}
	if isRoot("assets") {
		return "assets"
	}
	return "."
}

// realPath makes a path absolute and follows the links in the part that exists.
func realPath(name string) string {
	name, _ = filepath.Abs(name) // without a working folder, opening the root fails
	if resolved, err := filepath.EvalSymlinks(name); err == nil || filepath.Dir(name) == name {
		return resolved
	}
	return filepath.Join(realPath(filepath.Dir(name)), filepath.Base(name))
}

// path turns a command's argument into a path from the root.
func (p *project) path(argument string) (string, error) {
	if strings.HasPrefix(argument, "uid:") {
		return argument, nil
	}
	name := filepath.Clean(filepath.FromSlash(strings.ReplaceAll(argument, `\`, "/")))
	inside, err := filepath.Rel(p.root, filepath.Join(realPath(filepath.Dir(name)), filepath.Base(name)))
	if err != nil || !filepath.IsLocal(inside) {
		return "", fmt.Errorf("%s is outside the project, which is %s", argument, p.root)
	}
	return filepath.ToSlash(inside), nil
}

// pathToRead is path for a command that changes nothing. It also tries from the
// root an argument that names nothing from the working folder.
func (p *project) pathToRead(argument string) (string, error) {
	name, err := p.path(argument)
	if _, missing := os.Lstat(argument); err != nil && missing != nil && filepath.IsLocal(argument) {
		return filepath.ToSlash(argument), nil
	}
	return name, err
}

// print writes a result as JSON if that was asked for, and else as lines.
func (p *project) print(result any, lines ...string) error {
	if p.json {
		return printJSON(result)
	}
	_, err := fmt.Println(strings.Join(lines, "\n"))
	return err
}

// progress returns a bar on standard error that appears only for a large job,
// and the function that clears it.
func progress(doing string) (report resource.Progress, finish func()) {
	const large = 1000
	var bar *progressbar.ProgressBar
	report = func(done, total int) {
		if bar == nil && total >= large {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(doing),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionShowCount(), progressbar.OptionSetRenderBlankState(true))
		}
		if bar == nil || done == total { // a full bar cannot grow again
			return
		}
		if total != bar.GetMax() {
			bar.ChangeMax(total)
		}
		_ = bar.Set(done) // a bar that cannot be drawn is no reason to stop
	}
	return report, func() {
		if bar != nil {
			_ = bar.Clear()
		}
	}
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
