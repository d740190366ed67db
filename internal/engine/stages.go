package engine

import (
	"slices"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/admit"
	"github.com/willrun/willrun/internal/engine/queue"
	"github.com/willrun/willrun/internal/engine/resourcequota"
	"github.com/willrun/willrun/internal/workload"
)

// admit applies what the API server would do to the object, and to the pods that its controller would make.
func (c *check) admit() bool {
	p := &c.pass
	// The API server gives an object its UID after the mutators, and before the validating webhooks.
	admitted := c.request.Admitted || c.request.Operation == Submit && p.Object.GetUID() != ""
	c.changes = admit.Admit(p, admit.Options{
		Admitted: admitted, Stripped: c.request.Operation == Stripped, Server: c.server, Declared: c.declared,
	})
	if p.Workload == nil {
		return true
	}
	for _, set := range p.Workload.Sets {
		set.OwnedByOther = set.OwnedByOther || c.request.isPart
	}
	for _, assumption := range p.Workload.Assumptions {
		// With no cluster, only what may change the pods themselves bears on the answer.
		if p.Cluster.HasCluster() || assumption.Weakens.Overlaps(diag.PodAsWritten) {
			p.Assume(assumption)
		}
	}
	return true
}

// validate runs the rules on the object and its pods.
func (c *check) validate() bool {
	p := &c.pass
	isMutated := func(set *workload.PodSet) bool { return set.Unmutated != nil && !set.OwnedByOther }
	switch {
	case c.request.Operation == Stripped:
		p.Run(indexedRules().stored)
	case p.Workload != nil && slices.ContainsFunc(p.Workload.Sets, isMutated):
		findings := p.Trial(func() { p.Run(indexedRules().submitted) })
		for _, set := range p.Workload.Sets {
			if isMutated(set) {
				findings = c.validateMutated(set, findings)
			}
		}
		p.Keep(findings...)
	default:
		p.Run(indexedRules().submitted)
	}
	if c.request.definition != nil {
		c.request.definition.Check(p)
	}
	checkRuleNames(p)
	if c.request.Operation == Apply && p.Old != nil && p.Cluster.Stripped && p.Workload != nil && p.Workload.Finishes {
		p.ReportAs(notChecked, nil,
			"it updates a stored %s, and a snapshot does not show whether commands or env values change",
			p.Kind.Kind).Helpf("check with --live, as the API server may refuse such a change")
	}
	return true
}

// startsPods reports whether there is anything to predict.
func (c *check) startsPods() bool {
	p := &c.pass
	if p.Workload == nil || p.Workload.StartsNothing || !p.Cluster.HasCluster() || c.provedInvalid() {
		return false
	}
	if p.Old != nil && p.Workload.Finishes {
		if end := workload.StatusOf(p.Old).End(); end != "" {
			p.ReportAs(alreadyFinished, workload.MetadataPath.Child("name"),
				"the cluster has this %s, and it has finished (%s), so applying it starts nothing", p.Kind.Kind, end).
				Helpf("delete it first, or give this one another name")
			return false
		}
	}
	if !c.mayHavePods() {
		p.Workload.Owns = nil
	}
	if excess := excessOf(p.Workload); excess != "" {
		p.ReportAs(notModelled, nil, "%s, and willrun places no more than %d", excess, maxPlacedParts).
			Helpf("check a part of it")
		return false
	}
	c.predicted = true
	return !p.Workload.ManagedExternally()
}

// mayHavePods reports whether running pods can be the object's own. A dump may hold them and not the object.
func (c *check) mayHavePods() bool {
	p := &c.pass
	switch name := p.Object.GetName(); {
	case c.request.KeepOwnPods:
		return false
	case p.Old != nil:
		return true
	case c.request.Operation != Apply || name == "":
		return false
	default:
		return p.Cluster.HasPodsNamedAfter(p.Namespace, name)
	}
}

// predict asks the queue that manages the workload, its scheduler and the namespace's quota.
func (c *check) predict() bool {
	p := &c.pass
	p.Run(indexedRules().prediction)
	options := queue.Options{PlannedName: c.plannedName, Replica: c.isReplica, Recreated: c.request.Recreated}
	options.OnlyNow, options.Turn, options.IgnoresOnlyPending = c.onlyNow, c.turn, c.request.NoBoundPods
	if c.request.Operation == QuotaReserved {
		options.QuotaReserved, options.AssumeRecovery, options.AvoidUnhealthyGPUs = true, true, true
	}
	c.decision = schedule(p, options)
	resourcequota.Judge(p, options.Options)
	if w := p.Workload; w.Suspended != "" {
		p.ReportAs(suspended, w.SuspendedPath, "%s", w.Suspended)
	}
	return true
}
