//go:build tendon

package main

import _ "github.com/tendon-engine/tendon/editor" // lets the tendon command know this game's classes
