package cart

import "math"

const (
	degree = math.Pi / 180

	trackLimit = 2.4         // m
	angleLimit = 36 * degree // rad

	timeStep      = 0.01 // s
	hingeFriction = 2e-6
)

// A state is in SI units and radians. Each position is followed by its rate.
type state [6]float32

const (
	position = iota
	velocity
	angle1
	spin1
	angle2
	spin2
)

// failed reports whether the cart has left the track or a pole has fallen.
func (s *state) failed() bool {
	return !(abs(s[position]) <= trackLimit && abs(s[angle1]) <= angleLimit && abs(s[angle2]) <= angleLimit)
}

// plant is the cart with its two poles, after Wieland (1991). With mᵢ a pole's
// mass, lᵢ its half-length and M the cart's mass:
//
//	aᵢ = μ θ̇ᵢ / (mᵢ lᵢ) + g sin θᵢ
//	ẍ  = (F − μc sign ẋ + Σ [mᵢ lᵢ θ̇ᵢ² sin θᵢ + ¾ mᵢ aᵢ cos θᵢ]) / (M + Σ mᵢ (1 − ¾ cos² θᵢ))
//	θ̈ᵢ = −¾ (ẍ cos θᵢ + aᵢ) / lᵢ
//
// In these equations g must be negative for the poles to stand upright.
type plant struct {
	gravity  float32 // g
	drag     float32 // μc
	mass     float32 // M + Σ mᵢ
	poles    [2]pole
	substeps int // time steps in one action
}

// pole holds the constants of one pole, as the equations group them.
type pole struct {
	friction float32 // μ / (m l)
	moment   float32 // m l
	share    float32 // ¾ m
	swing    float32 // −¾ / l
}

// newPlant takes the poles' whole lengths.
func newPlant(hanging bool, cartMass float64, masses, lengths []float64) plant {
	p := plant{gravity: -9.8, substeps: 2, mass: float32(cartMass + masses[0] + masses[1])}
	if hanging {
		p.gravity, p.drag, p.substeps = 9.80665, 0.0005, 1
	}
	for i := range p.poles {
		m, l := masses[i], lengths[i]/2
		p.poles[i] = pole{float32(hingeFriction / (m * l)), float32(m * l), float32(0.75 * m), float32(-0.75 / l)}
	}
	return p
}

// rates returns the derivative of a state.
func (p *plant) rates(s *state, force float32) state {
	switch {
	case s[velocity] > 0:
		force -= p.drag
	case s[velocity] < 0:
		force += p.drag
	}
	mass := p.mass
	var a, cosines [2]float32
	for i := range p.poles {
		pole, spin := &p.poles[i], s[spin1+2*i]
		sin, cos := sincos(s[angle1+2*i])
		a[i], cosines[i] = float32(pole.friction*spin)+float32(p.gravity*sin), cos
		share := float32(pole.share * cos)
		force += float32(pole.moment*spin*spin*sin) + float32(share*a[i])
		mass -= float32(share * cos)
	}
	acceleration := force / mass
	return state{
		s[velocity], acceleration,
		s[spin1], p.poles[0].swing * (float32(acceleration*cosines[0]) + a[0]),
		s[spin2], p.poles[1].swing * (float32(acceleration*cosines[1]) + a[1]),
	}
}

// stages are those of the classical Runge-Kutta method: the weight of a stage's
// rates in the step, and how far along them the next stage looks.
var stages = [4]struct{ weight, reach float32 }{
	{timeStep / 6, timeStep / 2}, {timeStep / 3, timeStep / 2}, {timeStep / 3, timeStep}, {timeStep / 6, 0},
}

// act applies a force for the length of one action.
func (p *plant) act(s *state, force float32) {
	for range p.substeps {
		ahead, change := *s, state{}
		for _, stage := range stages {
			for i, rate := range p.rates(&ahead, force) {
				change[i] += float32(stage.weight * rate)
				ahead[i] = s[i] + float32(stage.reach*rate)
			}
		}
		for i := range s {
			s[i] += change[i]
		}
	}
}

// Polynomials fitted to sine and cosine within ±0.9 rad, well past the angle at
// which a pole has fallen, and good to 10⁻⁷ there. Saved models depend on them.
const (
	sin3, sin5, sin7 = -1.666662949e-01, 8.330969158e-03, -1.938569175e-04
	cos2, cos4, cos6 = -4.999975730e-01, 4.164865431e-02, -1.350615314e-03
)

func sincos(x float32) (sin, cos float32) {
	xx := x * x
	sin = float32(x * (float32(xx*(float32(xx*(float32(xx*sin7)+sin5))+sin3)) + 1))
	return sin, float32(xx*(float32(xx*(float32(xx*cos6)+cos4))+cos2)) + 1
}

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }
