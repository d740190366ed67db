// Package nodecheck judges a machine's GPUs: by what the driver reports, and by loading their memory, cores and
// links. A test fails only on proof. What could not be tested is skipped, with the reason.
package nodecheck

import (
	"fmt"
	"time"
)

// Status is the outcome of a test, or of all of them.
type Status string

// The outcomes. A single test is never Untested, and a report never Skipped.
const (
	Passed   Status = "passed"
	Warned   Status = "warned"
	Failed   Status = "failed"
	Skipped  Status = "skipped"
	Untested Status = "untested"
)

// Result is the outcome of one test.
type Result struct {
	Test    string `json:"test"`
	Status  Status `json:"status"`
	Message string `json:"message"`
	Help    string `json:"help,omitempty"`
	// Gap is set on a skipped test that should have run, unlike one that does not apply to the GPU.
	Gap bool `json:"gap,omitzero"`
	// Bytes of TotalBytes were tested, or moved at BytesPerSecond where the hardware allows PeakBytesPerSecond.
	Bytes              uint64  `json:"bytes,omitzero"`
	TotalBytes         uint64  `json:"totalBytes,omitzero"`
	BytesPerSecond     float64 `json:"bytesPerSecond,omitzero"`
	PeakBytesPerSecond float64 `json:"peakBytesPerSecond,omitzero"`

	// Patience is set on a warning that becomes a failure once it has lasted so long.
	Patience time.Duration `json:"-"`
	// err is the error behind the result, if any.
	err error
}

func result(status Status, format string, args ...any) Result {
	return Result{Status: status, Message: fmt.Sprintf(format, args...)}
}

func gap(format string, args ...any) Result {
	r := result(Skipped, format, args...)
	r.Gap = true
	return r
}

func (r Result) help(text string) Result {
	r.Help = text
	return r
}

func (r Result) failsAfter(patience time.Duration) Result {
	r.Patience = patience
	return r
}

func (r Result) of(test string) Result {
	r.Test = test
	return r
}

// rank orders results from the best.
func (r Result) rank() int {
	switch {
	case r.Status == Failed:
		return 3
	case r.Gap:
		return 2
	case r.Status == Warned:
		return 1
	}
	return 0
}

// Subject is the machine as a whole, a GPU or a MIG slice, with its results.
type Subject struct {
	// Label is how people call it: "node", "GPU 0", "GPU 0 slice 1".
	Label   string   `json:"label"`
	UUID    string   `json:"uuid,omitempty"`
	Name    string   `json:"name,omitempty"`
	Bus     string   `json:"bus,omitempty"`
	Results []Result `json:"results"`
}

// record keeps, of each test, the worst result so far: the first of equally bad ones, and the latest good one.
func (s *Subject) record(results ...Result) {
next:
	for _, r := range results {
		for i, old := range s.Results {
			if old.Test == r.Test {
				if r.rank() > old.rank() || old.rank() == 0 && (r.Status != Skipped || old.Status == Skipped) {
					s.Results[i] = r
				}
				continue next
			}
		}
		s.Results = append(s.Results, r)
	}
}

func (s *Subject) failed() bool {
	for _, r := range s.Results {
		if r.Status == Failed {
			return true
		}
	}
	return false
}
