// Package text loads fonts as resources and lays text out. Importing it makes
// .ttf, .otf and .ttc files load.
//
// A [FontFile] is a font as it comes, and a [FontVariation] is a font with axes,
// features, spacing and fallbacks. Both are a [Font], whose At method gives a
// [Face]:
//
//	font, err := resource.Load[text.Font](session, "fonts/title.resource")
//	canvas.Text("Title", cells.V(10, 10), font.At(20), cells.White)
//
// A Face is also a face for Ebitengine's own text.Draw. Loading and At are
// cheap enough for every frame. Faces belong to the game goroutine.
//
// A [Layout] shapes, orders, wraps and shortens text, and then gives glyph
// images for whatever scale it is drawn at.
package text
