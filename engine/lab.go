package engine

import "engram/engine/method"

// LabProblem serves the prototype in methods/senn/lab.
func (s Spec) LabProblem() (method.Problem, error) { return s.problem() }
