// Serves one Go handler: requests on descriptor 3, replies on 4.
//
// These files are compiled into the user's package, so every name has a prefix, and they keep to
// the language of old Go versions. The adapter fills in the package and the handler.
package driver

import (
	millicoreBufio "bufio"
	millicoreJSON "encoding/json"
	millicoreFmt "fmt"
	millicoreMath "math"
	millicoreBig "math/big"
	millicoreOS "os"
	millicoreReflect "reflect"
	millicoreStrconv "strconv"
	millicoreSyscall "syscall"
)

var millicoreHandler interface{} = nil

// A method is given as a function whose first parameter points to its receiver.
const millicoreIsMethod = false

var millicoreSettings struct {
	Expr     *string
	IsPaired bool `json:"is_paired"`
	IsPicked bool `json:"is_picked"`
}

var millicoreErrorType = millicoreReflect.TypeOf((*error)(nil)).Elem()

// millicoreBound is a function with all its arguments but the inputs.
type millicoreBound struct {
	function  millicoreReflect.Value
	arguments []millicoreReflect.Value
	// The first input's place among the arguments, and the types that the inputs are decoded into.
	place int
	kinds []millicoreReflect.Type
}

type millicoreRequest struct {
	Type, Value string
	Other       *millicoreRequest
	Repeat      int
}

// millicoreUnfit is a panic that refuses an input before the handler has seen it.
type millicoreUnfit string

type millicoreReply map[string]interface{}

func millicoreTagged(tag, text string) millicoreReply {
	if len(text) > 4096 && !millicoreSettings.IsPicked {
		return millicoreReply{"too_long": true}
	}
	return millicoreReply{"type": tag, "value": text}
}

func millicoreEncode(result millicoreReflect.Value) millicoreReply {
	switch kind := result.Kind(); {
	case kind >= millicoreReflect.Int && kind <= millicoreReflect.Int64:
		return millicoreTagged("integer", millicoreStrconv.FormatInt(result.Int(), 10))
	case kind >= millicoreReflect.Uint && kind <= millicoreReflect.Uintptr:
		return millicoreTagged("integer", millicoreStrconv.FormatUint(result.Uint(), 10))
	case kind == millicoreReflect.Float32 || kind == millicoreReflect.Float64:
		if millicoreMath.IsInf(result.Float(), 0) {
			return millicoreTagged("float", map[bool]string{true: "-Infinity", false: "Infinity"}[result.Float() < 0])
		}
		return millicoreTagged("float", millicoreStrconv.FormatFloat(result.Float(), 'g', -1, result.Type().Bits()))
	case kind == millicoreReflect.String:
		return millicoreTagged("string", result.String())
	case kind == millicoreReflect.Bool:
		return millicoreTagged("boolean", millicoreStrconv.FormatBool(result.Bool()))
	case kind == millicoreReflect.Slice:
		if text, err := millicoreJSON.Marshal(result.Interface()); err == nil && text[0] == '[' {
			return millicoreTagged("list", string(text))
		}
	case kind == millicoreReflect.Ptr || kind == millicoreReflect.Interface:
		if result.IsNil() {
			return millicoreTagged("null", "null")
		}
		return millicoreEncode(result.Elem())
	}
	// Big numbers and resource.Quantity have their methods on the pointer.
	pointer := millicoreReflect.New(result.Type())
	pointer.Elem().Set(result)
	switch value := pointer.Interface().(type) {
	case *millicoreBig.Int:
		if value.BitLen() > 13600 {
			return millicoreReply{"too_long": true}
		}
		return millicoreTagged("integer", value.String())
	case *millicoreBig.Rat:
		return millicoreTagged("decimal", value.FloatString(40))
	case *millicoreBig.Float:
		number, _ := value.Float64()
		return millicoreEncode(millicoreReflect.ValueOf(number))
	case millicoreFmt.Stringer:
		return millicoreTagged("string", value.String())
	}
	if millicoreSettings.IsPicked {
		return millicoreTagged("string", millicoreFmt.Sprintf("%+v", result))
	}
	reply := millicoreTagged("other", result.Type().String())
	reply["millicore_fields"] = millicoreFields(result)
	return reply
}

// millicoreFields gives a struct's first plain members, which show a person what it holds.
func millicoreFields(result millicoreReflect.Value) []millicoreReply {
	fields := []millicoreReply{}
	for index := 0; result.Kind() == millicoreReflect.Struct && index < result.NumField() && index < 8; index++ {
		if kind := result.Field(index).Kind(); kind <= millicoreReflect.Float64 || kind == millicoreReflect.String {
			field := millicoreEncode(result.Field(index))
			field["name"] = result.Type().Field(index).Name
			fields = append(fields, field)
		}
	}
	return fields
}

// millicoreRefusal reads a function's last result as its callers would, by its declared type: a nil
// *ParseError is no error, and an `error` that holds one is.
func millicoreRefusal(status millicoreReflect.Value) (words string, isRefused bool) {
	switch kind := status.Type(); {
	case kind.Kind() == millicoreReflect.Bool:
		return "returned false", !status.Bool()
	case !millicoreIsFailure(kind):
		return "", false
	case kind.Kind() == millicoreReflect.Slice || kind.Kind() == millicoreReflect.Map:
		isRefused = status.Len() > 0
	default:
		isRefused = !status.IsZero()
	}
	if isRefused {
		words = millicoreFmt.Sprint(status.Interface())
	}
	return words, isRefused
}

func millicoreIsFailure(kind millicoreReflect.Type) bool {
	return kind.Implements(millicoreErrorType) ||
		(kind.Kind() == millicoreReflect.Slice && kind.Elem().Implements(millicoreErrorType))
}

