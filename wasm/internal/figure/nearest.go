package figure

// nearest returns the index below n of the least distance that is within reach, or −1.
func nearest(n int, reach float64, distance func(i int) float64) int {
	best := -1
	for i := range n {
		if d := distance(i); d < reach {
			best, reach = i, d
		}
	}
	return best
}
