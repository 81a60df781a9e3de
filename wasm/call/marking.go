package call

import "engram/engine/course"

// The calls about a class's hand-ins.
var (
	// Examine is [course.Rules.Examine].
	Examine = Call[HandIn, course.Finding]{"examine"}
	// ExportMarks writes marks as CSV.
	ExportMarks = Call[[]course.Mark, string]{"export-marks"}
)

// HandIn is a student's file, and the rules to mark it by.
type HandIn struct {
	Text  string
	Rules course.Rules
}
