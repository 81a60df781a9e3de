package playback

// Marks are what the page adds to the picture of a replay. No worker sends them.
type Marks struct {
	Memory *Gauge // nil if no state is known to remember
	// Movable says that the visitor may move a signal maze's gap and its cheese.
	Movable bool
	Held    Held
}

// Part is something in a signal maze that can be moved to the other side.
type Part int

// The parts.
const (
	NoPart Part = iota
	Gap
	Cheese
)

// Held is a part that is being dragged, and the pointer's place in pixels.
type Held struct {
	Part Part
	X, Y float64
}
