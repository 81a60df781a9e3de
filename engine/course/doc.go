// Package course sets work for a class, and marks what the students hand in.
//
// A [Challenge] is a link with a teacher's sentence and some locked keys. A hand-in is a
// saved result with a student's name. Anyone can edit such a file, so marking believes
// nothing in it, and goes in three steps:
//
//  1. [Rules.Examine] reads the file, holds it against the challenge, and scores its model afresh.
//  2. If the file claims a [Search] that can be repeated, the caller repeats it.
//  3. [Finding.Conclude] compares the outcome with the claim.
//
// [Rules.Verify] takes all three in this process. The page takes the same steps, and
// gives the first two to web workers. [Marks] then finds the copies.
package course
