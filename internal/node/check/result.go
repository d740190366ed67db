//go:build linux

package check

import (
	"fmt"
	"slices"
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

// Cause is the part of a machine that a failure lies in.
type Cause string

// The causes.
const (
	Hardware Cause = ""
	Driver   Cause = "driver"
	Network  Cause = "network"
)

// How long a failure must last in the monitor: one that a reset or a hiccup shows, and one that starting up or a peak
// of load does.
const (
	shortPatience = 2 * time.Minute
	longPatience  = 10 * time.Minute
)

// Result is the outcome of one test.
type Result struct {
	Test    string `json:"test"`
	Status  Status `json:"status"`
	Message string `json:"message"`
	Help    string `json:"help,omitempty"`
	// Untested is set on a skipped test that should have run, unlike one that does not apply to the GPU.
	Untested bool `json:"gap,omitzero"`
	// Bytes of TotalBytes were tested, or moved at BytesPerSecond where the hardware allows PeakBytesPerSecond.
	Bytes              uint64  `json:"bytes,omitzero"`
	TotalBytes         uint64  `json:"totalBytes,omitzero"`
	BytesPerSecond     float64 `json:"bytesPerSecond,omitzero"`
	PeakBytesPerSecond float64 `json:"peakBytesPerSecond,omitzero"`
	// OperationsPerSecond is the speed of an arithmetic kernel.
	OperationsPerSecond float64 `json:"operationsPerSecond,omitzero"`
	// Cause is set where the GPUs themselves are not to blame.
	Cause Cause `json:"cause,omitempty"`

	// Patience is set on a failure that sound machines pass through. The monitor waits so long before it counts.
	Patience time.Duration `json:"-"`
	// err is the error behind the result, if any.
	err error
}

func result(status Status, format string, args ...any) Result {
	return Result{Status: status, Message: fmt.Sprintf(format, args...)}
}

func untested(format string, args ...any) Result {
	r := result(Skipped, format, args...)
	r.Untested = true
	return r
}

func (r Result) help(text string) Result {
	r.Help = text
	return r
}

func (r Result) ifItLasts(patience time.Duration) Result {
	r.Patience = patience
	return r
}

func (r Result) in(cause Cause) Result {
	r.Cause = cause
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
	case r.Untested:
		return 2
	case r.Status == Warned:
		return 1
	}
	return 0
}

// Subject is the machine as a whole, a GPU or a MIG slice, with its results.
type Subject struct {
	// Label is its name in a report: "node", "GPU 0", "GPU 0 slice 1".
	Label   string   `json:"label"`
	UUID    string   `json:"uuid,omitempty"`
	Name    string   `json:"name,omitempty"`
	Bus     string   `json:"bus,omitempty"`
	Results []Result `json:"results"`
}

// Record keeps, of each test, the worst result so far: the first of equally bad ones, and the latest good one.
func (s *Subject) Record(results ...Result) {
	for _, r := range results {
		at := slices.IndexFunc(s.Results, func(old Result) bool { return old.Test == r.Test })
		if at < 0 {
			s.Results = append(s.Results, r)
			continue
		}
		old := s.Results[at]
		if r.rank() > old.rank() || old.rank() == 0 && (r.Status != Skipped || old.Status == Skipped) {
			s.Results[at] = r
		}
	}
}

func (s *Subject) failed() bool {
	return slices.ContainsFunc(s.Results, func(r Result) bool { return r.Status == Failed })
}
