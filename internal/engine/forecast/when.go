// Package forecast says when waiting work will start.
//
// What runs is released from a copy of the cluster in the order in which it ends. At each step the engine says how
// many copies of a waiting workload would start (timeline.go). The other waiting work then competes for those copies:
//
//   - The bound releases work at its deadlines, and holds in whatever order the others start and however early they end
//     (bound.go).
//   - The estimate releases work when its progress or its finished runs say, and plays the queue in order
//     (estimate.go).
//
// Neither knows of work that is submitted later.
//
// A bound allows each workload its grace period, and 10 seconds for the controllers. There is none where a Job's own
// deadline, which counts while its pods wait for nodes, may pass first.
package forecast

import (
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/willrun/willrun/internal/diag"
)

// When is the outlook of a workload that waits.
type When struct {
	// Now is the time that the cluster shows.
	Now time.Time `json:"now"`
	// Queue is where it waits for quota, or "" when it waits for nodes.
	Queue string `json:"queue,omitempty"`
	// Position counts from 1, in that queue or among the pending work that wants the same nodes.
	// It is 0 for a workload that waits for neither quota nor room.
	Position int `json:"position"`
	// Holders are the first to end of HolderCount workloads that hold what it waits for.
	Holders     []Holder `json:"holders"`
	HolderCount int      `json:"holderCount"`
	// Bound is the latest start, and Estimate the likely one. With neither, NoTime says why.
	Bound    *Start `json:"bound,omitempty"`
	Estimate *Start `json:"estimate,omitempty"`
	NoTime   string `json:"noTime,omitempty"`
}

// Start is a time, with what it follows from.
type Start struct {
	Time  time.Time `json:"time"`
	Basis string    `json:"basis"`
}

// Holder is a workload that holds quota or room. One that the reader may not see has no names.
type Holder struct {
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	// Holds is an amount, such as "8 nvidia.com/gpu".
	Holds string `json:"holds"`
	// Deadline and EstimatedEnd are zero where they are not known.
	Deadline     time.Time `json:"deadline,omitzero"`
	EstimatedEnd time.Time `json:"estimatedEnd,omitzero"`
}

// Lines returns the outlook in words: the place, the holders, and the start.
func (w *When) Lines() []string {
	if w.Position == 0 {
		return nil
	}
	lines := []string{w.place()}
	var holders []string
	for _, holder := range w.Holders {
		holders = append(holders, w.holderText(holder))
	}
	if more := w.HolderCount - len(holders); more > 0 {
		holders = append(holders, fmt.Sprintf("%d more", more))
	}
	if len(holders) > 0 {
		lines = append(lines, "it waits for resources held by "+diag.List(holders))
	}
	if w.Estimate != nil {
		lines = append(lines,
			fmt.Sprintf("it starts in about %s, estimated from %s", w.until(w.Estimate.Time), w.Estimate.Basis))
	}
	if w.Bound != nil {
		lines = append(lines, fmt.Sprintf("it starts in at most %s, based on %s", w.until(w.Bound.Time), w.Bound.Basis))
	}
	if w.NoTime != "" {
		lines = append(lines, "the start time is not known: "+w.NoTime)
	}
	return lines
}

func (w *When) place() string {
	if w.Queue == "" {
		return fmt.Sprintf("it is number %d in line for these nodes", w.Position)
	}
	return fmt.Sprintf("it is number %d in line for %s", w.Position, w.Queue)
}

// Summary returns the place and the start in few words: "number 3 in line, in about 20m, at most 2h".
func (w *When) Summary() string {
	parts := []string{fmt.Sprintf("number %d in line", w.Position)}
	if w.Estimate != nil {
		parts = append(parts, "in about "+w.until(w.Estimate.Time))
	}
	if w.Bound != nil {
		parts = append(parts, "in at most "+w.until(w.Bound.Time))
	}
	return strings.Join(parts, ", ")
}

func (w *When) holderText(holder Holder) string {
	name, end := "a workload of another namespace", ""
	if holder.Name != "" {
		name = holder.Kind + " " + holder.Namespace + "/" + holder.Name
	}
	if !holder.EstimatedEnd.IsZero() {
		end = ", for about " + w.until(holder.EstimatedEnd)
	} else if !holder.Deadline.IsZero() {
		end = ", for at most " + w.until(holder.Deadline)
	}
	return name + " (" + holder.Holds + end + ")"
}

// until rounds up, so that a bound stays one.
func (w *When) until(at time.Time) string {
	left, unit := max(at.Sub(w.Now), 0), time.Second
	switch {
	case left >= 8*time.Hour:
		unit = time.Hour
	case left >= 2*time.Minute:
		unit = time.Minute
	}
	return duration.HumanDuration((left + unit - 1).Truncate(unit))
}
