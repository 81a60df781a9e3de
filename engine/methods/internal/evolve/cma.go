package evolve

import (
	"math"

	"engram/engine/num"
)

// CMA is the (μ/μw, λ) evolution strategy with covariance matrix adaptation, in
// the notation of Hansen's tutorial, "The CMA Evolution Strategy". It samples
// m + σ·A·z, where A is the Cholesky factor of C. With A in place of C's
// symmetric root, as in gonum's CmaEsChol, it needs no eigenvectors.
type CMA struct {
	rand                     *num.Rand
	weights                  []float64 // of the μ best; they sum to 1
	muEff                    float64
	cc, cs, c1, cMu, damping float64
	floor                    float64

	mean, pc, ps []float64
	sigma        float64
	c, a         [][]float64 // lower triangles
	z, y, x      [][]float64 // the generation: y = A·z and x = m + σ·y
	generation   int
}

// NewCMA starts a search of n numbers around 0, with λ ≥ 4 samples a generation
// and step size sigma. The step never shrinks below floor along its narrowest
// axis, which keeps a search on a rugged or noisy task from freezing.
func NewCMA(r *num.Rand, n, lambda int, sigma, floor float64) *CMA {
	s := &CMA{
		rand: r, sigma: sigma, floor: floor, weights: make([]float64, lambda/2),
		mean: make([]float64, n), pc: make([]float64, n), ps: make([]float64, n),
		c: matrix(n, n), a: matrix(n, n), z: matrix(lambda, n), y: matrix(lambda, n), x: matrix(lambda, n),
	}
	for i := range n {
		s.c[i][i], s.a[i][i] = 1, 1
	}
	sum := 0.0
	for i := range s.weights {
		s.weights[i] = num.Log(float64(lambda+1) / float64(2*(i+1)))
		sum += s.weights[i]
	}
	for i := range s.weights {
		s.weights[i] /= sum
	}
	size, mu := float64(n), 1/dot(s.weights, s.weights)
	s.muEff = mu
	s.cc = (4 + mu/size) / (size + 4 + (mu+mu)/size)
	s.cs = (mu + 2) / (size + mu + 5)
	s.c1 = 2 / (float64((size+1.3)*(size+1.3)) + mu)
	s.cMu = min(1-s.c1, 2*(mu-2+1/mu)/(float64((size+2)*(size+2))+mu))
	s.damping = 1 + float64(2*max(0, math.Sqrt((mu-1)/(size+1))-1)) + s.cs
	return s
}

// Ask implements [Search].
func (s *CMA) Ask() [][]float64 {
	for k, z := range s.z {
		for i := range z {
			z[i] = s.rand.Normal()
			s.y[k][i] = dot(s.a[i][:i+1], z)
			s.x[k][i] = s.mean[i] + float64(s.sigma*s.y[k][i])
		}
	}
	return s.x
}

// Tell implements [Search].
func (s *CMA) Tell(merits []float64) {
	best := Ranking(merits)[:len(s.weights)]
	size := float64(len(s.mean))
	s.generation++

	// The mean moves, and the two paths remember its recent moves.
	scale(s.ps, 1-s.cs)
	for rank, k := range best {
		addScaled(s.mean, s.sigma*s.weights[rank], s.y[k])
		addScaled(s.ps, math.Sqrt(s.cs*(2-s.cs)*s.muEff)*s.weights[rank], s.z[k])
	}
	chi := math.Sqrt(size) * (1 - 1/(4*size) + 1/(21*size*size)) // the mean length of z
	stride := math.Sqrt(dot(s.ps, s.ps)) / chi
	keep := 1 - s.c1 - s.cMu
	scale(s.pc, 1-s.cc)
	if stride < 1.4+2/(size+1) {
		for rank, k := range best {
			addScaled(s.pc, math.Sqrt(s.cc*(2-s.cc)*s.muEff)*s.weights[rank], s.y[k])
		}
	} else { // σ is far too small, and C must not grow in its stead
		keep += float64(s.c1 * s.cc * (2 - s.cc))
	}

	// C learns the path (rank one) and the best steps (rank μ).
	for i, row := range s.c {
		row = row[:i+1]
		scale(row, keep)
		addScaled(row, s.c1*s.pc[i], s.pc)
		for rank, k := range best {
			addScaled(row, s.cMu*s.weights[rank]*s.y[k][i], s.y[k])
		}
	}
	s.sigma *= num.Exp(float64(s.cs / s.damping * (stride - 1)))

	// C changes slowly, so a large one need not be factored every time.
	if s.generation%(1+len(s.mean)/32) == 0 {
		s.factor()
	}
}

// factor sets A to the Cholesky factor of C. It first moves C's overall size
// into σ, so that neither can drift out of range where merits are all alike.
func (s *CMA) factor() {
	const (
		leastPivot = 1e-14
		widest     = 1e6
	)
	largest := leastPivot
	for i, row := range s.c {
		largest = max(largest, row[i])
	}
	scale(s.pc, 1/math.Sqrt(largest))
	narrowest := 1.0
	for i, row := range s.a {
		scale(s.c[i][:i+1], 1/largest)
		s.c[i][i] += leastPivot
		for j := range i {
			row[j] = (s.c[i][j] - dot(row[:j], s.a[j])) / s.a[j][j]
		}
		row[i] = math.Sqrt(max(leastPivot, s.c[i][i]-dot(row[:i], row)))
		narrowest = min(narrowest, row[i])
	}
	s.sigma = min(max(s.sigma*math.Sqrt(largest), s.floor/narrowest), widest)
}

// dot multiplies a by as much of b as it reaches.
func dot(a, b []float64) float64 {
	sum, b := 0.0, b[:len(a)]
	for i, x := range a {
		sum += float64(x * b[i])
	}
	return sum
}

func scale(dst []float64, by float64) {
	for i := range dst {
		dst[i] *= by
	}
}

func addScaled(dst []float64, by float64, src []float64) {
	src = src[:len(dst)]
	for i := range dst {
		dst[i] += float64(by * src[i])
	}
}
