// Package armada says what the nodes alone tell of an Armada job. Its queues are in Armada's own database.
//
// A gang is the jobs of one file that share a gangId. Only the given cluster counts, and no running pod gives way,
// although Armada may have other clusters and may preempt its own jobs.
//
// Armada's default scheduler replaces each PriorityClass with armada-default, and a site can turn that off. So either
// class passes until the policy states scheduling.priorityClassNameOverride.
package armada

import (
	"github.com/willrun/willrun/internal/apis/armada"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue"
	"github.com/willrun/willrun/internal/rules"
)

// Scheduler is Armada's.
type Scheduler struct{}

// Schedules reports whether the object is an Armada job.
func (Scheduler) Schedules(p *rules.Pass) bool {
	_, isJob := p.Object.(*armada.Job)
	return isJob
}

// Schedule reports that a job waits when its nodes are down or busy. SubmitChecker, Armada v0.22.7 internal/scheduler,
// keeps such a job queued. Where there is room, or none ever, placement's own answer stands.
func (Scheduler) Schedule(p *rules.Pass, pods placement.Request) queue.Decision {
	// Armada evicts no pod by its priority in Kubernetes.
	pods.Scheduler = &placement.Scheduler{}
	result := placement.PlaceWorkload(p.Context, p.Workload, pods)
	if result.Outcome == placement.WaitsForCapacity {
		placement.Report(p, result).Notef("Armada may start it sooner in another cluster, or by preempting its own jobs")
	} else {
		result = placement.Judge(p, pods.Options)
	}
	return queue.Decision{Workload: p.Workload, Placement: &result}
}
