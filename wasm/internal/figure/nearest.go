package figure

// nearest returns which of n things has the least distance, or −1 if none is within reach.
func nearest(n int, reach float64, distance func(i int) float64) int {
	best := -1
	for i := range n {
		if d := distance(i); d < reach {
			best = i
			reach = d
		}
	}
	return best
}
