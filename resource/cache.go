package resource

import (
	"slices"
	"weak"

	"github.com/tendon-engine/tendon/resource/vfs"
)

// These count calls of EndTick.
const (
	keepAliveTicks = 300
	retryTicks     = 30
)

// A cache is guarded by its session's lock.
type cache struct {
	entries    map[string]*entry
	spellings  map[stem]*entry     // other spellings of entries' paths, until any file changes
	users      map[string][]*entry // by the vfs.Key of each file they were made from
	claims     map[string]*load
	handedOver map[string]source    // read by loads that gave way, for whichever claims them next
	all        []weak.Pointer[file] // also those that another file has replaced in entries
	sweepAt    int

	tick     int // 0 unless a game loop calls EndTick
	recent   []*entry
	failures map[stem]error
}

type entry struct {
	file      weak.Pointer[file]
	kept      *file // set while it is recent
	usedAt    int
	checkedAt int
	keys      []string // under which users lists it
}

func newCache() cache {
	return cache{
		entries: map[string]*entry{}, spellings: map[stem]*entry{}, users: map[string][]*entry{},
		claims: map[string]*load{}, handedOver: map[string]source{}, failures: map[stem]error{},
	}
}

// use returns an entry's file, if it is alive, and counts it as recent.
func (c *cache) use(e *entry) *file {
	if e == nil {
		return nil
	}
	e.usedAt = c.tick
	if e.kept != nil {
		return e.kept
	}
	f := e.file.Value()
	if f != nil && c.tick > 0 {
		e.kept, c.recent = f, append(c.recent, e)
	}
	return f
}

// trusted returns an entry's file if no look at the disk is due.
func (s *Session) trusted(e *entry) *file {
	if e == nil || s.watcher == nil && (s.tick == 0 || e.checkedAt != s.tick) {
		return nil
	}
	return s.use(e)
}

// put makes f the file for its path, and indexes what it was made from.
func (c *cache) put(f *file) {
	e := c.entries[f.path]
	if e == nil || e.file.Value() != f {
		c.evict(f.path)
		if len(c.all) >= c.sweepAt || len(c.users) >= 8*c.sweepAt {
			c.sweep()
		}
		if e = (&entry{file: weak.Make(f)}); f.entry == nil {
			c.all = append(c.all, e.file)
		}
		c.entries[f.path], f.entry = e, e
	}
	e.checkedAt = c.tick
	c.use(e)
	c.indexFile(f)
}

// rename gives a file another path. If that is taken, the file still reloads,
// but loading the path gives the other.
func (c *cache) rename(f *file, path string) {
	if c.entries[f.path] == f.entry {
		delete(c.entries, f.path)
	}
	if other := c.entries[path]; other == nil || other.file.Value() == nil {
		c.entries[path] = f.entry
	}
	f.path = path
	c.forgetLookups()
}

func (c *cache) indexFile(f *file) {
	e := f.entry
	if f.stem != nil {
		c.index(e, stemKey(f.stem.path))
	}
	for _, source := range f.content.sources {
		c.index(e, vfs.Key(source.Path))
	}
	for _, included := range f.content.includes {
		c.index(e, vfs.Key(included.path))
	}
}

func (c *cache) index(e *entry, key string) {
	if slices.Contains(e.keys, key) {
		return
	}
	users := c.users[key]
	if len(users) == cap(users) {
		users = slices.DeleteFunc(users, func(user *entry) bool { return user.file.Value() == nil })
		users = slices.Grow(users, len(users))
	}
	e.keys, c.users[key] = append(e.keys, key), append(users, e)
}

func (c *cache) evict(path string) {
	if e := c.entries[path]; e != nil {
		e.file, e.kept = weak.Pointer[file]{}, nil
		delete(c.entries, path)
	}
}

// loaded returns every file that is alive and still has its object.
func (c *cache) loaded() (files []*file) {
	for _, pointer := range c.all {
		if f := pointer.Value(); f != nil && baseOf(f.object).file == f {
			files = append(files, f)
		}
	}
	return files
}

// sweep drops the entries of collected files. It runs as the cache doubles.
func (c *cache) sweep() {
	for path, e := range c.entries {
		if e.file.Value() == nil {
			delete(c.entries, path)
		}
	}
	for key, users := range c.users {
		if !slices.ContainsFunc(users, func(user *entry) bool { return user.file.Value() != nil }) {
			delete(c.users, key)
		}
	}
	clear(c.spellings)
	c.all = slices.DeleteFunc(c.all, func(f weak.Pointer[file]) bool { return f.Value() == nil })
	c.sweepAt = max(1024, 2*len(c.all), len(c.users))
}

// forgetLookups drops what a new or removed file could make untrue.
func (c *cache) forgetLookups() {
	clear(c.spellings)
	clear(c.failures)
}

// EndTick tells the session that a game loop finished a tick; the engine calls
// it for its own session. From the first call on, whatever was loaded in the
// last 300 ticks stays alive, an unwatched file is checked at most once a tick,
// and a file that failed is tried again only after a change or 30 ticks.
func (s *Session) EndTick() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tick++; s.tick%retryTicks != 0 {
		return
	}
	clear(s.failures)
	s.recent = slices.DeleteFunc(s.recent, func(e *entry) bool {
		if s.tick-e.usedAt > keepAliveTicks {
			e.kept = nil
		}
		return e.kept == nil
	})
}
