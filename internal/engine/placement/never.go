package placement

import (
	"fmt"
	"slices"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/autoscaler"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// podPremises are those on which a Never may or may not depend. Solving again without them tells.
const podPremises = diag.Tolerations | diag.NodeSelectors | diag.ResourceNames | diag.CPUAndMemory

// reportNever explains why the best case cannot hold the pods.
func reportNever(p *rules.Pass, problem *problem) *diag.Finding {
	finding := explainBestCase(p, problem).Resting(neverRestsOn | podPremises)
	finding.HoldsWithout = func(premises diag.Premise) bool {
		request := problem.request
		request.relaxed = premises
		return premises&^podPremises == 0 && Place(problem.Context, request).ProvedNever()
	}
	return finding
}

func explainBestCase(p *rules.Pass, problem *problem) *diag.Finding {
	growth := autoscaler.GrowthOf(p.Cluster, p.Policy)
	view, added := problem.withNewNodes(growth, true)
	d, placed := problem.diagnoseShortage(scenario{view: view, best: true, keepAffinityTargets: problem.hasPodAffinity()})
	if d == nil {
		return p.ReportAs(gangTooLarge, nil, "its pods must start together, and the emptied cluster cannot hold them all")
	}
	finding := d.explainNever(p, placed)
	if len(added) > 0 {
		finding.Notef("that counts %s that pools can add", diag.Count(len(added), "node"))
	}
	const maxNotes = 6
	note := func(text string) {
		if text != "" && len(finding.Notes) < maxNotes && !slices.Contains(finding.Notes, text) {
			finding.Notes = append(finding.Notes, text)
		}
	}
	for _, pool := range growth.Pools {
		if d.group.selector.Matches(pool.Template) {
			note(d.group.whyNotPool(&pool))
		}
		if pool.MaxNewNodes > 0 && (finding.Rule == noNodeMatches.Name || finding.Rule == resourceNotOffered.Name) {
			note(pool.Caveat)
		}
	}
	return finding
}

func (d *diagnosis) explainNever(p *rules.Pass, placed int) *diag.Finding {
	pods, last := p.Pods(d.group.Set), d.last()
	if len(d.attempt.view.Nodes) == 0 {
		return pods.ReportAs(noNodeMatches, workload.SpecPath, "the cluster has no nodes")
	}
	if last != nil && len(d.attempt.bindings) == 0 {
		return d.addEvidence(last.filter.explainNever(pods, d, last))
	}
	finding := p.ReportAs(gangTooLarge, d.group.Set.CountPath, "%s, and the emptied cluster holds %d", d.gang(), placed)
	if len(d.attempt.states) > 1 {
		finding.Message += " beside those"
	}
	if placed > 0 {
		finding.Helpf("use at most %s", diag.Count(placed, "pod"))
	}
	return d.addEvidence(finding)
}

// whyNotPool says what a pool falls short in, or returns "".
func (g *podGroup) whyNotPool(pool *cluster.Pool) string {
	if pool.MaxNewNodes == 0 {
		roomy := *pool
		roomy.MaxNewNodes = 1
		if g.suits(&roomy) {
			return pool.Name + " is at its maximum"
		}
		return ""
	}
	for _, asked := range g.requests {
		if text := whyPoolIsTooSmall(pool, asked, g.Count); text != "" {
			return text
		}
	}
	if taint := g.untolerated(pool.Template.Taints); taint != nil {
		return fmt.Sprintf("a new node of %s has the taint %s", pool.Name, taint.ToString())
	}
	if pool.MaxNewNodes <= maxNewNodes && !pool.Unsized {
		return fmt.Sprintf("%s can add %s", pool.Name, diag.Count(pool.MaxNewNodes, "node"))
	}
	return ""
}

func whyPoolIsTooSmall(pool *cluster.Pool, asked cluster.Amount, pods int) string {
	if offered := pool.Template.Allocatable.Of(asked.Name); !pool.IsUnspecified(asked.Name) && offered < asked.Value {
		return fmt.Sprintf("a new node of %s has %s", pool.Name, cluster.Amount{Name: asked.Name, Value: offered})
	}
	for _, ceiling := range pool.Ceiling {
		if ceiling.Name == asked.Name && ceiling.Value < asked.Value {
			return fmt.Sprintf("a new node of %s has at most %s", pool.Name, ceiling)
		}
	}
	for _, limit := range pool.Limits {
		if limit.Name == asked.Name && limit.Value/int64(pods) < asked.Value {
			return fmt.Sprintf("%s is limited to %s in all", pool.Name, limit)
		}
	}
	return ""
}
