package vfs

import (
	"archive/zip"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// tidied returns an archive's ordinary files under the names that a folder
// would give them. Entries that would leave the archive are left out.
func tidied(archive *zip.Reader) *zip.Reader {
	tidy, index := &zip.Reader{Comment: archive.Comment}, map[string]int{}
	for _, original := range archive.File {
		name := original.Name
		if !utf8.ValidString(name) { // as Windows writes them
			name, _ = charmap.CodePage437.NewDecoder().String(name)
		}
		name = norm.NFC.String(strings.ReplaceAll(name, `\`, "/"))
		inside, err := Join("", name)
		if err != nil || !original.Mode().IsRegular() || strings.HasSuffix(name, "/") || name[0] == '/' || inside == "." {
			continue
		}
		file := *original
		file.Name = inside
		if i, again := index[inside]; again {
			tidy.File[i] = &file
		} else {
			index[inside], tidy.File = len(tidy.File), append(tidy.File, &file)
		}
	}
	return tidy
}

// ExactComment is the comment of a zip archive that [Mount.Unwrap] leaves as it is.
const ExactComment = "packed by Tendon"

// Unwrap drops the folder that Windows and macOS put around the files when they
// compress one. That is an archive's only folder, if it has the archive's name
// and the stack has no such folder.
func (m *Mount) Unwrap(below *Stack) {
	archive, ok := m.fsys.(*zip.Reader)
	if !ok || archive.Comment == ExactComment {
		return
	}
	files, _ := m.List() // reading a file will report what is wrong
	if len(files) == 0 {
		return
	}
	top, _, inFolder := strings.Cut(files[0], "/")
	own := path.Base(strings.ReplaceAll(m.name, `\`, "/"))
	fromFinder := slices.ContainsFunc(archive.File, func(f *zip.File) bool { return Within(f.Name, "__MACOSX") })
	if _, err := below.FindAny(top); err == nil || !inFolder || !Within(files[len(files)-1], top) {
		return
	}
	if Key(Stem(own)) == Key(top) || (fromFinder || strings.HasPrefix(Key(own), Key(top))) && hasCounterpart(files, top, below) {
		m.fsys, _ = fs.Sub(archive, top) // top is a valid path
		m.rules.Clear()
		m.listings.Clear()
	}
}

// hasCounterpart reports whether the stack has one of a folder's files, in any
// format. It tells a wrapper in an archive that was renamed.
func hasCounterpart(files []string, folder string, below *Stack) bool {
	known, _ := below.List()
	stems := map[string]bool{}
	for _, name := range known {
		stems[Key(Stem(name))] = true
	}
	return slices.ContainsFunc(files, func(name string) bool { return stems[Key(Stem(strings.TrimPrefix(name, folder+"/")))] })
}
