// Lets Go's own fuzzer compare a faulty handler with the sound one.
//
// scripts/compare-fuzzers points the import of faulty at the planted copy, and says in the
// environment which inputs matter.
package rivals

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	faulty "planted/sound"
	sound "planted/sound"
)

func FuzzMemoryBytes(f *testing.F) {
	judged := regexp.MustCompile("^(?:" + os.Getenv("JUDGED_INPUTS") + ")$")
	largest, err := strconv.ParseInt(os.Getenv("LARGEST_JUDGED"), 10, 64)
	if err != nil {
		f.Fatal(err)
	}
	seeds, err := os.ReadFile("seeds.txt")
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range strings.Fields(string(seeds)) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// Go's own limit is ten seconds, which would use up a short run.
		hang := time.AfterFunc(time.Second, func() { panic("hang") })
		defer hang.Stop()
		got, refusal := faulty.MemoryBytes(text)
		expected, err := sound.MemoryBytes(text)
		if err == nil && expected <= largest && judged.MatchString(text) && (refusal != nil || got != expected) {
			t.Fatalf("%q gives %d, %v; expected %d", text, got, refusal, expected)
		}
	})
}
