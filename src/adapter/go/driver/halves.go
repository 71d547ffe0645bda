// For an --expr: a quantity as a number and a unit.
package driver

import (
	millicoreFmt "fmt"
	millicoreReflect "reflect"
	millicoreStrconv "strconv"
	millicoreStrings "strings"
)

// millicoreNumber gives the number at the start of a quantity, with any exponent. It panics if
// there is none, and the driver takes that for a refusal.
func millicoreNumber(text string) float64 {
	number, err := millicoreStrconv.ParseFloat(millicoreStrings.TrimSuffix(text, millicoreSuffix(text)), 64)
	if err != nil {
		panic(millicoreUnfit("it starts with no number"))
	}
	return number
}

// millicoreSuffix gives what follows that number.
func millicoreSuffix(text string) string {
	const digits = "0123456789"
	suffix := millicoreStrings.TrimLeft(millicoreStrings.TrimLeft(text, "+-"), digits+".")
	if millicoreStrings.IndexAny(suffix, "eE") == 0 {
		exponent := millicoreStrings.TrimLeft(suffix[1:], "+-")
		if rest := millicoreStrings.TrimLeft(exponent, digits); rest != exponent {
			return rest
		}
	}
	return suffix
}

// millicoreJoined writes a number in plain digits, and then its unit.
func millicoreJoined(number interface{}, unit string) string {
	switch value := millicoreReflect.Indirect(millicoreReflect.ValueOf(number)); {
	case value.Kind() == millicoreReflect.Float32 || value.Kind() == millicoreReflect.Float64:
		return millicoreStrconv.FormatFloat(value.Float(), 'f', -1, value.Type().Bits()) + unit
	case value.Kind() >= millicoreReflect.Int && value.Kind() <= millicoreReflect.Uintptr:
		return millicoreFmt.Sprintf("%d%s", value.Interface(), unit)
	}
	return millicoreFmt.Sprint(number) + unit
}
