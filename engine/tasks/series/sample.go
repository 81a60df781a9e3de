package series

import (
	"fmt"
	"strings"

	"engram/engine/num"
)

// Sample returns a made-up CSV file to try: fifty years of monthly readings
// from a lake. Its temperature follows the seasons, and its algae bloom and
// crash in a slower cycle of their own.
func Sample() string {
	const years = 50
	seasons := [12]float64{4.1, 3.8, 5.2, 8.4, 12.9, 17.2, 20.1, 20.4, 17.3, 12.8, 8.5, 5.4}
	random := num.NewRand(1, "sample", 0)
	cycle := mackeyGlass(500 + 2*12*years)[500:]

	var text strings.Builder
	text.WriteString("month,temperature,algae\n")
	weather := 0.0
	for month := range 12 * years {
		weather = float64(0.7*weather) + float64(0.6*random.Normal())
		algae := float64(40*cycle[2*month]) + float64(0.7*random.Normal())
		fmt.Fprintf(&text, "%d-%02d,%.1f,%.1f\n", 1975+month/12, 1+month%12, seasons[month%12]+weather, algae)
	}
	return text.String()
}
