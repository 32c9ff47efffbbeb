package resource

import (
	"slices"
	"strings"

	"github.com/tendon-engine/tendon/internal/form"
	"github.com/tendon-engine/tendon/resource/vfs"
)

// This file reads and edits the references in a file's text. It needs no classes.

// pathsIn returns the strings of a file that name other files.
func pathsIn(root form.Value) (paths []form.Value) {
	root.Walk(func(v form.Value) bool {
		if key := v.Key(); v.Kind() == form.String && (key == "_file" || key == "_extends" || key == "_scene") {
			paths = append(paths, v)
		}
		return true
	})
	return paths
}

// A redirect is a path that a file's text came to spell differently.
type redirect struct{ spelled, was, now string }

// retarget edits the paths in the text of a file that was at from and is at to.
// where returns each file's present path.
func retarget(editor *form.Editor, root form.Value, from, to string, where func(entry form.Value, path string) string) (redirects []redirect) {
	for _, v := range pathsIn(root) {
		spelled := v.Text()
		was, err := vfs.Join(from, spelled)
		if err != nil || strings.HasPrefix(spelled, uidPrefix) {
			continue
		}
		now := where(v, was)
		if asIs, _ := vfs.Join(to, spelled); asIs == now {
			continue
		}
		editor.ReplaceText(v, respelled(spelled, to, now))
		redirects = append(redirects, redirect{spelled, was, now})
	}
	return redirects
}

// respelled returns a path from a file to target, which starts at the root if like does.
func respelled(like, file, target string) string {
	if strings.HasPrefix(like, "/") || strings.HasPrefix(like, `\`) {
		return "/" + target
	}
	return vfs.Relative(file, target)
}

// relocated returns the text of a copy, at the path to, of the file from. The
// _uid stays with the original.
func relocated(text []byte, from, to string) []byte {
	parsed := mustParse(text)
	editor := parsed.Edit()
	retarget(editor, parsed.Root(), from, to, func(_ form.Value, path string) string { return path })
	if uid := parsed.Root().Get("_uid"); uid.Exists() {
		editor.Remove(uid)
	}
	return editor.Bytes()
}

// usedSubs returns the ids of the subs that the file's own values, or the subs
// among also, refer to, directly or not.
func usedSubs(root form.Value, also []string) map[string]bool {
	subs, used, queue := root.Get("_sub"), map[string]bool{}, slices.Clone(also)
	collect := func(v form.Value) bool {
		if v.Key() == "_sub" && v.Kind() == form.String {
			queue = append(queue, v.Text())
		}
		return v != subs
	}
	for root.Walk(collect); len(queue) > 0; queue = queue[1:] {
		if id := queue[0]; !used[id] {
			used[id] = true
			subs.Get(id).Walk(collect)
		}
	}
	return used
}

// withoutAbandonedSubs returns the text of now without the subs that old used
// and it does not. A sub that nothing used before is someone's spare, and stays.
func withoutAbandonedSubs(old form.Value, now *form.Form) []byte {
	usedBefore := usedSubs(old, nil)
	spares := slices.DeleteFunc(slices.Collect(old.Get("_sub").Keys()), func(id string) bool { return usedBefore[id] })
	used, editor := usedSubs(now.Root(), spares), now.Edit()
	for table := range now.Root().Get("_sub").All() {
		if !used[table.Key()] {
			editor.Remove(table)
		}
	}
	return editor.Bytes()
}
