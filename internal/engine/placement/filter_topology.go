package placement

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// topologySpread mirrors the plugin PodTopologySpread, k8s.io/kubernetes@v1.36.3 pkg/scheduler/framework/plugins.
// It has a condition for each constraint.
type topologySpread struct{}

func (topologySpread) applies(_ *attempt, g *groupState) bool { return len(g.spread) > 0 }

func (topologySpread) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	pods = unlimited
	for i, c := range g.spread {
		pods = min(pods, c.withinSkew(node, a.evictBelow))
		if pods == 0 {
			return 0, i
		}
	}
	return pods, 0
}

func (topologySpread) passed(_ *diagnosis, s *step) string {
	return s.verb("keeps", "keep") + " the spread even"
}

func (f topologySpread) explainNever(p *rules.PodPass, d *diagnosis, s *step) *diag.Finding {
	at, message := f.explainWait(p, d, s)
	return p.ReportAs(podAffinityUnsatisfiable, at, "%s", message).Helpf("use whenUnsatisfiable: ScheduleAnyway")
}

func (topologySpread) explainWait(_ *rules.PodPass, d *diagnosis, s *step) (*field.Path, string) {
	c := d.group.spread[s.condition]
	at := workload.SpecPath.Child("topologySpreadConstraints").Index(c.term.index)
	if !slices.ContainsFunc(s.before, func(node int32) bool { return c.domains.Of[node] >= 0 }) {
		return at, fmt.Sprintf("it must spread over %s, and no matching node has this label", c.term.TopologyKey)
	}
	return at, fmt.Sprintf("on each node that has room, it would skew its spread over %s by more than %d",
		c.term.TopologyKey, c.term.MaxSkew)
}

// sameDomain keeps a group within one domain of its TopologyKey, as a queue or another scheduler may demand.
type sameDomain struct{ sameInBestCase }

func (sameDomain) applies(_ *attempt, g *groupState) bool { return g.TopologyKey != "" }

func (sameDomain) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	first, placed := a.firstNodeOfDomain(g)
	if !placed {
		first = node
	}
	agrees := func(key string) bool {
		domainOf := a.domains(key).Of
		return domainOf[node] >= 0 && domainOf[node] == domainOf[first]
	}
	for _, key := range g.ParentKeys {
		if !agrees(key) {
			return 0, 0
		}
	}
	return allOrNone(agrees(g.TopologyKey))
}

// isOwnDomain reports whether a TopologyKey is the scheduler's own, and no node label.
func (a *attempt) isOwnDomain(key string) bool {
	scheduler := a.problem.request.Scheduler
	return scheduler != nil && scheduler.DomainKey == key
}

// domains returns those of a TopologyKey.
func (a *attempt) domains(key string) *cluster.Domains {
	if !a.isOwnDomain(key) {
		return a.view.Domains(key)
	}
	if a.ownDomains == nil {
		a.ownDomains = a.problem.request.Scheduler.Domains(a.view)
	}
	return a.ownDomains
}

// firstNodeOfDomain returns the node that decides a group's domain: that of its first pod, or of its TopologyGroup's.
func (a *attempt) firstNodeOfDomain(g *groupState) (node int32, placed bool) {
	if g.placed == 0 && g.TopologyGroup != 0 {
		for _, other := range a.states {
			if other.TopologyGroup == g.TopologyGroup && other.placed > 0 {
				return other.firstNode, true
			}
		}
	}
	return g.firstNode, g.placed > 0
}

func (sameDomain) passed(d *diagnosis, s *step) string {
	if d.attempt.isOwnDomain(d.group.TopologyKey) {
		return s.verb("is", "are") + " in a " + d.group.TopologyKey
	}
	return s.verb("has", "have") + " the label " + d.group.TopologyKey
}

func (sameDomain) explainNever(p *rules.PodPass, d *diagnosis, _ *step) *diag.Finding {
	lacks := "has this label"
	if d.attempt.isOwnDomain(d.group.TopologyKey) {
		lacks = "is in one"
	}
	return p.ReportAs(noNodeMatches, workload.SpecPath,
		"its pods must share one %s, and no matching node %s", d.group.TopologyKey, lacks)
}
