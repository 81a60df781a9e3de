package machine

import (
	"math"

	"engram/engine/num"
)

// Code says what an operation does. A comparison gives 1 or 0.
//
// Saved models are scored again whenever they are opened, so no code's arithmetic may ever change.
type Code uint8

// The codes, in order of how many operands they take.
const (
	Uniform Code = iota // a random number from 0 up to 1
	Gauss               // a random number from the standard normal distribution

	Neg
	Abs
	Floor
	Sqrt
	Exp
	Log
	Sin
	Cos
	Tan
	Tanh
	Lookup // item A of a table, counted from its end if A is negative; NaN if it has none

	Add
	Sub
	Mul
	Div
	FloorDiv // Python's //
	Mod      // Python's %
	Pow
	Hypot
	Atan2
	Less
	LessEqual
	Equal
	watch // A if B is finite, and otherwise NaN

	Select // B if A is not 0, and otherwise C
)

func (c Code) arity() int {
	switch {
	case c < Neg:
		return 0
	case c < Add:
		return 1
	case c < Select:
		return 2
	default:
		return 3
	}
}

var nan = float32(math.NaN())

func finite(x float32) bool { return x-x == 0 }

// compute returns the result of an operation whose operands have the values a, b and c.
func (p *Program) compute(op *Op, a, b, c float32, key uint64) float32 {
	switch op.Code {
	case Uniform:
		return float32(num.Mix(key, uint64(op.Index))>>40) / (1 << 24)
	case Gauss:
		return gauss(num.Mix(key, uint64(op.Index)))
	case Neg:
		return -a
	case Abs:
		return math.Float32frombits(math.Float32bits(a) &^ signBit)
	case Floor:
		return floor(a)
	case Sqrt:
		return float32(math.Sqrt(float64(a)))
	case Exp:
		return float32(num.Exp(float64(a)))
	case Log:
		return float32(num.Log(float64(a)))
	case Sin, Cos:
		return wave(op.Code, a)
	case Tan:
		sin, cos := num.Sincos(float64(a))
		return float32(sin / cos)
	case Tanh:
		return num.Tanh(a)
	case Lookup:
		return lookup(p.Tables[op.Index], a)
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return a * b
	case Div:
		return a / b
	case FloorDiv:
		return floorDivide(a, b)
	case Mod:
		return modulo(a, b)
	case Pow:
		return float32(pow(float64(a), float64(b)))
	case Hypot:
		x, y := float64(a), float64(b)
		return float32(math.Sqrt(float64(x*x) + float64(y*y)))
	case Atan2:
		return float32(num.Atan2(float64(a), float64(b)))
	case Less:
		return truth(a < b)
	case LessEqual:
		return truth(a <= b)
	case Equal:
		return truth(a == b)
	case watch:
		return a + (b - b)
	default:
		if a == 0 {
			return c
		}
		return b
	}
}

func truth(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

// gauss turns random bits into a standard normal number, by the method of Box and Muller.
func gauss(bits uint64) float32 {
	u := float64(bits>>32+1) / (1 << 32)
	_, cos := num.Sincos(float64(float64(uint32(bits)) * (2 * math.Pi / (1 << 32))))
	return float32(math.Sqrt(-2*num.Log(u)) * cos)
}

func lookup(table []float32, index float32) float32 {
	length := float32(len(table))
	inRange := index >= -length && index < length
	if !inRange || index != float32(int(index)) {
		return nan
	}
	return table[(int(index)+len(table))%len(table)]
}

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// modulo returns a % b with the roundings of Python and NumPy, so that it has the sign of b.
func modulo(a, b float32) float32 {
	remainder := float32(truncatedRemainder(float64(a), float64(b)))
	switch {
	case remainder == 0:
		return float32(math.Copysign(0, float64(b)))
	case (b < 0) != (remainder < 0):
		return remainder + b
	default:
		return remainder
	}
}

// floorDivide returns a // b, with the roundings of Python and NumPy.
func floorDivide(a, b float32) float32 {
	truncated := float32(truncatedRemainder(float64(a), float64(b)))
	quotient := (a - truncated) / b
	if truncated != 0 && (b < 0) != (truncated < 0) {
		quotient--
	}
	if quotient == 0 {
		return float32(math.Copysign(0, float64(a/b)))
	}
	whole := floor(quotient)
	if quotient-whole > 0.5 {
		whole++
	}
	return whole
}

// truncatedRemainder is [math.Mod] for two float32s. With a quotient of up to 28 bits, a
// float64 holds every step exactly, which is many times quicker than that function's loop.
func truncatedRemainder(a, b float64) float64 {
	if quotient := math.Trunc(a / b); math.Abs(quotient) < 1<<28 {
		return a - float64(quotient*b)
	}
	return math.Mod(a, b)
}

// pow returns xʸ, or NaN where Python would give a complex number.
func pow(x, y float64) float64 {
	const mostMultiplied = 64
	isWhole := y == math.Floor(y)
	switch {
	case isWhole && math.Abs(y) <= mostMultiplied:
		power := 1.0
		for bits := int(math.Abs(y)); bits > 0; bits >>= 1 {
			if bits&1 == 1 {
				power *= x
			}
			x *= x
		}
		if y < 0 {
			return 1 / power
		}
		return power
	case isWhole && math.Mod(y, 2) != 0:
		return math.Copysign(num.Pow(math.Abs(x), y), x)
	case isWhole:
		return num.Pow(math.Abs(x), y)
	default:
		return num.Pow(x, y)
	}
}
