package engine

import (
	"engram/engine/input"
	"engram/engine/method"
)

// Export writes a result's model as a standalone program with no dependencies.
// lang is "js" or "python". The program reads one line of inputs a step and
// prints one line of outputs; an empty line starts a new lifetime.
func Export(result Result, lang string) (string, error) {
	model, err := Load(result.Spec, result.Model)
	if err != nil {
		return "", err
	}
	exporter, ok := model.model.(method.Exporter)
	if !ok {
		return "", input.KeyErrorf("method", "a model of %s cannot be exported", result.Spec.Get("method"))
	}
	return exporter.Export(lang)
}
