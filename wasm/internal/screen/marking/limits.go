package marking

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"engram/engine/course"
	"engram/engine/param"
)

// Limits are what the teacher has typed for the limits of [course.Rules]. An empty one has its default.
type Limits struct {
	Evaluations, Seconds string
	open                 bool
}

func limitsOf(rules course.Rules) (limits Limits) {
	if rules.Limit > 0 {
		limits.Evaluations = strconv.Itoa(rules.Limit)
	}
	if rules.Patience > 0 {
		limits.Seconds = strconv.Itoa(int(rules.Patience.Seconds()))
	}
	return limits
}

// apply returns some rules with these limits.
func (l Limits) apply(rules course.Rules) (course.Rules, error) {
	evaluations, evaluationsErr := count(course.LimitParam, l.Evaluations)
	seconds, secondsErr := count(course.SecondsParam, l.Seconds)
	rules.Limit = evaluations
	rules.Patience = time.Duration(seconds) * time.Second
	return rules, cmp.Or(evaluationsErr, secondsErr)
}

func (l Limits) fault() string {
	if _, err := l.apply(course.Rules{}); err != nil {
		return err.Error()
	}
	return ""
}

// count reads the value of a key, which is 0 if nothing is typed.
func count(key param.Param, typed string) (int, error) {
	if strings.TrimSpace(typed) == "" {
		return 0, nil
	}
	value, err := param.Canonical(key, typed)
	if err != nil {
		return 0, err
	}
	return param.NewValues(map[string]string{key.Key: value}).Int(key.Key), nil
}
