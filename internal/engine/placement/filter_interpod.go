package placement

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// podAntiAffinity mirrors satisfyPodAntiAffinity and satisfyExistingPodsAntiAffinity, k8s.io/kubernetes@v1.36.3
// pkg/scheduler/framework/plugins/interpodaffinity. It has a condition for each counter.
type podAntiAffinity struct{}

func (podAntiAffinity) applies(_ *attempt, g *groupState) bool { return len(g.antiAffinity) > 0 }

func (podAntiAffinity) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	pods = unlimited
	for i, c := range g.antiAffinity {
		count, hasKey := c.inDomainOf(node, a.evictBelow)
		if count > 0 {
			return 0, i
		}
		if hasKey && c.countsSelf {
			pods = 1
		}
	}
	return pods, 0
}

func (podAntiAffinity) passed(_ *diagnosis, s *step) string {
	return s.verb("is", "are") + " allowed by pod anti-affinity"
}

func (f podAntiAffinity) explainNever(p *rules.PodPass, d *diagnosis, s *step) *diag.Finding {
	at, message := f.explainWait(p, d, s)
	return p.ReportAs(podAffinityUnsatisfiable, at, "%s, which never finishes", message)
}

func (podAntiAffinity) explainWait(p *rules.PodPass, d *diagnosis, s *step) (at *field.Path, message string) {
	at = workload.MetadataPath.Child("labels")
	message = "the anti-affinity of running pods keeps it off every node that has room"
	if s.condition < len(d.group.antiAffinityTerms) {
		at = affinityPath.Child("podAntiAffinity", required).Index(s.condition)
		message = "every node that has room is near a pod that its anti-affinity avoids"
	}
	if e := d.group.Set.Exclusive; e.TopologyKey != "" && s.condition == len(d.group.antiAffinityTerms)-1 {
		at = workload.SpecPath
		message = exclusiveText(d.group.Set) + ", and every one that has room holds a pod of another " + e.Unit
	}
	if example := d.group.antiAffinity[s.condition].example; example != nil {
		message += ", such as " + podNames(p.Pass, example)
	}
	return at, message
}

// podAffinity mirrors satisfyPodAffinity, of the same package.
type podAffinity struct{}

func (podAffinity) applies(_ *attempt, g *groupState) bool { return len(g.affinity) > 0 }

func (f podAffinity) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	pods, unmet = f.besideTargets(a, g, node)
	if pods > 0 || !a.best || a.evictBelow == noPreemption {
		return pods, unmet
	}
	// The best case preempts from the start. Where that takes the targets, what fits without it counts.
	defer func(evictBelow int64) { a.evictBelow = evictBelow }(a.evictBelow)
	a.evictBelow = noPreemption
	return min(a.capacity(g, node, perNode), a.capacity(g, node, perDomain)), 0
}

func (podAffinity) besideTargets(a *attempt, g *groupState, node int32) (pods, unmet int) {
	// Before it preempts, the scheduler tries the node without all pods of lower priority, affinity targets too.
	evictBelow := a.problem.preemptBelow
	if a.evictBelow == noPreemption {
		evictBelow = noPreemption
	}
	met, remaining := true, 0
	for _, c := range g.affinity {
		staying, hasKey := c.inDomainOf(node, evictBelow)
		if !hasKey {
			return 0, 0
		}
		all, _ := c.inDomainOf(node, noPreemption)
		met = met && staying > 0
		remaining += c.total - (all - staying)
	}
	// The first pod that has affinity to pods like itself may go anywhere.
	return allOrNone(met || remaining == 0 && g.affinity[0].countsSelf)
}

func (podAffinity) passed(_ *diagnosis, s *step) string {
	return s.verb("is", "are") + " allowed by its pod affinity"
}

func (podAffinity) explainNever(p *rules.PodPass, d *diagnosis, _ *step) *diag.Finding {
	return p.ReportAs(podAffinityUnsatisfiable, affinityPath.Child("podAffinity", required),
		"its pod affinity asks for a pod with %s, and no matching node is near one", d.group.affinityTerms[0].Selector).
		Helpf("start that pod first, or check it together with this file")
}

func (podAffinity) explainWait(*rules.PodPass, *diagnosis, *step) (*field.Path, string) {
	return affinityPath.Child("podAffinity", required),
		"no node that has room is near a pod that its pod affinity asks for"
}
