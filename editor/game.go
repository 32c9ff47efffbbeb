package editor

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	module   = "github.com/tendon-engine/tendon"
	buildTag = "tendon"
	// inGameVariable is set for a command that already runs inside a game's program.
	inGameVariable = "TENDON_IN_GAME"
)

// The go command gives the compiler a package's files in the order of their
// names, so this file's init runs after every other has defined its classes.
const (
	entryName   = "zzzzzzzz.go"
	entrySource = "package main\n\nimport tendoneditor \"" + module + "/editor\"\n\nfunc init() { tendoneditor.Main() }\n"
)

// gamePackage returns the folder of the main package that a project belongs
// to, which is the root or the folder above it, or "".
func gamePackage(root string) string {
	context := build.Default
	context.BuildTags = []string{buildTag}
	for _, folder := range []string{root, filepath.Dir(root)} {
		found, _ := context.ImportDir(folder, 0) // the compiler explains a package with faults
		if found.IsCommand() && slices.ContainsFunc(found.Imports, func(path string) bool { return strings.HasPrefix(path, module+"/") }) {
			return folder
		}
	}
	return ""
}

// runInGame runs this command again inside the project's game, if it has one.
func runInGame(root string) (handed bool, err error) {
	folder := gamePackage(root)
	if folder == "" || os.Getenv(inGameVariable) != "" {
		return false, nil
	}
	program, err := buildGame(folder)
	if err != nil {
		return false, err
	}
	command := exec.Command(program, os.Args[1:]...)
	command.Env = append(os.Environ(), inGameVariable+"=1")
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	err = command.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		err = errReported
	}
	return true, err
}

// buildGame builds into the user's cache, so that an unchanged game is not linked again.
func buildGame(folder string) (program string, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "tendon", fmt.Sprintf("%.8x", sha256.Sum256([]byte(folder))))
	program = filepath.Join(cache, "game.exe")
	scratch, err := os.MkdirTemp("", "tendon")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	entry, overlayFile := filepath.Join(scratch, "entry.go"), filepath.Join(scratch, "overlay.json")
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {filepath.Join(folder, entryName): entry}})
	if err = errors.Join(err, os.WriteFile(entry, []byte(entrySource), 0o666), os.WriteFile(overlayFile, overlay, 0o666)); err != nil {
		return "", err
	}
	compile := exec.Command("go", "build", "-tags", buildTag, "-overlay", overlayFile, "-o", program, ".")
	compile.Dir = folder
	output, err := compile.CombinedOutput()
	if strings.Contains(string(output), "go.sum") || strings.Contains(string(output), "go mod tidy") {
		output = fmt.Appendf(output, "Add a file tools.go that holds these lines, and run go mod tidy:\n\n//go:build %s\n\npackage main\n\nimport _ %q\n", buildTag, module+"/editor")
	}
	if err != nil {
		return "", fmt.Errorf("the classes of the game in %s are needed, but it does not build: %w\n%s", folder, err, output)
	}
	return program, nil
}
