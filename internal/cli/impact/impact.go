// Package impact says which of a cluster's workloads get another verdict after a change to the cluster.
package impact

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cli/why"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/workload"
)

// Question is a cluster, and a change to it.
type Question struct {
	Cluster *cluster.View
	// Policy is the one from before the change. It may be nil.
	Policy *v1alpha1.PolicySpec
	// Objects, unless nil, are applied. Namespace is for those that name none.
	Objects   *manifest.Set
	Namespace string
	Nodes
}

// Report is the whole answer.
type Report struct {
	Time time.Time `json:"time"`
	// Objects are the workloads whose verdict changes or that lose pods, the worst first. Judged counts all.
	Objects []Answer `json:"objects"`
	Judged  int      `json:"judged"`
	// Ignored are the given objects whose change is not followed, and NotKnown says what could not be read.
	Ignored  []string `json:"ignored"`
	NotKnown []string `json:"notKnown"`
}

// Answer is what the change does to one workload.
type Answer struct {
	Kind      string       `json:"kind"`
	Namespace string       `json:"namespace"`
	Name      string       `json:"name"`
	State     why.State    `json:"state"`
	Before    diag.Verdict `json:"before"`
	// After is, for a running workload that keeps its pods, the verdict that it gets when it has to start again.
	After  diag.Verdict `json:"after"`
	Reason string       `json:"reason"`
	// Evicted counts the pods that it loses.
	Evicted int `json:"evicted"`
}

// Breaks reports whether the change keeps some workload from ever starting.
func (r Report) Breaks() bool {
	return slices.ContainsFunc(r.Objects, func(a Answer) bool { return a.After.Blocks() && !a.Before.Blocks() })
}

// Ask answers a question. It is an error that a change would be refused, or names no node.
func Ask(q Question) (Report, error) {
	after, err := q.apply()
	if err != nil {
		return Report{}, err
	}
	before := engine.Engine{Cluster: q.Cluster, Policy: q.Policy}
	c := comparison{before, after.Engine, before.NewBatch(false), after.NewBatch(false)}
	subjects, unseen := why.Subjects(q.Cluster), 0
	report := Report{Time: q.Cluster.Now(), Ignored: after.ignored}
	// The pods that are evicted have their quota already, and come before what waits for it.
	// They may preempt those of a lower priority in turn.
	slices.SortStableFunc(subjects, func(a, b why.Subject) int {
		if len(a.Pods) == 0 || len(b.Pods) == 0 {
			return min(len(b.Pods), 1) - min(len(a.Pods), 1)
		}
		return cmp.Compare(b.Pods[0].Priority, a.Pods[0].Priority)
	})
	preempted := func(pod *cluster.Pod) bool { return c.afterInTurn.Preempted(pod) && !c.beforeInTurn.Preempted(pod) }
	for _, subject := range subjects {
		a := Answer{Kind: subject.Kind, Namespace: subject.Namespace, Name: subject.Name, State: why.Running}
		lost := after.evictionOf(subject, q.Cluster, preempted)
		a.Evicted = lost.pods
		if subject.Request.Object == nil && a.Evicted == 0 {
			unseen++
			continue
		}
		if c.judge(&a, subject, lost); a.Before != a.After || a.Evicted > 0 {
			report.Objects = append(report.Objects, a)
		}
		report.Judged++
	}
	slices.SortStableFunc(report.Objects, func(a, b Answer) int {
		return cmp.Or(cmp.Compare(b.After, a.After), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	report.NotKnown = q.Cluster.Gaps(slices.DeleteFunc(append(why.Kinds(), kinds.For[corev1.Node]()),
		func(kind *kinds.Kind) bool { return !q.Cluster.Hidden(kind, "") }))
	if unseen > 0 {
		report.NotKnown = append(report.NotKnown,
			"whether "+diag.Count(unseen, "running workload")+" could start again: the cluster shows only the pods")
	}
	return report, nil
}

// comparison judges workloads in the cluster as it is, and as it would be.
type comparison struct {
	before, after             engine.Engine
	beforeInTurn, afterInTurn *engine.Batch
}

func (c comparison) judge(a *Answer, subject why.Subject, lost eviction) {
	request := subject.Request
	request.Supposed = true
	// Kueue has added its flavors' selectors to a job that it has admitted, and takes them out when it queues it again.
	requeued := request
	if requeued.Recreated = true; subject.Workload != nil {
		requeued.Object, requeued.Operation = subject.Workload, engine.Stripped
	}
	a.Before, a.After = diag.Runs, diag.Runs
	if subject.Pending && request.Object != nil {
		a.State, a.Before = why.Pending, c.beforeInTurn.Next(request).Verdict
	}
	switch {
	case lost.verdict != diag.Valid:
		a.After, a.Reason = lost.verdict, lost.reason
	case subject.Pending || lost.pods > 0:
		if lost.byQueue {
			request = requeued
		}
		result := c.afterInTurn.Next(request)
		if result.Verdict.Blocks() && subject.Workload != nil && !lost.byQueue {
			if again := c.after.Check(requeued); !again.Verdict.Blocks() {
				a.Reason, result.Verdict = "until Kueue evicts it from the flavor that it holds, "+result.Reason(), diag.Unknown
			}
		}
		a.After, a.Reason = result.Verdict, cmp.Or(a.Reason, reasonOf(result))
	default:
		// Only whether it could ever start matters, and its own pods have no part in that.
		requeued.KeepOwnPods = true
		result := c.after.Check(requeued)
		if result.Verdict >= diag.Unknown && result.Verdict > c.before.Check(requeued).Verdict {
			a.After, a.Reason = result.Verdict, result.Reason()
		}
	}
}

// reasonOf says of a workload that runs how many of its pods do not.
func reasonOf(result engine.Result) string {
	for _, finding := range result.Findings {
		isAboutCount := func(set *workload.PodSet) bool {
			return set.CountPath != nil && set.CountPath.String() == finding.Path
		}
		if result.Verdict == diag.Runs && finding.Severity == diag.Warning &&
			slices.ContainsFunc(result.Workload.Sets, isAboutCount) {
			return finding.Message
		}
	}
	return result.Reason()
}
