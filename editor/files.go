package editor

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/resource/vfs"
)

func indented(heading string, paths []string) string {
	if len(paths) == 0 {
		return heading + " nothing"
	}
	return heading + "\n  " + strings.Join(paths, "\n  ")
}

func (p *project) isFolder(name string) bool {
	info, err := os.Stat(filepath.Join(p.root, name))
	return err == nil && info.IsDir()
}

func (p *project) referrers(name string) ([]string, error) {
	report, finish := progress("reading")
	defer finish()
	users, err := p.Referrers(name, report)
	return append([]string{}, users...), err
}

// references returns, for a folder, the files outside it that those inside refer to.
func (p *project) references(name string) (uses []string, err error) {
	if !p.isFolder(name) {
		return p.References(name)
	}
	files, err := p.Files()
	inside := func(file string) bool { return vfs.Within(file, name) }
	for _, file := range files {
		if inside(file) {
			own, fault := p.References(file)
			uses, err = append(uses, slices.DeleteFunc(own, inside)...), errors.Join(err, fault)
		}
	}
	slices.Sort(uses)
	return slices.Compact(uses), err
}

type refsCommand struct {
	File string `arg:"" help:"A file, or a folder for what refers to anything in it."`
}

func (c *refsCommand) Run(p *project) error {
	name, err := p.pathToRead(c.File)
	if err != nil {
		return err
	}
	uses, err := p.references(name)
	if err != nil {
		return err
	}
	users, err := p.referrers(name)
	if err != nil {
		return err
	}
	result := map[string]any{"file": name, "uses": append([]string{}, uses...), "used_by": users}
	return p.print(result, indented(name+" uses", uses), indented(name+" is used by", users))
}

type moveCommand struct {
	From string `arg:"" help:"A file or a folder."`
	To   string `arg:"" help:"Its new path, or a folder to move it into."`
}

func (c *moveCommand) Run(p *project) error {
	from, fromErr := p.path(c.From)
	to, toErr := p.path(c.To)
	if err := errors.Join(fromErr, toErr); err != nil {
		return err
	}
	if from == gameFile {
		return errors.New(gameFile + " marks the project's root, and must stay there")
	}
	if p.isFolder(to) && !strings.EqualFold(from, to) || strings.HasSuffix(filepath.ToSlash(c.To), "/") {
		to = path.Join(to, path.Base(from))
	}
	report, finish := progress("moving")
	err := p.Move(from, to, report)
	if finish(); err != nil {
		return err
	}
	return p.print(map[string]string{"from": from, "to": to}, "moved "+from+" to "+to)
}

type removeCommand struct {
	File string `arg:"" help:"A file or a folder."`
	Yes  bool   `short:"y" aliases:"force" help:"Do not ask."`
}

func (c *removeCommand) Run(p *project) error {
	name, err := p.path(c.File)
	if err != nil {
		return err
	}
	// Other commands settle for a similar name; deleting must not.
	if _, err := os.Lstat(filepath.Join(p.root, name)); err != nil && !strings.HasPrefix(name, "uid:") || name == "." {
		return fmt.Errorf("the project has no file or folder %q", c.File)
	}
	users, err := p.referrers(name)
	if err != nil {
		return err
	}
	if len(users) > 0 {
		fmt.Fprintln(os.Stderr, indented("Deleting "+name+" breaks", users))
	}
	result := map[string]any{"file": name, "used_by": users, "deleted": false}
	if (len(users) > 0 || p.isFolder(name) || name == gameFile) && !c.Yes && !confirm("Delete "+name+"?") {
		return errors.Join(errReported, p.print(result, "nothing was deleted; --yes deletes without asking"))
	}
	if err := p.Delete(name); err != nil {
		return err
	}
	result["deleted"] = true
	return p.print(result, "deleted "+name)
}

// confirm takes anything but a yes, and the end of the input, as a no.
func confirm(question string) bool {
	fmt.Fprint(os.Stderr, question+" [y/N] ")
	answer, err := bufio.NewReader(os.Stdin).ReadString('\n')
	if err != nil {
		fmt.Fprintln(os.Stderr)
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}
