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

// relocated returns the text of a copy, at the path to, of the file from.
func relocated(text []byte, from, to string) []byte {
	parsed := mustParse(text)
	editor := parsed.Edit()
	for _, v := range pathsIn(parsed.Root()) {
		target, err := vfs.Join(from, v.Text())
		if now, _ := vfs.Join(to, v.Text()); err == nil && now != target && !strings.HasPrefix(v.Text(), "uid:") {
			editor.Replace(v, form.Quote(vfs.Relative(to, target)))
		}
	}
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
