package resource_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	. "github.com/tendon-engine/tendon/internal/testkit"
	"github.com/tendon-engine/tendon/resource"
)

var strangers = resource.Limit{Classes: []string{"Stats", "Weapon"}, Folders: []string{"items"}}

func TestALimitedLoadRefusesOtherClassesAndFoldersCachedOrNot(t *testing.T) {
	for text, want := range map[string]string{
		"_class = 'Boss'": "save.resource:1:1: this load may not make Boss",
		stats("rival = { _sub = 'b' }\n[_sub.b]\n_class = 'boss'"):          "may not make Boss",
		stats("rival = { _file = 'items/../secret.resource' }"):             "may not read secret.resource",
		stats("rival = { _file = 'items_old/a.resource' }"):                 "may not read items_old/a.resource",
		stats("rival = { _file = 'uid:hidden' }"):                           "may not read secret.resource",
		stats("rival = { _file = 'items/gone.resource', _uid = 'hidden' }"): "may not read secret.resource",
		stats("rival = { _file = 'items/door.resource' }"):                  "items/door.resource:2:11: this load may not read",
		stats("notes = { _file = 'items/a.txt' }"):                          "may not make Notes",
		"_extends = 'secret.resource'":                                      "may not read secret.resource",
	} {
		p := NewProject(t, Files{
			"save.resource": text, "secret.resource": stats("_uid = 'hidden'"), "items_old/a.resource": stats(), "items/a.txt": "a",
			"items/door.resource": stats("rival = { _file = '/secret.resource' }"),
		}).Watched()
		_, err := resource.Load[*Stats](p.Session, "save.resource", strangers)
		Fails(t, err, want)
		trusted := Load[*Stats](p, "save.resource")
		_, err = resource.Load[*Stats](p.Session, trusted.Path(), strangers)
		Fails(t, err, want)
	}
}

func TestALimitHoldsForReloads(t *testing.T) {
	p := NewProject(t, Files{"save.resource": stats("weapon = { _file = 'ITEMS/club.resource' }"), "items/club.resource": "_class = 'Weapon'", "secret.resource": stats()}).Watched()
	save, err := resource.Load[*Stats](p.Session, "save.resource", strangers)
	Check(t, err)
	p.Write("save.resource", stats("rival = { _file = 'secret.resource' }"))
	p.Await("the refusal", func() bool { return p.Problems() != nil })
	Equal(t, save.Rival == nil && save.Weapon != nil, true)
}

func TestPreloadReportsProgressAndFaultsAndCanBeCancelled(t *testing.T) {
	files, paths := Files{"shared.resource": stats()}, []string{}
	for i := range 500 {
		paths = append(paths, fmt.Sprint(i, ".resource"))
		files[paths[i]] = stats(fmt.Sprint("health = ", 501+i), "rival = { _file = 'shared.resource' }")
	}
	p, calls := NewProject(t, files), 0
	loaded, err := p.Preload(t.Context(), paths, func(done, total int) {
		calls++
		Equal(t, [2]int{done, total}, [2]int{calls, 500})
	})
	Fails(t, err, "499.resource:2:1: health must be")
	Equal(t, calls == 500 && loaded[499] == nil, true)
	Equal(t, loaded[498].(*Stats).Rival, loaded[0].(*Stats).Rival)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	loaded, err = p.Reopen().Preload(ctx, paths, func(int, int) { cancel() })
	Equal(t, errors.Is(err, context.Canceled) && loaded[498] == nil, true)
}
