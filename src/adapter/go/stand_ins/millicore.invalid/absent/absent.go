// Package absent is what lifted code has in the place of a package that is not installed.
package absent

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

const replies = 4

// Halt ends the run, where a panic might be recovered or taken for a fault. Its callers panic with
// its result, so that the compiler knows that they end there. It takes the variables that the
// missing code read, since Go refuses one that is never used.
func Halt(path string, _ ...interface{}) interface{} {
	why := fmt.Sprintf("it uses %s, which is not installed; run `go mod download` in the project", path)
	line, _ := json.Marshal(map[string]string{"millicore_halt": why, "package": path})
	_, _ = os.NewFile(replies, "replies").Write(append(line, '\n'))
	os.Exit(1)
	return nil
}

// Error is in the place of one that a missing package would only have worded.
func Error(words string, _ ...interface{}) error { return errors.New(words) }

// Wrapped is in the place of a call that adds words to an error, and leaves nil as it is.
func Wrapped(cause error, _ ...interface{}) error { return cause }
