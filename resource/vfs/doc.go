// Package vfs is the file system under a resource session: folders, zip
// archives and any [io/fs.FS], stacked so that the latest mount wins.
//
// Paths use / and start at the root of the stack; [Join] makes one from what a
// person typed. A path matches whatever its case and separators when just one
// file fits, and never leaves its mount, not even through a link.
//
// Games reach all of this through resource.Session. A [Stack] is safe for
// concurrent use.
package vfs
