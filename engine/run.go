package engine

import (
	"errors"
	"flag"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
)

type options struct {
	assets     string
	mods       []string
	seed       uint64
	ticks      int
	screenshot string
}

// Run plays a game until it quits, and exits with status 1 if it cannot.
//
// embedded holds the assets of a shipped game, at its top or in one folder; it
// may be nil. Where that folder (or else "assets") also lies beside the source
// file that calls Run, the game reads it from disk and reloads what changes.
// A game made by "tendon pack" uses the assets that it carries.
//
// Run adds these flags to the game's own, and parses them all:
//
//	-assets DIR       read and watch this folder instead
//	-mod PATH         lay a folder or a zip over the assets; may be repeated
//	-seed N           seed the tree's Rand, which is random otherwise
//	-ticks N          stop after N ticks
//	-screenshot FILE  write the last frame as a PNG
func Run(embedded fs.FS) {
	_, caller, _, _ := runtime.Caller(1)
	if err := run(embedded, filepath.Dir(caller), parseFlags()); err != nil {
		logErrors("cannot run the game", err)
		os.Exit(1)
	}
}

func parseFlags() options {
	o := options{seed: rand.Uint64(), ticks: -1}
	flag.StringVar(&o.assets, "assets", "", "read and watch this `folder` of assets")
	flag.Func("mod", "lay this `folder or zip` over the assets; may be repeated", func(mod string) error {
		o.mods = append(o.mods, mod)
		return nil
	})
	flag.Func("seed", "seed the game's randomness with this `number`", func(text string) error {
		seed, err := strconv.ParseInt(text, 10, 64)
		o.seed = uint64(seed)
		return errors.Unwrap(err)
	})
	flag.Func("ticks", "stop after this `number` of ticks", func(text string) error {
		ticks, err := strconv.ParseUint(text, 10, 31)
		o.ticks = int(ticks)
		return errors.Unwrap(err)
	})
	flag.StringVar(&o.screenshot, "screenshot", "", "write the last frame to this PNG `file`")
	flag.Parse()
	return o
}

func run(embedded fs.FS, sourceFolder string, o options) (err error) {
	session, err := openAssets(embedded, sourceFolder, o.assets)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	for _, mod := range o.mods {
		if _, err := session.Mount(mod); err != nil {
			return err
		}
	}
	if err := session.Watch(); err != nil {
		slog.Warn("files will not reload, because they cannot be watched", "error", err)
	}
	e, err := New(session, o.seed)
	if err != nil {
		return err
	}
	return play(e, o)
}
