package engine

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"unicode"

	"github.com/tendon-engine/tendon/internal/class"
	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/resource"
)

var packed string

// Carry gives [Run] a zip archive to take the game's assets from. The code that
// "tendon pack" adds to a game calls it; a game need not.
func Carry(archive string) { packed = archive }

func openAssets(embedded fs.FS, sourceFolder, chosen string) (*resource.Session, error) {
	if chosen != "" {
		return resource.Open(chosen)
	}
	if carried, err := carriedArchive(); carried != nil || err != nil {
		return openShipped(carried, err)
	}
	folder := "assets"
	if embedded != nil {
		atTop, _ := fs.Glob(embedded, gameFile)
		inFolder, _ := fs.Glob(embedded, "*/"+gameFile)
		found := append(atTop, inFolder...)
		if len(found) == 0 {
			return nil, fmt.Errorf("the embedded files have no %s, at their top or in one folder", gameFile)
		}
		folder = path.Dir(found[0])
	}
	checkout := filepath.Join(sourceFolder, folder)
	if _, err := os.Stat(filepath.Join(checkout, gameFile)); err == nil && filepath.IsAbs(checkout) {
		return resource.Open(checkout)
	}
	if embedded == nil {
		return resource.Open(folder)
	}
	return openShipped(fs.Sub(embedded, folder))
}

// carriedArchive returns the game that is appended to the executable or was
// packed into it, or nil. The executable stays open for as long as it runs.
func carriedArchive() (fs.FS, error) {
	self, _ := os.Executable() // without it, nothing is appended
	if appended, err := zip.OpenReader(self); err == nil {
		if _, err := fs.Stat(appended, gameFile); err == nil {
			return appended, nil
		}
		_ = appended.Close() // it was only read
	}
	if packed == "" {
		return nil, nil
	}
	return zip.NewReader(strings.NewReader(packed), int64(len(packed)))
}

// openShipped lays the player's folder over read-only assets. Where there can
// be no such folder, the game plays without saving.
func openShipped(assets fs.FS, err error) (*resource.Session, error) {
	if err != nil {
		return nil, err
	}
	if runtime.GOOS == "js" {
		return resource.OpenFS(assets), nil
	}
	folder, err := playerFolder(assets)
	if err == nil {
		err = os.MkdirAll(folder, 0o777)
	}
	if err != nil {
		slog.Warn("nothing can be saved, because there is no folder for the player's files", "error", err)
		return resource.OpenFS(assets), nil
	}
	return resource.Open(folder, assets)
}

// playerFolder reads the name from game.resource's text, because loading that
// needs the folder.
func playerFolder(assets fs.FS) (string, error) {
	data, _ := fs.ReadFile(assets, gameFile) // loading it will report what is wrong
	name := ""
	if parsed, err := form.Parse(data); err == nil {
		game := class.For(reflect.TypeFor[Game]())
		name = cmp.Or(game.Entry(parsed.Root(), game.Find("player_folder")).Text(), game.Entry(parsed.Root(), game.Find("title")).Text())
	}
	name = cmp.Or(fileName(name), fileName(strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")))
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		parent, err := os.UserConfigDir()
		return filepath.Join(parent, name), err
	}
	if parent := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(parent) {
		return filepath.Join(parent, name), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share", name), err
}

// fileName keeps the letters and digits of a name, with - between its words.
func fileName(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '_' }), "-")
}
