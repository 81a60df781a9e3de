// Package study compares settings over many seeds. The command line and the
// page share it.
//
// A setting is a spec without its seed, and a run is one setting with one seed.
// A race is a group of settings whose scores can be compared, because they come
// from the same release and the same version of a task.
//
// [Expand] and [ParseSeeds] plan the runs. Their results are kept in a file, one
// on each line, which [Read] reads. A [Study] pools results, and its [Report] has
// their statistics, tables and charts. Every interval has 95% confidence.
package study
