package main

import (
	"slices"
	"testing"
)

// The ranks are those of the sign test's tables, at 95%.
func TestTheIntervalOfAMedianHasTheTabledRanks(t *testing.T) {
	for count, want := range map[int][2]float64{5: {}, 6: {1, 6}, 9: {2, 8}, 15: {4, 12}, 30: {10, 21}} {
		var ranks series
		for rank := count; rank >= 1; rank-- {
			ranks = append(ranks, float64(rank))
		}
		low, high, found := ranks.medianInterval()
		if [2]float64{low, high} != want || found != (count >= 6) {
			t.Errorf("%d turns give the ranks %v to %v, found %v; want %v", count, low, high, found, want)
		}
	}
}

func TestTheBuildsTakeTurnsToGoFirst(t *testing.T) {
	var order string
	build := func(name string, run timedRun) timer {
		return func(string) timedRun {
			order += name
			return run
		}
	}
	today := build("t", timedRun{seconds: 3, digest: "a"})
	times := alternate("", 3, today, build("r", timedRun{seconds: 2, digest: "a"}))
	if want := "tr" + "tr" + "rt" + "tr"; order != want {
		t.Errorf("the builds ran in the order %s, want %s", order, want)
	}
	if ratios := times.today.over(times.release); !slices.Equal(ratios, series{1.5, 1.5, 1.5}) || !times.sameDigests {
		t.Errorf("the ratios are %v, and sameDigests is %v", ratios, times.sameDigests)
	}
	if alternate("", 1, today, build("r", timedRun{seconds: 2, digest: "b"})).sameDigests {
		t.Error("two digests passed as equal")
	}
}
