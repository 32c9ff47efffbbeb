// Command art generates the arena's font, sprites and sounds. From examples/arena:
//
//	go run ./art assets
//
// It writes fonts/dots.ttf, art/*.png and sounds/*.wav under the folder given.
// The output is the same on every run.
package main

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
)

const fontPath = "fonts/dots.ttf"

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: art <assets folder>")
		os.Exit(2)
	}
	if err := writeAssets(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "art:", err)
		os.Exit(1)
	}
}

// writeAssets writes every generated file under dir, replacing older copies.
func writeAssets(dir string) error {
	if err := writeFile(filepath.Join(dir, fontPath), buildFont()); err != nil {
		return err
	}
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	for _, s := range sprites {
		var encoded bytes.Buffer
		if err := encoder.Encode(&encoded, s.render()); err != nil {
			return fmt.Errorf("encode %s: %w", s.path(), err)
		}
		if err := writeFile(filepath.Join(dir, s.path()), encoded.Bytes()); err != nil {
			return err
		}
	}
	return writeSounds(dir)
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
