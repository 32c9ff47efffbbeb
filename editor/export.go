package editor

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"

	"github.com/tendon-engine/tendon/resource"
	"github.com/tendon-engine/tendon/resource/sound"
)

func writeFile(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o666)
}

// checkNotSource keeps an output from replacing the file that it is made from.
func (c *showCommand) checkNotSource(output string) error {
	source, _ := os.Stat(c.File)
	if existing, err := os.Stat(output); err == nil && source != nil && os.SameFile(source, existing) {
		return fmt.Errorf("%s is the file being shown; choose another output", output)
	}
	return nil
}

func (c *showCommand) writePNG(s *resource.Session, r resource.Resource) error {
	picture, err := c.picture(s, r)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := errors.Join(c.checkNotSource(c.PNG), png.Encode(&file, picture)); err != nil {
		return err
	}
	return writeFile(c.PNG, file.Bytes())
}

func (c *showCommand) writeWAV(r resource.Resource) error {
	samples, ok := r.(*sound.Sound)
	if !ok {
		return fmt.Errorf("%s is a %s, not a sound", resource.PathOf(r), resource.ClassName(r))
	}
	var file bytes.Buffer
	if err := errors.Join(c.checkNotSource(c.WAV), samples.WriteWAV(&file)); err != nil {
		return err
	}
	return writeFile(c.WAV, file.Bytes())
}
