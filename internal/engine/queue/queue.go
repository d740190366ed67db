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
	// Others returns what else the workload could write at its QueuePath.
	Others(p *rules.Pass) []string
	// Entries returns its records of the cluster's workloads.
	Entries(view *cluster.View) []Entry
}

// Scheduler is a scheduler other than kube-scheduler, with any queues of its own. A Queue may stand in front of it.
// Package gang has what such schedulers share.
type Scheduler interface {
	// Schedules reports whether the pods of the pass's workload go to this scheduler, and the cluster shows it.
	Schedules(p *rules.Pass) bool
	// Schedule adds the findings and assumptions that say whether and when it would start the pods, which are all
	// that the workload makes. In the decision, Workload has the gang's minimum, and the Changes of Reservation
	// show what its queue would hold besides the placed pods.
	Schedule(p *rules.Pass, pods placement.Request) Decision
}

// WithQueues is a Scheduler that has queues of its own.
type WithQueues interface {
	// Queues returns their names, and the ends of the paths at which an object names one.
	Queues(view *cluster.View) (names, pathSuffixes []string)
}

// Options are the caller's choices of what to predict.
type Options struct {
	placement.Options
	// QuotaReserved asks only what comes of the quota that the object holds, as an admission check does.
	QuotaReserved bool
	// Recreated asks what comes of the object if it gives back the quota that it holds, and is queued again.
	Recreated bool
	// Replica asks about one more of the object's replicas, so that nothing which the queue has is its own.
	Replica bool
	// PlannedName is the object's name in the changes of a decision.
	PlannedName string
}

// Decision is what a queue would do with a workload.
type Decision struct {
	// Workload is the pods as the queue would start them. Later stages judge this in place of the original.
	Workload *workload.Workload
	// Placement is where the pods go. It is set only when the queue would admit them now, or has done so.
	Placement *placement.Result
	// Reservation is nil unless the queue would admit the workload now, or has done so.
	Reservation *Reservation
	// Pending is nil unless the workload gets as far as a queue that lists its Entries.
	Pending *Pending
	// Pods is set under LeftToScheduler: what the queue would hand on, now or once it admits them.
	// It is nil where the nodes that the pods would meet cannot be foreseen.
	Pods *placement.Request
}

// Reservation is the quota that a workload gets.
type Reservation struct {
	Flavors []string
	// ForOneReplica is set where it covers the Queued pods of each set, and any others are admitted by themselves.
	ForOneReplica bool
	// Adopt, if set, marks a planned pod as one that runs on this quota.
	Adopt func(*cluster.Pod)
	// Evicts, if set, selects the pods of the workloads that it preempts.
	Evicts func(*cluster.Pod) bool
	// Demands are all its pods, with what the flavors add to them.
	Demands []placement.Demand
	// Changes returns what makes a view show the reservation, and the eviction of the workloads that it preempts.
	Changes func() []cluster.Change
}
