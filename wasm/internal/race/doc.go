// Package race is the state of the Compare screen. It knows no browser, and is
// not safe for concurrent use.
//
// A race runs a few settings of one task on the same seeds. Its [Plan] lists
// those settings, called rows, and the seeds. The visitor changes the plan
// through a [Form], within any locks that the author of the link has set.
//
// The finished runs are pooled with those of any study files that the visitor
// opens, and a worker turns the pool into standings. The standings have one
// board for each group of settings that can be compared.
package race
