package engine

import (
	"engram/engine/methods/esn"
	"engram/engine/methods/nk/controller"
	"engram/engine/methods/nk/forecaster"
	"engram/engine/methods/rivals"
	"engram/engine/methods/senn/evolution"
	"engram/engine/tasks/cart"
	"engram/engine/tasks/maze"
	"engram/engine/tasks/sequence"
	"engram/engine/tasks/series"
)

// builtin has Engram's own tasks and methods, in the order that menus show them.
var builtin = new(Catalogue).
	WithTasks(maze.Published()...).
	WithTasks(maze.Own()).
	WithTasks(sequence.Tasks...).
	WithTasks(cart.DoublePole).
	WithTasks(series.Tasks...).
	WithMethods(evolution.Method{}).
	WithMethods(controller.Method{}, forecaster.Method{}).
	WithMethods(esn.Method{}).
	WithMethods(rivals.FeedForward, rivals.CTRNN, rivals.CMAES, rivals.CoSyNE, rivals.ESP, rivals.NEAT)

// Builtin returns the catalogue of Engram's own tasks and methods.
func Builtin() *Catalogue { return builtin }

// ParseSpec is [Catalogue.ParseSpec] on the built-in catalogue.
func ParseSpec(keys map[string]string, data string) (Spec, error) {
	return builtin.ParseSpec(keys, data)
}

// ParseKeys is [Catalogue.ParseKeys] on the built-in catalogue.
func ParseKeys(keys map[string]string) (Spec, error) { return builtin.ParseKeys(keys) }

// ParseResult is [Catalogue.ParseResult] on the built-in catalogue.
func ParseResult(text []byte) (Result, error) { return builtin.ParseResult(text) }

// ParseLink is [Catalogue.ParseLink] on the built-in catalogue.
func ParseLink(address string) (Link, error) { return builtin.ParseLink(address) }
