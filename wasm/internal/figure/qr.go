package figure

import (
	"rsc.io/qr"

	"engram/chart"
)

// quietZone is the light margin that scanners need, in modules.
const quietZone = 4

// QR draws text as a QR code, dark on light in either theme. It returns nil if
// the text is too long for one.
func QR(text string, width float64) *chart.SVG {
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return nil
	}
	unit := width / float64(code.Size+2*quietZone)
	var dark chart.Path
	for y := range code.Size {
		for x := 0; x < code.Size; x++ {
			from := x
			for code.Black(x, y) {
				x++
			}
			if x > from {
				dark.Rect(float64(from+quietZone)*unit, float64(y+quietZone)*unit, float64(x-from)*unit, unit)
			}
		}
	}
	drawing := chart.New(width, width, "The link as a QR code")
	drawing.Rect(0, 0, width, width, 4, chart.Style{Fill: "#fff"})
	drawing.Path(dark, chart.Style{Fill: "#000"})
	return drawing
}
