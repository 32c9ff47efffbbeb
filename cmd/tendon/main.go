// Tendon checks, shows and reorganises a game's files. Run "tendon --help".
package main

import "github.com/tendon-engine/tendon/editor"

func main() { editor.Main() }