func millicoreCall(function millicoreReflect.Value, arguments []millicoreReflect.Value) (reply millicoreReply) {
	defer func() {
		if cause := recover(); reply == nil {
			reply = millicoreReply{"error": millicoreFmt.Sprintf("%.200v", cause), "classes": []string{"panic"}}
			if _, isUnfit := cause.(millicoreUnfit); isUnfit {
				delete(reply, "classes")
			}
		}
	}()
	results := function.Call(arguments)
	if millicoreSettings.Expr != nil {
		results = millicoreUnpacked(results[0])
	}
	// A validator may return nothing but its error.
	if last := results[len(results)-1]; len(results) > 1 || millicoreIsFailure(last.Type()) {
		if words, isRefused := millicoreRefusal(last); isRefused {
			return millicoreReply{"error": millicoreFmt.Sprintf("%.200s", words)}
		}
	}
	return millicoreEncode(results[0])
}

// millicoreUnpacked gives the results of an expression, each with its own type unless it is nil.
func millicoreUnpacked(all millicoreReflect.Value) []millicoreReflect.Value {
	results := make([]millicoreReflect.Value, all.Len())
	for index := range results {
		if results[index] = all.Index(index); !results[index].IsNil() {
			results[index] = results[index].Elem()
		}
	}
	return results
}

func millicoreCPUNanoseconds() int64 {
	var usage millicoreSyscall.Rusage
	_ = millicoreSyscall.Getrusage(millicoreSyscall.RUSAGE_SELF, &usage)
	return usage.Utime.Nano() + usage.Stime.Nano()
}

func millicoreAnswer(bound millicoreBound, request millicoreRequest) millicoreReply {
	function, arguments, next := bound.function, bound.arguments, request
	for index, kind := range bound.kinds {
		input, err := millicoreDecode(next, kind)
		if err != nil {
			return millicoreReply{"error": millicoreFmt.Sprintf("%.200s", err.Error())}
		}
		if place := bound.place + index; millicoreIsMethod && place == 0 {
			arguments[0].Elem().Set(input)
		} else {
			arguments[place] = input
		}
		if request.Other != nil {
			next = *request.Other
		}
	}
	if request.Repeat == 0 {
		return millicoreCall(function, arguments)
	}
	start := millicoreCPUNanoseconds()
	for call := 0; call < request.Repeat; call++ {
		millicoreCall(function, arguments)
	}
	return millicoreEncode(millicoreReflect.ValueOf(millicoreCPUNanoseconds() - start))
}

func millicoreGiveUp(format string, values ...interface{}) {
	millicoreFmt.Fprintf(millicoreOS.Stderr, format+"\n", values...)
	millicoreOS.Exit(1)
}

// millicoreBind finds the inputs' places.
func millicoreBind(function millicoreReflect.Value) millicoreBound {
	inputs := 1
	if millicoreSettings.IsPaired {
		inputs = 2
	}
	signature, bound := function.Type(), millicoreBound{function: function}
	if count := signature.NumOut(); count < 1 || (count > 2 && !millicoreIsFailure(signature.Out(count-1))) {
		millicoreGiveUp("it is a %v, and must return a value, (value, error) or (value, bool)", signature)
	}
	if millicoreIsMethod {
		receiver := signature.In(0).Elem()
		bound.arguments = append(bound.arguments, millicoreReflect.New(receiver))
		// A method with no parameter to spare reads its receiver, as `func (c CPU) Milli()` does.
		isOnlyOptional := signature.IsVariadic() && signature.NumIn() == 2
		isStruct := receiver.Kind() == millicoreReflect.Struct
		if (isOnlyOptional && !isStruct) || !millicoreTakes(signature, 1+inputs) {
			bound.kinds = append(bound.kinds, receiver)
		} else {
			bound.place = 1
		}
	}
	if !millicoreTakes(signature, bound.place+inputs) {
		millicoreGiveUp("it is a %v, and must take the input and one --arg for each other parameter", signature)
	}
	for len(bound.kinds) < inputs {
		bound.kinds = append(bound.kinds, millicoreParameter(signature, len(bound.arguments)))
		bound.arguments = append(bound.arguments, millicoreReflect.Value{})
	}
	return bound
}

func millicoreTakes(signature millicoreReflect.Type, count int) bool {
	return count == signature.NumIn() || (signature.IsVariadic() && count >= signature.NumIn()-1)
}

func millicoreParameter(signature millicoreReflect.Type, index int) millicoreReflect.Type {
	if last := signature.NumIn() - 1; signature.IsVariadic() && index >= last {
		return signature.In(last).Elem()
	}
	return signature.In(index)
}

// MillicoreServe is called by a `main` or a `TestMain` that the adapter writes.
func MillicoreServe() {
	_ = millicoreJSON.Unmarshal([]byte(millicoreOS.Args[1]), &millicoreSettings)
	function := millicoreReflect.ValueOf(millicoreHandler)
	if function.Kind() != millicoreReflect.Func {
		millicoreGiveUp("it is not a function")
	}
	bound := millicoreBind(function)
	requests := millicoreJSON.NewDecoder(millicoreBufio.NewReader(millicoreOS.NewFile(3, "requests")))
	replies := millicoreJSON.NewEncoder(millicoreOS.NewFile(4, "replies"))
	reply := millicoreReply{"millicore": 1, "millicore_repeats": true, "pairs": true}
	for replies.Encode(reply) == nil {
		var request millicoreRequest
		if requests.Decode(&request) != nil {
			break
		}
		reply = millicoreAnswer(bound, request)
	}
}
