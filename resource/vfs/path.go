package vfs

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tendon-engine/tendon/internal/names"
)

// Join returns the path that spelled names when it is written in the file from.
// A leading / is the root, and so is an empty from. A \ reads as /.
func Join(from, spelled string) (string, error) {
	joined := strings.ReplaceAll(spelled, `\`, "/")
	if len(joined) > 2 && joined[1:3] == ":/" {
		return "", fmt.Errorf("the path %q names a drive; write it relative to the project", spelled)
	}
	if !strings.HasPrefix(joined, "/") {
		joined = from[:strings.LastIndexByte(from, '/')+1] + joined
	}
	switch joined = path.Clean(strings.TrimLeft(joined, "/")); {
	case spelled == "":
		return "", errors.New("the path is empty")
	case joined == ".." || strings.HasPrefix(joined, "../"):
		return "", fmt.Errorf("the path %q leaves the project", spelled)
	}
	return joined, nil
}

// Relative returns how the file from spells the path to.
func Relative(from, to string) string {
	up := ""
	for folder := path.Dir(from); folder != "."; folder = path.Dir(folder) {
		if rest, inside := strings.CutPrefix(to, folder+"/"); inside {
			return up + rest
		}
		up += "../"
	}
	return up + to
}

// Key returns a key that all spellings of a path share.
func Key(name string) string { return names.Fold(norm.NFC.String(name)) }

// Within reports whether name is folder or lies under it.
func Within(name, folder string) bool {
	rest, ok := strings.CutPrefix(name, folder)
	return folder == "." || ok && (rest == "" || rest[0] == '/')
}

// Stem returns a path without its extension.
func Stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
