//go:build go1.27 && goexperiment.simd

package cart

import (
	"simd"
	"unsafe"

	"engram/engine/internal/lanes"
	"engram/engine/num"
	"engram/engine/task"
)

// row is one number for each lane.
type row [lanes.Vectors]simd.Float32s

func (r *row) lanes() []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(r)), len(r)*r[0].Len())
}

// yard runs an episode in each lane, and gives a lane the next episode as soon as
// its own is over. It mirrors ask and advance in episode.go.
type yard struct {
	plant vectorPlant
	carts carts

	left    row // steps until the episode succeeds
	alive   row // 1 if the last step was survived, else 0
	strayed row
	wobbles [dampingSteps]row // for tick t at t mod 101
	tick    int

	sensors, outputs []float32
	seats            []seat
}

// seat is what a lane is doing.
type seat struct {
	episode int // or −1 for nothing
	boarded int // the tick
	noise   *num.Rand
}

func newFleetRunner(t *balancing) fleetRunner {
	y := &yard{plant: newVectorPlant(&t.plant)}
	laneCount := len(y.left.lanes())
	y.sensors = make([]float32, sensorCount*laneCount)
	y.outputs = make([]float32, laneCount)
	y.seats = make([]seat, laneCount)
	return func(fleet lanes.Fleet, trials []trial, outcomes []task.Outcome) { y.run(t, fleet, trials, outcomes) }
}

func (y *yard) run(t *balancing, fleet lanes.Fleet, trials []trial, outcomes []task.Outcome) {
	next, busy := 0, 0
	board := func(lane int) {
		y.seats[lane] = seat{episode: -1}
		if next < len(outcomes) {
			plan := trials[next%len(trials)]
			y.seats[lane] = seat{next, y.tick, t.noiseOf(plan)}
			y.place(lane, plan)
			fleet.Board(lane, next/len(trials))
			next++
			busy++
		}
	}
	y.tick = 0
	for lane := range y.seats {
		board(lane)
	}
	left, alive := y.left.lanes(), y.alive.lanes()
	for busy > 0 {
		y.sense(t)
		fleet.Step(y.sensors, y.outputs)
		y.advance()
		for lane, steps := range left {
			if steps*alive[lane] == 0 && y.seats[lane].episode >= 0 {
				episode := y.seats[lane].episode
				outcomes[episode] = y.end(t, lane, trials[episode%len(trials)])
				busy--
				board(lane)
			}
		}
	}
}

func (y *yard) place(lane int, plan trial) {
	var start state
	copy(start[:], plan.start[:])
	for i, x := range start {
		y.carts.state[i].lanes()[lane] = x
	}
	y.left.lanes()[lane], y.strayed.lanes()[lane] = float32(plan.length), 0
}

func (y *yard) sense(t *balancing) {
	s, laneCount := &y.carts.state, len(y.seats)
	for v := range lanes.Vectors {
		sensors := y.sensors[v*laneCount/lanes.Vectors:]
		s[position][v].Mul(y.plant.perMetre).Store(sensors)
		s[angle1][v].Mul(y.plant.perRadian).Store(sensors[laneCount:])
		s[angle2][v].Mul(y.plant.perRadian).Store(sensors[2*laneCount:])
	}
	if t.noise == 0 {
		return
	}
	for lane, seat := range y.seats {
		for i := 0; seat.noise != nil && i < sensorCount; i++ {
			y.sensors[i*laneCount+lane] += t.jitter(seat.noise)
		}
	}
}

func (y *yard) advance() {
	p, s := &y.plant, &y.carts.state
	for v := range lanes.Vectors {
		y.carts.force[v] = simd.LoadFloat32s(y.outputs[v*p.one.Len():]).Mul(p.maxForce)
	}
	p.act(&y.carts)

	wobbles := &y.wobbles[y.tick%dampingSteps]
	for v := range lanes.Vectors {
		x, long, short := s[position][v].Abs(), s[angle1][v].Abs(), s[angle2][v].Abs()
		// Sizes are in the order of their bits, with NaN above all. This makes one
		// comparison of three, since Go 1.27.3 miscompiles a chain of Ands for AVX-512.
		excess := bitsOf(long).Max(bitsOf(short)).Sub(bitsOf(p.angleLimit)).Max(bitsOf(x).Sub(bitsOf(p.trackLimit)))
		alive := excess.LessEqual(bitsOf(p.zero))
		y.alive[v], y.left[v] = p.one.Masked(alive), y.left[v].Sub(p.one)
		y.strayed[v] = y.strayed[v].Add(x.Mul(p.perMetre).Add(long.Add(short).Mul(p.perRadian)).Masked(alive))
		// A failed step must not overwrite the oldest of the steps that count.
		wobbles[v] = x.Add(s[velocity][v].Abs()).Add(long).Add(s[spin1][v].Abs()).IfElse(alive, wobbles[v])
	}
	y.tick++
}

func bitsOf(x simd.Float32s) simd.Int32s { return x.ToBits().BitsToInt32() }

// end copies a lane into the task's own episode, and scores that.
func (y *yard) end(t *balancing, lane int, plan trial) task.Outcome {
	e, boarded := &t.episode, y.seats[lane].boarded
	e.trial, e.strayed = plan, y.strayed.lanes()[lane]
	e.steps = y.tick - boarded - 1 + int(y.alive.lanes()[lane])
	if t.paper && e.steps >= dampingSteps {
		for step := range e.wobbles {
			e.wobbles[step] = y.wobbles[(boarded+step)%dampingSteps].lanes()[lane]
		}
	}
	return t.end(e)
}
