package network

import "engram/wasm/playback"

// Gauge returns the memory of the take's network, for the picture of the world. It is nil
// if there is none, and until that is known.
func (in *Inspector) Gauge() *playback.Gauge {
	if !in.compared || !in.Remembers {
		return nil
	}
	place := in.Memory
	trace := in.Comparison.Traces[place.Node][place.State]
	return &playback.Gauge{
		Name: in.memoryName(), Node: place.Node, State: place.State,
		Scale: playback.Scale{Low: trace.Low, High: trace.High, Squeezed: trace.Squeezed},
	}
}
