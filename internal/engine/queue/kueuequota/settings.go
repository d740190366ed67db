package kueuequota

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/workload"
)

// assumedScope says what is taken for granted in holding the object to be Kueue's, or returns "".
func (p *prediction) assumedScope() string {
	kind := p.pass.Kind
	if p.config.Shown || kind.Group == api.SchemeGroupVersion.Group || len(p.own) > 0 {
		return ""
	}
	if kind.Group != batchv1.GroupName && len(p.config.Frameworks) == 0 && !p.hasQueuedItsKind() {
		return "this assumes that Kueue manages every " + p.queuedKind() + ": if not, set kueue.frameworks in the policy"
	}
	if p.config.Unreadable != "" && p.config.ManagedJobsNamespaceSelector == nil &&
		len(cluster.Names[api.LocalQueue](p.Cluster.Unrecorded(), p.Namespace)) == 0 {
		return "this assumes that Kueue manages namespace " + p.Namespace +
			": if not, set kueue.managedJobsNamespaceSelector in the policy"
	}
	return ""
}

// hasQueuedItsKind reports whether some Workload shows that the integration of the object's kind is on.
func (p *prediction) hasQueuedItsKind() bool {
	return snapshotOf(p.Cluster).ownerKinds.Has(p.queuedKind())
}

// queuedKind returns the kind that Kueue meets.
func (p *prediction) queuedKind() string {
	if p.workload.QueueMode == workload.QueuedAsPods {
		return "Pod"
	}
	return p.pass.Kind.Kind
}

// judgeAssuming judges an object that may not be Kueue's after all. A never that needs it to be says so,
// and is no proof where Kueue's ConfigMap may say otherwise.
func (p *prediction) judgeAssuming(assumed string) {
	findings := p.pass.Trial(p.judgeObject)
	p.pass.Keep(findings...)
	at := slices.IndexFunc(findings, func(f *diag.Finding) bool { return f.Verdict.Blocks() })
	if at < 0 || p.neverWithoutQueue() {
		return
	}
	findings[at].Notef("%s", assumed)
	if p.config.Unreadable != "" {
		p.assume(diag.RunsHere, "%s", p.config.Unreadable)
	}
}

func (p *prediction) neverWithoutQueue() bool {
	var demands []placement.Demand
	for _, set := range p.pass.Workload.Sets {
		demands = append(demands, placement.Demand{Set: set, Count: int(set.Count)})
	}
	return placement.PlaceWorkload(p.Context, p.pass.Workload, p.request(demands, nil)).ProvedNever()
}

// noteAssumedResources tells that a finding rests on how requests are charged, where nothing states that.
func (p *prediction) noteAssumedResources(finding *diag.Finding) {
	if p.config.Unreadable != "" && !p.config.ResourcesStated() {
		finding.Notef("%s, so this assumes that Kueue counts each request as written", p.config.Unreadable)
	}
}

// noteAssumedStrategies tells that fair sharing takes victims from other queues, and by strategies that nothing states.
func (p *prediction) noteAssumedStrategies(finding *diag.Finding, now *assignment) {
	inOtherQueue := func(victim *admittedWorkload) bool { return victim.queue != p.queue }
	if !p.config.Shown && len(p.config.PreemptionStrategies) == 0 && slices.ContainsFunc(now.victims, inOtherQueue) &&
		p.fairSharing() {
		finding.Notef("this assumes that fair sharing uses both of its preemption strategies")
	}
}
