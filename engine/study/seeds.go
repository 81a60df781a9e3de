package study

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"engram/engine"
	"engram/engine/display"
	"engram/engine/input"
)

// MaxRuns limits the runs of a study.
const MaxRuns = 1_000_000

// seedRange is the seeds from first to last, with both included.
type seedRange struct{ first, last uint64 }

// ParseSeeds reads seeds and ranges of them, such as 1-30,50. It returns each
// seed once, in rising order.
func ParseSeeds(text string) ([]uint64, error) {
	ranges, err := parseRanges(text)
	if err != nil {
		return nil, err
	}
	var seeds []uint64
	for _, r := range mergeRanges(ranges) {
		for offset := range r.last - r.first + 1 {
			seeds = append(seeds, r.first+offset)
		}
	}
	return seeds, nil
}

// parseRanges reads the ranges of a list of seeds without spelling them out.
func parseRanges(text string) ([]seedRange, error) {
	var ranges []seedRange
	room := uint64(MaxRuns)
	for item := range strings.SplitSeq(strings.ReplaceAll(text, "–", "-"), ",") {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
		last, lastErr := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
		switch {
		case firstErr != nil || lastErr != nil:
			return nil, input.KeyErrorf("seeds", "%s is not a seed or a range of seeds, such as 1-30", input.Quote(item))
		case last < first:
			return nil, input.KeyErrorf("seeds", "the range %s runs backwards", input.Quote(item))
		case last-first >= room:
			return nil, input.KeyErrorf("seeds", "there are more than the limit of %s", display.Count(MaxRuns))
		}
		room -= last - first + 1
		ranges = append(ranges, seedRange{first, last})
	}
	return ranges, nil
}

// mergeRanges returns the same seeds as rising ranges that neither overlap nor touch.
func mergeRanges(ranges []seedRange) []seedRange {
	byFirst := func(a, b seedRange) int { return cmp.Compare(a.first, b.first) }
	var merged []seedRange
	for _, next := range slices.SortedFunc(slices.Values(ranges), byFirst) {
		if len(merged) > 0 {
			previous := &merged[len(merged)-1]
			if next.first <= previous.last || next.first-1 == previous.last {
				previous.last = max(previous.last, next.last)
				continue
			}
		}
		merged = append(merged, next)
	}
	return merged
}

// rangesOf returns the fewest ranges that hold exactly these seeds.
func rangesOf(seeds []uint64) []seedRange {
	ranges := make([]seedRange, len(seeds))
	for i, seed := range seeds {
		ranges[i] = seedRange{seed, seed}
	}
	return mergeRanges(ranges)
}

// countSeeds returns how many different seeds some ranges hold.
func countSeeds(ranges []seedRange) int {
	count := 0
	for _, r := range mergeRanges(ranges) {
		count += int(r.last-r.first) + 1
	}
	return count
}

// FormatSeeds writes seeds as [ParseSeeds] reads them.
func FormatSeeds(seeds []uint64) string {
	var items []string
	for _, r := range rangesOf(seeds) {
		item := strconv.FormatUint(r.first, 10)
		if r.last > r.first {
			item += "-" + strconv.FormatUint(r.last, 10)
		}
		items = append(items, item)
	}
	return strings.Join(items, ",")
}

// Seeded returns a setting's spec for one seed.
func Seeded(setting engine.Spec, seed uint64) (engine.Spec, error) {
	return setting.With(map[string]string{"seed": strconv.FormatUint(seed, 10)})
}
