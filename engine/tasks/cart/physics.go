package cart

import "math"

const (
	degree = math.Pi / 180

	trackLimit = 2.4         // m
	angleLimit = 36 * degree // rad

	timeStep      = 0.01 // s
	hingeFriction = 2e-6 // μ
)

// A state is the cart and its poles at one moment, in SI units and radians.
type state [6]float32

// The indexes of a state. Each position is followed by its rate of change.
const (
	position = iota // x
	velocity        // ẋ
	angle1          // θ₁, of the long pole
	spin1           // θ̇₁
	angle2          // θ₂, of the short pole
	spin2           // θ̇₂
)

// withinLimits reports whether the cart is on the track and neither pole has
// fallen. It is false if any of their positions is NaN.
func (s *state) withinLimits() bool {
	return abs(s[position]) <= trackLimit && abs(s[angle1]) <= angleLimit && abs(s[angle2]) <= angleLimit
}

// physics holds the equations of motion, after Wieland (1991). With F the force,
// M the cart's mass, mᵢ a pole's mass and lᵢ its half-length:
//
//	aᵢ = μ θ̇ᵢ / (mᵢ lᵢ) + g sin θᵢ
//	ẍ  = (F − μc sign ẋ + Σ [mᵢ lᵢ θ̇ᵢ² sin θᵢ + ¾ mᵢ aᵢ cos θᵢ]) / (M + Σ mᵢ (1 − ¾ cos² θᵢ))
//	θ̈ᵢ = −¾ (ẍ cos θᵢ + aᵢ) / lᵢ
//
// In these equations g must be negative for the poles to stand upright.
type physics struct {
	gravity       float32 // g
	trackFriction float32 // μc
	totalMass     float32 // M + Σ mᵢ
	poles         [2]pole
	substeps      int // the time steps for which one action lasts
}

// pole holds the constants of one pole, as the equations group them.
type pole struct {
	friction float32 // μ / (m l)
	moment   float32 // m l
	mass     float32 // ¾ m
	swing    float32 // −¾ / l
}

// newPhysics takes the poles' whole lengths. Upright poles have the constants of the
// standard benchmark, and hanging ones those of the program behind the paper's Table 1.
func newPhysics(hanging bool, cartMass float64, poleMasses, poleLengths [2]float64) physics {
	p := physics{gravity: -9.8, substeps: 2}
	if hanging {
		p = physics{gravity: 9.80665, trackFriction: 0.0005, substeps: 1}
	}
	p.totalMass = float32(cartMass + poleMasses[0] + poleMasses[1])
	for i := range p.poles {
		m := poleMasses[i]
		l := poleLengths[i] / 2
		p.poles[i] = pole{
			friction: float32(hingeFriction / (m * l)),
			moment:   float32(m * l),
			mass:     float32(0.75 * m),
			swing:    float32(-0.75 / l),
		}
	}
	return p
}

// derivative returns the rate of change of each part of a state.
//
// Here and below, the conversions round each product before it is added. They stop
// the compiler from fusing the two, which would give other bits on some processors.
func (p *physics) derivative(s *state, force float32) state {
	switch {
	case s[velocity] > 0:
		force -= p.trackFriction
	case s[velocity] < 0:
		force += p.trackFriction
	}
	// force and mass become the numerator and the denominator of ẍ.
	mass := p.totalMass
	var a, cosines [2]float32
	for i := range p.poles {
		pole := &p.poles[i]
		spin := s[spin1+2*i]
		sin, cos := sincos(s[angle1+2*i])
		cosines[i] = cos
		a[i] = float32(pole.friction*spin) + float32(p.gravity*sin)
		massCos := float32(pole.mass * cos)
		force += float32(pole.moment*spin*spin*sin) + float32(massCos*a[i])
		mass -= float32(massCos * cos)
	}
	acceleration := force / mass
	return state{
		position: s[velocity],
		velocity: acceleration,
		angle1:   s[spin1],
		spin1:    p.poles[0].swing * (float32(acceleration*cosines[0]) + a[0]),
		angle2:   s[spin2],
		spin2:    p.poles[1].swing * (float32(acceleration*cosines[1]) + a[1]),
	}
}

// rungeKutta holds the four stages of the classical Runge-Kutta method, in seconds.
var rungeKutta = [4]struct {
	weight    float32 // of this stage's derivative in the whole step
	lookAhead float32 // how far along this derivative the next stage is taken
}{
	{timeStep / 6, timeStep / 2},
	{timeStep / 3, timeStep / 2},
	{timeStep / 3, timeStep},
	{timeStep / 6, 0},
}

// apply advances a state under a force, for the length of one action.
func (p *physics) apply(s *state, force float32) {
	for range p.substeps {
		var change state
		ahead := *s
		for _, stage := range rungeKutta {
			for i, rate := range p.derivative(&ahead, force) {
				change[i] += float32(stage.weight * rate)
				ahead[i] = s[i] + float32(stage.lookAhead*rate)
			}
		}
		for i := range s {
			s[i] += change[i]
		}
	}
}

// These are the coefficients of polynomials for sine and cosine, named by their
// powers. They are good to 10⁻⁷ within ±0.9 rad, well past the angle at which a
// pole has fallen. The scores of saved models depend on them.
const (
	sin3, sin5, sin7 = -1.666662949e-01, 8.330969158e-03, -1.938569175e-04
	cos2, cos4, cos6 = -4.999975730e-01, 4.164865431e-02, -1.350615314e-03
)

// sincos evaluates the polynomials by Horner's rule. Each is one expression, which
// keeps the function small enough for the compiler to inline.
func sincos(x float32) (sin, cos float32) {
	xx := x * x
	sin = float32(x * (float32(xx*(float32(xx*(float32(xx*sin7)+sin5))+sin3)) + 1))
	cos = float32(xx*(float32(xx*(float32(xx*cos6)+cos4))+cos2)) + 1
	return sin, cos
}

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }
