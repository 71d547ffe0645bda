// Package quantities reads Kubernetes quantities, exactly and in bounded time.
// It is free to copy, with no notice needed.
package quantities

import (
	"errors"
	"math/big"
	"regexp"
)

// Every repetition is bounded, so no input can ask for a huge number.
var quantity = regexp.MustCompile(
	`^([+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30}))(?:([eE][+-]?\d{1,2})|([KMGTPE]i|[numkMGTPE]?))$`)

var exponents = map[string]string{
	"n": "e-9", "u": "e-6", "m": "e-3", "k": "e3", "M": "e6", "G": "e9", "T": "e12", "P": "e15", "E": "e18",
}

var shifts = map[string]uint{"Ki": 10, "Mi": 20, "Gi": 30, "Ti": 40, "Pi": 50, "Ei": 60}

// scaled gives the quantity times factor, rounded up.
func scaled(text string, factor int64) (int64, error) {
	match := quantity.FindStringSubmatch(text)
	if match == nil {
		return 0, errors.New("not a quantity")
	}
	value, _ := new(big.Rat).SetString(match[1] + match[2] + exponents[match[3]])
	result := new(big.Int).Mul(value.Num(), big.NewInt(-factor))
	// Div rounds down, so dividing the negated value rounds up.
	result.Lsh(result, shifts[match[3]]).Div(result, value.Denom()).Neg(result)
	if !result.IsInt64() {
		return 0, errors.New("the quantity is too large")
	}
	return result.Int64(), nil
}

// CPUMillicores is rounded up, as the API server does.
func CPUMillicores(text string) (int64, error) { return scaled(text, 1000) }

// MemoryBytes is rounded up to a whole byte.
func MemoryBytes(text string) (int64, error) { return scaled(text, 1) }
