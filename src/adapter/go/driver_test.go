// Serves one Go handler: requests on descriptor 3, replies on 4.
//
// This file is compiled into the user's package, so every name in it has a prefix, and it keeps to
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
	millicoreTesting "testing"
)

var millicoreHandler interface{} = nil

type millicoreRequest struct {
	Type, Value string
	Repeat      int
}

type millicoreReply map[string]interface{}

func millicoreTagged(tag, text string) millicoreReply {
	if len(text) > 4096 {
		tag, text = "other", "huge"
	}
	return millicoreReply{"type": tag, "value": text}
}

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
	return value.Elem(), millicoreJSON.Unmarshal(text, value.Interface())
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
			return millicoreTagged("other", "huge")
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
	return millicoreTagged("other", result.Type().String())
}

func millicoreCall(function millicoreReflect.Value, arguments []millicoreReflect.Value) (reply millicoreReply) {
	defer func() {
		if cause := recover(); reply == nil {
			reply = millicoreReply{"error": millicoreFmt.Sprintf("%.200v", cause), "classes": []string{"panic"}}
		}
	}()
	results := function.Call(arguments)
	if len(results) == 2 {
		switch status := results[1].Interface().(type) {
		case error:
			return millicoreReply{"error": millicoreFmt.Sprintf("%.200s", status.Error())}
		case bool:
			if !status {
				return millicoreReply{"error": "returned false"}
			}
		}
	}
	return millicoreEncode(results[0])
}

func millicoreCPUNanoseconds() int64 {
	var usage millicoreSyscall.Rusage
	_ = millicoreSyscall.Getrusage(millicoreSyscall.RUSAGE_SELF, &usage)
	return usage.Utime.Nano() + usage.Stime.Nano()
}

func millicoreAnswer(function millicoreReflect.Value, arguments []millicoreReflect.Value, request millicoreRequest) millicoreReply {
	var err error
	if arguments[0], err = millicoreDecode(request, function.Type().In(0)); err != nil {
		return millicoreReply{"error": millicoreFmt.Sprintf("%.200s", err.Error())}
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

// millicoreArguments leaves the first place for the input, and fills the others from --arg.
func millicoreArguments(signature millicoreReflect.Type) []millicoreReflect.Value {
	var extra []millicoreJSON.RawMessage
	_ = millicoreJSON.Unmarshal([]byte(millicoreOS.Args[1]), &extra)
	if signature.NumOut() < 1 || signature.NumOut() > 2 {
		millicoreGiveUp("it is a %v, and must return a value, (value, error) or (value, bool)", signature)
	}
	if signature.NumIn() != 1+len(extra) || signature.IsVariadic() {
		millicoreGiveUp("it is a %v, and must take the input and one --arg for each other parameter", signature)
	}
	arguments := make([]millicoreReflect.Value, 1)
	for index, text := range extra {
		argument := millicoreReflect.New(signature.In(index + 1))
		if err := millicoreJSON.Unmarshal(text, argument.Interface()); err != nil {
			millicoreGiveUp("--arg %s: %v", text, err)
		}
		arguments = append(arguments, argument.Elem())
	}
	return arguments
}

func TestMain(*millicoreTesting.M) {
	function := millicoreReflect.ValueOf(millicoreHandler)
	if function.Kind() != millicoreReflect.Func {
		millicoreGiveUp("it is not a function")
	}
	arguments := millicoreArguments(function.Type())
	requests := millicoreJSON.NewDecoder(millicoreBufio.NewReader(millicoreOS.NewFile(3, "requests")))
	replies := millicoreJSON.NewEncoder(millicoreOS.NewFile(4, "replies"))
	reply := millicoreReply{"millicore": 1, "millicore_repeats": true}
	for replies.Encode(reply) == nil {
		var request millicoreRequest
		if requests.Decode(&request) != nil {
			break
		}
		reply = millicoreAnswer(function, arguments, request)
	}
}
