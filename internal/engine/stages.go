package engine

import (
	"slices"

	"github.com/willrun/willrun/internal/engine/admit"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/plugins"
	"github.com/willrun/willrun/internal/engine/queue"
	"github.com/willrun/willrun/internal/engine/resourcequota"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/adapters"
)

// convert finds the pods that the object's controller would make.
func (c *check) convert() bool {
	p := &c.pass
	p.Workload = adapters.Convert(p.Object, p.Context)
	if p.Workload != nil && p.Cluster.HasCluster() {
		p.Assume(p.Workload.Assumptions...)
	}
	return true
}

// admit applies what the API server would do to those pods.
func (c *check) admit() bool {
	p := &c.pass
	request := admit.Request{Context: p.Context, Kind: p.Kind, Object: p.Object, Old: p.Old, Workload: p.Workload}
	p.Assume(admit.Admit(request)...)
	return true
}

// validate runs the rules on the object and its pods.
func (c *check) validate() bool {
	p := &c.pass
	if c.request.Operation == Stripped {
		p.Run(indexedRules().stored)
	} else {
		p.Run(indexedRules().submitted)
	}
	if c.request.definition != nil {
		c.request.definition.Check(p)
	}
	checkRuleNames(p)
	if c.request.Operation == Apply && p.Old != nil && p.Cluster.Stripped && p.Workload != nil && p.Workload.Finishes {
		p.ReportAs(notChecked, nil, "it updates a stored %s, and a snapshot does not show whether commands or env values change",
			p.Kind.Kind).Helpf("check with --live, as the API server may refuse such a change")
	}
	return true
}

// startsPods reports whether there is anything to predict.
func (c *check) startsPods() bool {
	p := &c.pass
	if p.Workload == nil || !p.Cluster.HasCluster() || c.provedInvalid() {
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

// predict asks the queue that manages the workload, or else the nodes alone, and the namespace's quota.
func (c *check) predict() bool {
	p := &c.pass
	p.Run(indexedRules().prediction)
	var options queue.Options
	if c.request.Operation == QuotaReserved {
		options.QuotaReserved, options.AssumeRecovery, options.AvoidUnhealthyGPUs = true, true, true
	}
	var decision queue.Decision
	if at := slices.IndexFunc(plugins.Queues, func(q queue.Queue) bool { return q.Manages(p) }); at >= 0 {
		decision = plugins.Queues[at].Admit(p, options)
		p.Workload = decision.Workload
	} else {
		decision.Placement = new(placement.Judge(p, options.Options))
	}
	resourcequota.Judge(p)
	if w := p.Workload; w.Suspended != "" {
		p.ReportAs(suspended, w.SuspendedPath, "%s", w.Suspended)
	}
	c.plan = newPlan(p, decision)
	return true
}
