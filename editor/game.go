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
	"strconv"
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
	err = goBuild(folder, map[string][]byte{filepath.Join(folder, entryName): []byte(entrySource)}, nil, "-tags", buildTag, "-o", program)
	if err != nil && (strings.Contains(err.Error(), "go.sum") || strings.Contains(err.Error(), "go mod tidy")) {
		err = fmt.Errorf("its module lacks what the command needs. Run go mod tidy, with a file such as tools.go that holds:\n\n//go:build %s\n\npackage main\n\nimport _ %q", buildTag, module+"/editor")
	}
	if err != nil {
		return "", fmt.Errorf("the classes of the game in %s are needed, but it does not build: %w", folder, err)
	}
	return program, nil
}

// goBuild builds a package as if some files had other content. A nil content
// hides a file. Nothing in the package's folder is written.
func goBuild(folder string, files map[string][]byte, environment []string, flags ...string) (err error) {
	scratch, err := os.MkdirTemp("", "tendon")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	replacements := map[string]string{}
	for name, content := range files {
		if replacements[name] = ""; content != nil {
			replacements[name] = filepath.Join(scratch, strconv.Itoa(len(replacements)))
			err = errors.Join(err, os.WriteFile(replacements[name], content, 0o666))
		}
	}
	overlayFile := filepath.Join(scratch, "overlay.json")
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": replacements}) // strings always encode
	if err = errors.Join(err, os.WriteFile(overlayFile, overlay, 0o666)); err != nil {
		return err
	}
	compile := exec.Command("go", slices.Concat([]string{"build", "-overlay", overlayFile}, flags, []string{"."})...)
	compile.Dir = folder
	compile.Env = append(compile.Environ(), environment...)
	if output, err := compile.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}
