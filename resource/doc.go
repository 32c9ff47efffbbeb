// Package resource keeps typed data in text files, loaded once and shared. It
// needs no window, and can be used without the rest of Tendon.
//
// # Classes
//
// A struct that embeds [Base] is a resource class; [Define] gives it a name and
// defaults. Any other struct is a value class, whose objects are kept by value
// inside whatever holds them. Embedding a class is subclassing it.
//
// # Properties
//
// Exported fields are properties, named in snake case. A method such as
// SetHealth(int), which may return an error, is the setter of the field Health.
// The tag prop holds options:
//
//	prop:"-"            not a property
//	name=base           its name in files
//	was=hp|life         former names, which still load
//	min=0,max=999       limits that refuse; for text, on its length
//	step=0.5,hint=text  for editors
//	copy                keep a copy of what Set is given
//	required            refuse nil
//
// An integer or string type with a method EnumOptions() []string is an enum,
// saved by name. [Get] and [Set] reach properties by name.
//
// # Sessions
//
// A [Session] loads and saves the files under a folder. [Load] returns one
// object for each file while anything holds it. [Session.Save] edits the file's
// text, and [Session.Watch] with [Session.Poll] keeps objects up to date.
// [DefineReader] adds other formats.
//
// # Errors
//
// Bad content is an error, with a position for each fault (see [Errors]). Only
// bad code panics.
package resource
