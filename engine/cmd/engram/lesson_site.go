//go:build site

package main

import "engram/wasm/demo"

// The check links most of the page's program, so only a build that can make a lesson has it.
func init() { checkDemo = demo.Check }
