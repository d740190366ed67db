package kaiquota

import (
	"fmt"

	api "github.com/willrun/willrun/internal/apis/kai"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue/gang"
)

// explain adds the findings of the attempt that stands.
func (j *job) explain(a *attempt) {
	if a.shortage != nil {
		j.explainShortage(a)
		if a.placed.Outcome == placement.Fits {
			return
		}
	}
	if a.shortage != nil && a.shortage.forGood && a.placed.Outcome != placement.Never {
		return
	}
	finding := placement.Report(j.pass, a.placed)
	if a.byLargest {
		finding.Notef("to find a topology domain, KAI counts every pod of a gang as its largest")
	}
	switch a.verdict() {
	case diag.Never:
		if j.restsOn != diag.KnownQuota && j.MinMember > 1 {
			finding.Resting(j.restsOn)
		}
	case diag.Runs:
		finding.Notef("in KAI's queue %s%s", j.queueName.value, a.relief)
		j.explainFewer(a)
	}
}

func (j *job) explainShortage(a *attempt) {
	s, r := a.shortage, a.shortage.resource
	bound, who := s.at.Quota(s.key).Ceiling, "the queue "+s.at.Value.Name
	if s.at != j.queue {
		who += ", which is above " + j.queueName.value + ","
	}
	asks := fmt.Sprintf("it needs %s to start", r.text(a.need[r]))
	var finding *diag.Finding
	switch {
	case s.forGood && s.nonPreemptible:
		finding = j.report(overQuota, j.prioritySetting.path, "%s and cannot be preempted, and %s has a quota of %s",
			asks, who, r.number(bound)).
			Helpf("raise the quota, or add the label %s: %s", api.PreemptibilityLabel, api.Preemptible)
	case s.forGood:
		finding = j.report(overLimit, j.queueName.path, "%s, and %s has a limit of %s", asks, who, r.number(bound))
		if bound == 0 {
			finding.Helpf("KAI takes a limit that is left out as 0: set resources.%s.limit of %s, to -1 for none",
				r, s.at.Value.Name)
		} else {
			finding.Helpf("ask for less, or raise resources.%s.limit of %s", r, s.at.Value.Name)
		}
	case s.nonPreemptible:
		finding = j.report(waitsForQuota, j.queueName.path,
			"%s and cannot be preempted, and in %s such pods hold %s of the quota of %s",
			asks, who, r.number(j.usage.Used(s.at, s.key)), r.number(bound))
	default:
		finding = j.report(waitsForQuota, j.queueName.path, "%s, and %s has %s of its limit of %s in use",
			asks, who, r.number(j.usage.Used(s.at, s.key)), r.number(bound))
	}
	if s.nonPreemptible {
		finding.Notef("%s", j.whyNonPreemptible())
	}
	if r != gpu && s.forGood {
		finding.Resting(diag.CPUAndMemory)
	}
	if !j.queueName.found {
		finding.Notef("it has no label %s, so its queue is %s", j.settings.QueueLabel, j.queueName.value)
	}
}

func (j *job) whyNonPreemptible() string {
	switch {
	case j.value < nonPreemptibleFrom || j.preemptibility == api.SemiPreemptible:
		return "it is marked as " + string(j.preemptibility)
	case j.prioritySetting.found:
		return fmt.Sprintf("its class %s has the priority %d, and KAI preempts only below %d",
			j.class, j.value, nonPreemptibleFrom)
	}
	return fmt.Sprintf("KAI gives a %s the class %s, of priority %d, and preempts only below %d",
		j.pass.Kind.Kind, j.class, j.value, nonPreemptibleFrom)
}

// explainFewer warns when the work begins with fewer pods than it asks for, because of the queue.
func (j *job) explainFewer(a *attempt) {
	counts := a.counts
	if a.relief == "" {
		counts = j.withinQuota(a.counts)
	}
	switch pods := gang.Total(counts); {
	case pods == j.Size():
	case a.relief == "":
		j.report(fewerWithinQuota, j.queueName.path, "only %d of its %d pods fit within the bounds of the queue %s now",
			pods, j.Size(), j.queueName.value)
	default:
		j.report(fewerWithinQuota, j.queueName.path,
			"KAI evicts others to start %d of its %d pods, and the rest may have to wait", pods, j.Size())
	}
}
