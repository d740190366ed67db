package placement

import (
	"github.com/willrun/willrun/internal/diag"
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
	problem.readGrowth()
	added := problem.nodesToExplain()
	best := scenario{view: added.inView(), best: true, keepAffinityTargets: problem.hasPodAffinity()}
	d, placed := problem.diagnoseShortage(best)
	if d == nil {
		return p.ReportAs(gangTooLarge, nil,
			"its pods must start together, and even when empty the cluster has no room for them all")
	}
	if placed == 0 {
		if finding := problem.explainPoolObstacle(p, d); finding != nil {
			return finding
		}
	}
	d.newNodes = len(added.nodes)
	finding := d.explainNever(p, placed)
	problem.notePools(finding, d.group.podGroup)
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
	set := d.group.Set
	finding := p.ReportAs(gangTooLarge, set.CountPath, "%s, and even when empty the cluster has %s",
		d.gang(), roomText(placed))
	if d.besideOthers = len(d.attempt.states) > 1; d.besideOthers {
		finding.Message += " beside those"
	}
	if placed > 0 {
		finding.Helpf("use at most %s", diag.Count(placed, set.Role()+"pod"))
	}
	return d.addEvidence(finding)
}
