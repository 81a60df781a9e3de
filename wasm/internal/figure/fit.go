package figure

import "cmp"

// clamp returns the value from low to high that is nearest to x.
func clamp[T cmp.Ordered](x, low, high T) T { return min(max(x, low), high) }

// shorten cuts a name that a user chose down to some letters.
func shorten(name string, letters int) string {
	if runes := []rune(name); len(runes) > letters {
		return string(runes[:letters-1]) + "…"
	}
	return name
}
