package validation_test

import (
	"strconv"
	"testing"

	"engram/engine/method"
	"engram/engine/methods/internal/validation"
	"engram/engine/param"
	"engram/engine/task"
)

const roundSize = 2

// scripted is a task that gives every network the score that a test has set.
type scripted struct {
	task.Episodic // A validator calls none of the other methods.
	cost          int
	score         task.Score
	validations   int
}

func (s *scripted) RoundSize() int { return roundSize }
func (s *scripted) Cost() int      { return s.cost }

func (s *scripted) Score(_ task.Network, dst *task.Score) {
	s.validations++
	*dst = s.score
}

// search plays generations of ten networks, each of which claims a fitness of 99 in its round.
func search(episodic task.Episodic, budget, patience int) (run *method.Run, succeeded bool) {
	values := param.NewValues(map[string]string{method.BudgetKey: strconv.Itoa(budget)})
	run = &method.Run{Problem: method.Problem{Info: task.Info{Higher: true}, Values: values, Task: episodic}}
	validator := validation.New(run, patience)
	for {
		run.Spend(min(10, validator.Room())*roundSize, 0)
		succeeded = validator.Validate(nil, method.Candidate{Fitness: 99, Solved: true})
		if succeeded || validator.Room() == 0 {
			return run, succeeded
		}
	}
}

func TestTheValidationScoreReplacesTheRounds(t *testing.T) {
	run, succeeded := search(&scripted{cost: 30, score: task.Score{Fitness: -5}}, 5_000, 100)
	if succeeded || run.Best.Solved || run.Best.Fitness != -5 {
		t.Errorf("succeeded is %v, with the best %+v", succeeded, run.Best)
	}
}

func TestEveryBudgetIsKeptAndYieldsANetwork(t *testing.T) {
	for budget := 1; budget < 700; budget++ {
		run, _ := search(&scripted{cost: 30}, budget, 0)
		if run.Evaluations > budget || run.Updates == 0 || run.Best.Solved {
			t.Fatalf("spent %d of %d, with %d updates and the best %+v", run.Evaluations, budget, run.Updates, run.Best)
		}
	}
}

func TestValidationTakesAboutATenthOfTheBudgetAtMost(t *testing.T) {
	const budget = 100_000
	for _, cost := range []int{1, 50, 1_000} {
		episodic := &scripted{cost: cost}
		search(episodic, budget, 0)
		if spent := episodic.validations * cost; spent > budget/9 {
			t.Errorf("validations of cost %d took %d evaluations", cost, spent)
		}
	}
}

func TestWhenASearchSucceeds(t *testing.T) {
	for name, c := range map[string]struct {
		score       task.Score
		patience    int
		succeeds    bool
		least, most int // evaluations
	}{
		"solved":          {task.Score{Solved: true}, 2_000, true, 2_000, 2_600},
		"with no end set": {task.Score{Solved: true}, 0, false, 9_900, 10_000},
		"perfect":         {task.Score{Solved: true, Perfect: true}, 0, true, 1, 50},
	} {
		run, succeeded := search(&scripted{cost: 30, score: c.score}, 10_000, c.patience)
		if succeeded != c.succeeds || run.Evaluations < c.least || run.Evaluations > c.most {
			t.Errorf("%s: succeeded is %v after %d evaluations", name, succeeded, run.Evaluations)
		}
	}
}
