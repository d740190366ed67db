// Package queue says what the engine needs of a system that holds workloads back until they have quota.
package queue

import (
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// Queue is one such system.
type Queue interface {
	// Manages reports whether the queue holds the pass's workload back until it admits it.
	// Where that cannot be told, it adds an assumption.
	Manages(p *rules.Pass) bool
	// Admit adds the findings and assumptions that say whether and when the workload would start.
	// It places the pods too, since what a queue adds to them decides which nodes they can use.
	Admit(p *rules.Pass, options Options) Decision
}

// Options are the caller's choices of what to predict.
type Options struct {
	placement.Options
	// QuotaReserved asks only what comes of the quota that the object holds, as an admission check does.
	QuotaReserved bool
}

// Decision is what a queue would do with a workload.
type Decision struct {
	// Workload is the pods as the queue would start them. Later stages judge this in place of the original.
	Workload *workload.Workload
	// Placement is where the pods go. It is set only when the queue would admit them now, or has done so.
	Placement *placement.Result
	// Reservation is nil unless the queue would admit the workload now, or has done so.
	Reservation *Reservation
}

// Reservation is the quota that a workload gets.
type Reservation struct {
	Queue   string
	Flavors []string
	// Demands are all its pods, with what the flavors add to them.
	Demands []placement.Demand
	// Changes returns what makes a view show the reservation, and the eviction of the workloads that it preempts.
	Changes func() []cluster.Change
}
