package marking

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"engram/engine/course"
	"engram/engine/display"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/gradebook"
	"engram/wasm/internal/words"
)

// meanings explain the statuses.
var meanings = map[course.Status]string{
	course.Verified:   "Running its settings again gives its model, scores and counts. That does not prove who ran them.",
	course.Scored:     "The scores are the model's own, but no search was repeated. The model could come from anywhere.",
	course.Mismatch:   "It claims a score or a count that does not hold. The table has the model's true scores.",
	course.OffTask:    "Its task or a locked setting differs from the challenge's.",
	course.Unreadable: "It is not a result.",
}

// A row is a mark in the words of the table.
type row struct {
	course.Mark
	file                      *gradebook.File
	id                        string // starts the ids of its elements
	badge                     string // its status, or what it waits for
	scores, spent, firstSolve string
	copies                    string
}

func (c *Marking) rows() []row {
	marks := c.Book.Marks()
	students := make(map[string]string, len(marks))
	for _, mark := range marks {
		students[mark.File] = mark.Student
	}
	rows := make([]row, len(marks))
	for i, file := range c.Book.Files() {
		mark := marks[i]
		r := row{Mark: mark, file: file, id: "mark-" + strconv.Itoa(i+1), badge: string(mark.Status)}
		r.copies = listCopies(mark, students)
		if mark.Status == "" {
			r.badge, r.Reason = progressOf(file)
		}
		if mark.Fitness != nil {
			r.scores = "Score " + words.Score(*mark.Fitness)
		}
		if test := mark.TestScore(); test != "" {
			r.scores += ", test " + test
		}
		if mark.Evaluations != nil {
			r.spent = display.Counted(*mark.Evaluations, "evaluation")
		}
		if mark.SolvedAt != nil {
			r.firstSolve = "solved after " + display.Count(*mark.SolvedAt)
		}
		rows[i] = r
	}
	return rows
}

// progressOf tells of a file that has no status yet.
func progressOf(file *gradebook.File) (badge, reason string) {
	switch share, underWay := file.Repeating(); {
	case file.Missing():
		return "missing", "The page could not keep this file over the reload. Drop it again."
	case underWay:
		return fmt.Sprintf("%.0f%%", 100*share), "Running its search again."
	default:
		return "waiting", ""
	}
}

// listCopies names the first few files that hold the same model, by their students
// unless those have the mark's own name.
func listCopies(mark course.Mark, students map[string]string) string {
	const most = 3
	files := mark.SameAs
	if len(files) == 0 {
		return ""
	}
	var names []string
	for _, file := range files[:min(len(files), most)] {
		name := file
		if students[file] != mark.Student {
			name = whose(students[file], file)
		}
		names = append(names, name)
	}
	text := "Same model as " + strings.Join(names, ", ")
	if len(files) > most {
		text += " and " + display.Count(len(files)-most) + " more"
	}
	return text
}

// whose names a hand-in by its student, or else by its file.
func whose(student, file string) string { return cmp.Or(strings.TrimSpace(student), file) }

func (r row) playable() bool { return r.file.Text != "" && r.file.Found.ModelHash != "" }

// badgeOf returns the style of a status. Only a verified file looks good.
func badgeOf(status course.Status) string {
	switch status {
	case course.Verified:
		return "badge good"
	case course.Scored, "":
		return "badge"
	default:
		return "badge bad"
	}
}

func (c *Marking) tally() string {
	text := course.Tally(c.Book.Marks())
	if c.Book.State() == activity.Paused {
		return "Stopped. " + text
	}
	return text
}

// terms tells what the files are held against.
func (c *Marking) terms() string {
	challenge := c.Book.Rules().Challenge
	if challenge == nil {
		return "Without a link, a file is checked on whatever task and settings it names."
	}
	return challenge.Spec.Task().Title + ". Locked: " + strings.Join(challenge.Locks.Keys(), ", ") + "."
}

func (c *Marking) assignment() string {
	if challenge := c.Book.Rules().Challenge; challenge != nil {
		return challenge.Text
	}
	return ""
}

// usualLimit stands in the field of the limit while that is empty.
func (c *Marking) usualLimit() string {
	if challenge := c.Book.Rules().Challenge; challenge != nil {
		return strconv.Itoa(challenge.Spec.Budget())
	}
	return "The default budget"
}
