// Package editor is the tendon command. It is never linked into a shipped game.
//
// The commands that need a game's own classes build the game's main package
// with the tag tendon, and run inside it. So that the game's go.mod has what
// that takes, give the package a file that holds just this:
//
//	//go:build tendon
//
//	package main
//
//	import _ "github.com/tendon-engine/tendon/editor"
package editor

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	_ "github.com/tendon-engine/tendon/engine" // the built-in classes
)

type commandLine struct {
	Root string `placeholder:"DIR" help:"The project's folder. By default the nearest one upwards with a game.resource, else ./assets if it has one, else the working folder."`
	JSON bool   `help:"Print the result as JSON."`

	Check checkCommand  `cmd:"" help:"Load every file and list the problems."`
	Show  showCommand   `cmd:"" help:"Print as JSON what the engine makes of a file."`
	Refs  refsCommand   `cmd:"" help:"List what a file refers to, and what refers to it."`
	Mv    moveCommand   `cmd:"" help:"Move a file or a folder, and rewrite the references to it."`
	Pack  packCommand   `cmd:"" help:"Check the project, and build one executable, a web folder or a mod's zip."`
	Rm    removeCommand `cmd:"" help:"Delete a file or a folder, asking first if others refer to it."`
}

// errReported ends a command that has already said what went wrong.
var errReported = errors.New("reported")

// Main runs the command that the program's arguments give, and exits: with 0,
// or with 1 if the command failed.
func Main() {
	if len(os.Args) > 1 && os.Args[1] == "help" {
		os.Args = append(slices.Delete(os.Args, 1, 2), "--help")
	}
	var line commandLine
	command := kong.Parse(&line,
		kong.Name("tendon"),
		kong.Description("Check, show and reorganise a game's files. FILE is relative to the working folder, or uid:ID."),
		kong.ShortUsageOnError(),
		kong.Exit(func(status int) { os.Exit(min(status, 1)) }),
	)
	err := line.run(command)
	switch {
	case err == nil:
		os.Exit(0)
	case errors.Is(err, errReported):
	case line.JSON:
		_ = printJSON(map[string][]problem{"problems": problemsOf(err)}) // the status tells of the failure
	default:
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(1)
}

func (line *commandLine) run(command *kong.Context) (err error) {
	p, err := openProject(line.Root, line.JSON)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.Close()) }()
	if _, ok := command.Selected().Target.Addr().Interface().(interface{ needsClasses() }); ok {
		if handed, err := runInGame(p.root); handed || err != nil {
			return err
		}
	}
	return command.Run(p)
}

func printJSON[T any](result T) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}
