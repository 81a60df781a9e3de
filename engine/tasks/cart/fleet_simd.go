//go:build go1.27 && goexperiment.simd

package cart

import (
	"simd"
	"unsafe"

	"engram/engine/internal/lanes"
	"engram/engine/num"
	"engram/engine/task"
)

// A row has one number for each lane.
type row [lanes.Vectors]simd.Float32s

// numbers views a row as a slice, indexed by lane.
func (r *row) numbers() []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(r)), len(r)*r[0].Len())
}

// setLane stores a number in one lane of a vector.
func setLane(vector *simd.Float32s, lane int, x float32) {
	*(*float32)(unsafe.Add(unsafe.Pointer(vector), 4*lane)) = x
}

// A batch runs an episode in each lane, and gives a lane the next episode as soon
// as its own is over. It repeats the arithmetic of episode.go, operation for operation.
type batch struct {
	physics vectorPhysics
	carts   [lanes.Vectors]carts
	tick    int // the steps that the batch has taken

	stepsLeft row               // until the episode succeeds
	alive     row               // 1 if the last step was survived, and otherwise 0
	deviation row               // as in [episode]
	motions   [dampingSteps]row // as in [episode], but indexed by tick

	sensors, outputs []float32 // laid out as [lanes.Fleet] asks
	assignments      []assignment
}

// An assignment is what one lane is doing.
type assignment struct {
	episode   int // an index into the outcomes, or idle
	firstTick int
	noise     *num.Rand
}

// idle is the episode of a lane that has none.
const idle = -1

func newFleetRunner(t *doublePole) fleetRunner {
	b := &batch{physics: newVectorPhysics(&t.physics)}
	laneCount := len(b.alive.numbers())
	b.sensors = make([]float32, sensorCount*laneCount)
	b.outputs = make([]float32, laneCount)
	b.assignments = make([]assignment, laneCount)
	return func(fleet lanes.Fleet, plans []plan, outcomes []task.Outcome) { b.run(t, fleet, plans, outcomes) }
}

// run is a [fleetRunner]. Episode i is that of member i / len(plans) on plan i % len(plans).
func (b *batch) run(t *doublePole, fleet lanes.Fleet, plans []plan, outcomes []task.Outcome) {
	started := 0
	startNext := func(lane int) {
		if started == len(outcomes) {
			b.assignments[lane] = assignment{episode: idle}
			return
		}
		p := plans[started%len(plans)]
		b.assignments[lane] = assignment{episode: started, firstTick: b.tick, noise: t.noiseOf(p)}
		b.begin(lane, p)
		fleet.Board(lane, started/len(plans))
		started++
	}
	b.tick = 0
	for lane := range b.assignments {
		startNext(lane)
	}

	stepsLeft := b.stepsLeft.numbers()
	alive := b.alive.numbers()
	for finished := 0; finished < len(outcomes); {
		b.sense(t)
		fleet.Step(b.sensors, b.outputs)
		b.advance()
		for lane, left := range stepsLeft {
			over := left*alive[lane] == 0 // one test for both success and failure
			if !over || b.assignments[lane].episode == idle {
				continue
			}
			episode := b.assignments[lane].episode
			outcomes[episode] = b.outcome(t, lane, plans[episode%len(plans)])
			finished++
			startNext(lane)
		}
	}
}

// begin is [doublePole.begin] in one lane.
func (b *batch) begin(lane int, p plan) {
	width := len(b.assignments) / lanes.Vectors
	c := &b.carts[lane/width]
	for i, x := range p.initialState() {
		setLane(&c.state[i], lane%width, x)
		setLane(&c.ahead[i], lane%width, x)
	}
	b.stepsLeft.numbers()[lane] = float32(p.steps)
	b.deviation.numbers()[lane] = 0
}

// sense reads the sensors of every lane.
func (b *batch) sense(t *doublePole) {
	laneCount := len(b.assignments)
	for v := range lanes.Vectors {
		s := &b.carts[v].state
		sensors := b.sensors[v*laneCount/lanes.Vectors:]
		s[position].Mul(b.physics.perMetre).Store(sensors)
		s[angle1].Mul(b.physics.perRadian).Store(sensors[laneCount:])
		s[angle2].Mul(b.physics.perRadian).Store(sensors[2*laneCount:])
	}
	if t.noise == 0 {
		return
	}
	for lane, a := range b.assignments {
		if a.episode == idle {
			continue
		}
		for i := range sensorCount {
			b.sensors[i*laneCount+lane] += t.sensorError(a.noise)
		}
	}
}

// advance is [doublePole.advance] in every lane.
func (b *batch) advance() {
	p := &b.physics
	for v := range lanes.Vectors {
		b.carts[v].force = simd.LoadFloat32s(b.outputs[v*p.one.Len():]).Mul(p.maxForce)
	}
	p.apply(&b.carts)

	motions := &b.motions[b.tick%dampingSteps]
	for v := range lanes.Vectors {
		s := &b.carts[v].state
		x := s[position].Abs()
		theta1 := s[angle1].Abs()
		theta2 := s[angle2].Abs()

		// Floats that are not negative have the same order as their bits, with NaN above
		// all. That turns the three tests of withinLimits into one, which is needed
		// because Go 1.27.3 miscompiles a chain of Ands for AVX-512.
		angleExcess := bitsOf(theta1).Max(bitsOf(theta2)).Sub(bitsOf(p.angleLimit))
		trackExcess := bitsOf(x).Sub(bitsOf(p.trackLimit))
		alive := angleExcess.Max(trackExcess).LessEqual(bitsOf(p.zero))
		b.alive[v] = p.one.Masked(alive)
		b.stepsLeft[v] = b.stepsLeft[v].Sub(p.one)

		// A failed step adds no deviation, and must not overwrite the oldest motion.
		deviation := x.Mul(p.perMetre).Add(theta1.Add(theta2).Mul(p.perRadian))
		b.deviation[v] = b.deviation[v].Add(deviation.Masked(alive))
		motion := x.Add(s[velocity].Abs()).Add(theta1).Add(s[spin1].Abs())
		motions[v] = motion.IfElse(alive, motions[v])
	}
	b.tick++
}

func bitsOf(x simd.Float32s) simd.Int32s { return x.ToBits().BitsToInt32() }

// outcome copies a lane whose episode is over into the task's own episode, and scores that.
func (b *batch) outcome(t *doublePole, lane int, p plan) task.Outcome {
	firstTick := b.assignments[lane].firstTick
	failedSteps := 1 - int(b.alive.numbers()[lane])
	e := &t.episode
	e.plan = p
	e.survived = b.tick - firstTick - failedSteps
	e.deviation = b.deviation.numbers()[lane]
	if t.paper && e.survived >= dampingSteps {
		for step := range e.motions {
			e.motions[step] = b.motions[(firstTick+step)%dampingSteps].numbers()[lane]
		}
	}
	return t.outcome(e)
}
