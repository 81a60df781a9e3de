package answer_test

import (
	"testing"
	"testing/synctest"
	"time"

	"engram/engine"
	"engram/engine/method"
	"engram/wasm/call"
	"engram/wasm/call/answer"
)

// pacedSearch is a search in a bubble of synctest, whose clock moves only while the pacer waits.
type pacedSearch struct {
	*answer.Pacer
	reports []engine.Progress
	result  engine.Result
}

// start runs a search until it ends or pauses.
func start(t *testing.T, link string, pace call.Pace) *pacedSearch {
	t.Helper()
	parsed, err := engine.ParseLink(link)
	if err != nil {
		t.Fatal(err)
	}
	pacer, ctx := answer.NewPacer(pace)
	s := &pacedSearch{Pacer: pacer}
	options := engine.Options{Threads: 1, Progress: func(progress engine.Progress) { s.reports = append(s.reports, progress) }}
	go func() {
		s.result, err = answer.Search(ctx, call.Order{Subject: call.Subject{Spec: parsed.Spec}, Film: true}, pacer, options)
		if err != nil {
			t.Error(err)
		}
	}()
	synctest.Wait()
	return s
}

func (s *pacedSearch) order(pace call.Pace) {
	s.Order(pace)
	synctest.Wait()
}

func (s *pacedSearch) last() engine.Progress { return s.reports[len(s.reports)-1] }

func TestTheDefaultSearchesMakeFilmsOfAboutFifteenSeconds(t *testing.T) {
	for _, link := range []string{"task=t-maze-signal", "task=two-in-a-row", "task=double-pole"} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			s := start(t, link, call.Watch)
			for s.result.Digest == "" {
				time.Sleep(time.Second)
				synctest.Wait()
			}
			if length := time.Since(began); length < 10*time.Second || length > 17*time.Second {
				t.Errorf("%s: the film lasts %v", link, length)
			}
		})
	}
}

func TestSteppingBirthByBirthGivesTheUnbrokenRun(t *testing.T) {
	for _, link := range []string{
		"task=t-maze-signal&max-evaluations=1500",
		"task=t-maze-signal&preset=paper&population=100&max-evaluations=1000",
	} {
		synctest.Test(t, func(t *testing.T) {
			want := start(t, link, call.Full).result
			s := start(t, link, call.Birth)
			first := s.last().Evaluations
			for step := range 300 {
				if birth := s.last().Birth; birth == nil || birth.Child.Number != first+step {
					t.Fatalf("%s: step %d pauses after %d evaluations, at the birth %v", link, step, s.last().Evaluations, birth)
				}
				s.order(call.Birth)
			}
			s.order(call.Full)
			if s.result.Digest != want.Digest || s.result.Evaluations != want.Evaluations {
				t.Errorf("%s: stepped, it gives %s, and otherwise %s", link, s.result.Digest, want.Digest)
			}
		})
	}
}

func TestAStepEndsAtTheNextReportAndStopEndsThePause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, "task=t-maze-signal", call.Step)
		s.order(call.Step)
		if len(s.reports) != 2 {
			t.Errorf("two steps gave %d reports", len(s.reports))
		}
		s.order(call.Stop)
		if s.result.Stop != method.StopInterrupted || s.result.Evaluations > 256 {
			t.Errorf("after Stop it ends with %q after %d evaluations", s.result.Stop, s.result.Evaluations)
		}
	})
}
