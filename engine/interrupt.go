package engine

import (
	"context"
	"sync"
	"time"

	"engram/engine/method"
)

// gracePeriod is how long a search has to notice that it is cancelled.
const gracePeriod = 300 * time.Millisecond

// searchUntilCancelled runs a search, and returns the state in which it left the run.
//
// A search notices that ctx is cancelled only when it reports or waits for a job, and
// one step between those can take seconds, as in CMA-ES with a thousand weights. Such
// a search is left to finish its step alone, and the state is that of its last report.
func searchUntilCancelled(
	ctx context.Context, run *method.Run, search func(*method.Run) (method.Stop, error),
) (method.Run, method.Stop, error) {
	link := &searchLink{Queue: run.Queue, run: run, report: run.Report}
	run.Queue = link
	run.Report = link.Report

	var stop method.Stop
	var err error
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		stop, err = search(run)
	}()
	select {
	case <-ended:
	case <-ctx.Done():
	}
	select {
	case <-ended:
	case <-time.After(gracePeriod):
		if link.abandon() {
			return link.reported, "", ctx.Err()
		}
		<-ended
	}
	return *run, stop, err
}

// searchLink stands in the two calls by which a search learns that it must end.
type searchLink struct {
	method.Queue
	run    *method.Run
	report func(snapshot func() method.Snapshot) error

	mutex     sync.Mutex
	reported  method.Run // the run as it stood at the last report
	underWay  bool       // whether the search has made either call
	told      bool       // whether a call has given the search an error
	abandoned bool
}

// Report stands in for [method.Run.Report].
func (l *searchLink) Report(snapshot func() method.Snapshot) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.abandoned {
		return context.Canceled
	}
	l.reported = *l.run
	err := l.report(snapshot)
	l.noteCall(err)
	return err
}

// Next implements [method.Queue].
func (l *searchLink) Next() ([]byte, error) {
	answer, err := l.Queue.Next()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.noteCall(err)
	return answer, err
}

// noteCall records a call and its outcome. The caller holds the mutex.
func (l *searchLink) noteCall(err error) {
	l.underWay = true
	l.told = l.told || err != nil
}

// abandon cuts the search off and reports true, unless that could lose its work. A
// search that has been told to end, or is under way with no model yet, may be about to
// make one.
func (l *searchLink) abandon() bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	owesModel := l.underWay && l.reported.Updates == 0
	l.abandoned = !l.told && !owesModel
	return l.abandoned
}
