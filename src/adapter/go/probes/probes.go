// Package millicoreprobes is what the probes in the fuzzer's copy of a handler call. Each tells a
// thing only once.
package millicoreprobes

import (
	"fmt"
	"math/big"
	"reflect"
	"regexp"
	"sync"
	"syscall"
)

const (
	replies = 4
	// An operand is no longer looked at after so many visits, or so many different values.
	mostVisits, mostValues = 128, 8
)

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

type ordered interface {
	integer | ~float32 | ~float64 | ~string
}

var (
	lock    sync.Mutex
	marked  = map[int]bool{}
	visits  = map[int]int{}
	told    = map[int]map[string]bool{}
	notWord = regexp.MustCompile(`[^A-Za-z0-9.+-]`)
)

func say(format string, values ...any) {
	_, _ = syscall.Write(replies, []byte(fmt.Sprintf(format+"\n", values...)))
}

// Mark tells that a call has gone one way.
func Mark(number int) {
	lock.Lock()
	defer lock.Unlock()
	if !marked[number] {
		marked[number] = true
		say(`{"millicore_mark":%d}`, number)
	}
}

// Test marks its number for true, and the next one for false.
func Test[T ~bool](number int, condition T) T {
	if condition {
		Mark(number)
	} else {
		Mark(number + 1)
	}
	return condition
}

// Operand tells a value, and gives it back.
func Operand[T any](number int, value T) T {
	lock.Lock()
	defer lock.Unlock()
	if visits[number]++; visits[number] > mostVisits || len(told[number]) >= mostValues {
		return value
	}
	if told[number] == nil {
		told[number] = map[string]bool{}
	}
	words := notWord.ReplaceAllString(fmt.Sprintf("%.2000s", textOf(value)), " ")
	if !told[number][words] {
		told[number][words] = true
		say(`{"millicore_operand":%d,"words":"%s"}`, number, words)
	}
	return value
}

func textOf(value any) string {
	switch number := value.(type) {
	case *big.Int, *big.Rat, *big.Float:
		return fmt.Sprint(number)
	}
	switch it := reflect.ValueOf(value); {
	case it.CanInt():
		return fmt.Sprint(it.Int())
	case it.CanUint():
		return fmt.Sprint(it.Uint())
	case it.CanFloat():
		return fmt.Sprint(it.Float())
	case it.Kind() == reflect.String:
		return it.String()
	case it.Kind() == reflect.Map:
		// A map is printed in the order of its keys, where a loop over it would have a new order each time.
		keys := map[string]string{}
		for _, key := range it.MapKeys() {
			keys[textOf(key.Interface())] = ""
		}
		return fmt.Sprint(keys)
	}
	return ""
}

// Equal stands for == and !=.
func Equal[T any](number int, left T, operator string, right T) bool {
	return (any(Operand(number, left)) == any(Operand(number+1, right))) == (operator == "==")
}

// Order stands for the other comparisons.
func Order[T ordered](number int, left T, operator string, right T) bool {
	left, right = Operand(number, left), Operand(number+1, right)
	switch operator {
	case "<":
		return left < right
	case "<=":
		return left <= right
	case ">":
		return left > right
	}
	return left >= right
}

// Case stands for the value of a case, in a switch on subject.
func Case[T any](number int, _ T, value T) T {
	return Operand(number, value)
}

// Remainder stands for %.
func Remainder[T integer](number int, left T, _ string, right T) T {
	return left % Operand(number, right)
}
