package tendon_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
)

var (
	snippet  = regexp.MustCompile("(?s)```(?:go|toml)\n(.*?)```")
	fileLink = regexp.MustCompile(`(?m)(?:^|[ !])\[[^]]+\]\(([^):#]+)[)#]`)
)

func withoutLayout(text string) string { return strings.Join(strings.Fields(text), " ") }

// A snippet in the docs is a piece of a program or of an asset that other tests run.
func TestEverySnippetInTheDocsIsRealCodeAndEveryLinkWorks(t *testing.T) {
	var code strings.Builder
	docs := map[string]string{}
	Check(t, fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		extension := path.Ext(name)
		if err != nil || !strings.Contains(" .go .resource .scene .md ", " "+extension+" ") {
			return err
		}
		data, err := os.ReadFile(name)
		if extension == ".md" {
			docs[name] = string(data)
		} else {
			code.WriteString(withoutLayout(string(data)))
		}
		return err
	}))
	Equal(t, snippet.MatchString(docs["README.md"]), true)
	for name, text := range docs {
		for _, match := range snippet.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(code.String(), withoutLayout(match[1])) {
				t.Errorf("%s has a snippet that is in no source file:\n%s", name, match[1])
			}
		}
		for _, match := range fileLink.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(path.Join(path.Dir(name), match[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}
