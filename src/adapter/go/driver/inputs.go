// Makes an argument of a request.
package driver

import (
	millicoreJSON "encoding/json"
	millicoreErrors "errors"
	millicoreReflect "reflect"
	millicoreStrconv "strconv"
	millicoreStrings "strings"
)

// How far inside a parameter quantities are looked for. A workload has them at about this depth.
const millicoreDeepest = 9

var millicoreDecoderType = millicoreReflect.TypeOf((*millicoreJSON.Unmarshaler)(nil)).Elem()

// millicoreFilled remembers which types get the input in each of their quantities.
var millicoreFilled = map[millicoreReflect.Type]bool{}

// millicoreDecode gives a parameter what decoding a manifest would give a field of its type.
func millicoreDecode(request millicoreRequest, kind millicoreReflect.Type) (millicoreReflect.Value, error) {
	value, text := millicoreReflect.New(kind), []byte(request.Value)
	if kind == millicoreReflect.TypeOf(text) || kind == millicoreReflect.TypeOf("") {
		return millicoreReflect.ValueOf(text).Convert(kind), nil
	}
	if number, err := millicoreStrconv.ParseFloat(request.Value, 64); err == nil && request.Type == "float" {
		if millicoreReflect.TypeOf(number).AssignableTo(kind) {
			return millicoreReflect.ValueOf(number), nil
		}
	}
	if request.Type == "string" {
		text, _ = millicoreJSON.Marshal(request.Value)
	}
	if isScalar := request.Type != "list" && request.Type != "other"; isScalar && millicoreIsFilled(kind) {
		return value.Elem(), millicoreFill(value.Elem(), text, 0)
	}
	return value.Elem(), millicoreJSON.Unmarshal(text, value.Interface())
}

func millicoreIsFilled(kind millicoreReflect.Type) bool {
	if _, isKnown := millicoreFilled[kind]; !isKnown {
		decodesItself := kind.Implements(millicoreDecoderType) || millicoreReflect.PtrTo(kind).Implements(millicoreDecoderType)
		isQuantity := millicoreIsQuantity(kind) || (kind.Kind() == millicoreReflect.Ptr && millicoreIsQuantity(kind.Elem()))
		millicoreFilled[kind] = isQuantity || (!decodesItself && millicoreHolds(kind, 0))
	}
	return millicoreFilled[kind]
}

// millicoreIsQuantity knows the real type and its stand-in alike.
func millicoreIsQuantity(kind millicoreReflect.Type) bool {
	return kind.Name() == "Quantity" && millicoreStrings.HasSuffix(kind.PkgPath(), "/pkg/api/resource")
}

func millicoreHolds(kind millicoreReflect.Type, depth int) bool {
	if depth > millicoreDeepest {
		return false
	}
	switch kind.Kind() {
	case millicoreReflect.Map:
		return kind.Key().Kind() == millicoreReflect.String && millicoreIsQuantity(kind.Elem())
	case millicoreReflect.Ptr, millicoreReflect.Slice:
		return millicoreHolds(kind.Elem(), depth+1)
	case millicoreReflect.Struct:
		return millicoreIsQuantity(kind) || len(millicoreHolders(kind, depth)) > 0
	}
	return false
}

// millicoreHolders gives the places of the fields to fill. A pod gets one container and nothing
// beside it, so that its total is the input too.
func millicoreHolders(kind millicoreReflect.Type, depth int) (places []int) {
	_, isPod := kind.FieldByName("Containers")
	for place := 0; place < kind.NumField(); place++ {
		field := kind.Field(place)
		isWanted := field.Name == "Containers" || field.Name == "Items" || field.Anonymous ||
			(!isPod && field.Type.Kind() != millicoreReflect.Slice)
		if isWanted && field.PkgPath == "" && millicoreHolds(field.Type, depth+1) {
			places = append(places, place)
		}
	}
	return places
}

// millicoreFill decodes the input into each quantity inside a value. A list gets one item.
func millicoreFill(value millicoreReflect.Value, json []byte, depth int) (err error) {
	switch kind := value.Type(); {
	case millicoreIsQuantity(kind):
		return millicoreParse(value, json)
	case kind.Kind() == millicoreReflect.Ptr:
		value.Set(millicoreReflect.New(kind.Elem()))
		return millicoreFill(value.Elem(), json, depth+1)
	case kind.Kind() == millicoreReflect.Slice:
		value.Set(millicoreReflect.MakeSlice(kind, 1, 1))
		return millicoreFill(value.Index(0), json, depth+1)
	case kind.Kind() == millicoreReflect.Map:
		value.Set(millicoreReflect.MakeMap(kind))
		for _, name := range []string{"cpu", "memory", "storage"} {
			quantity := millicoreReflect.New(kind.Elem()).Elem()
			err = millicoreParse(quantity, json)
			value.SetMapIndex(millicoreReflect.ValueOf(name).Convert(kind.Key()), quantity)
		}
	default:
		for _, place := range millicoreHolders(kind, depth) {
			err = millicoreFill(value.Field(place), json, depth+1)
		}
	}
	return err
}

// millicoreParse refuses what would never reach a handler as a quantity: a null, and an exponent
// over which Kubernetes' own package would stall.
func millicoreParse(quantity millicoreReflect.Value, json []byte) error {
	text := millicoreStrings.Trim(string(json), `" `)
	exponent, err := millicoreStrconv.ParseInt(text[millicoreStrings.LastIndexAny(text, "eE")+1:], 10, 64)
	isVast := err == nil && millicoreStrings.ContainsAny(text, "eE") && (exponent > 9999 || exponent < -9999)
	if string(json) == "null" || isVast {
		return millicoreErrors.New("no API object holds such a quantity")
	}
	return millicoreJSON.Unmarshal(json, quantity.Addr().Interface())
}
