package placement

import (
	"fmt"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Report adds a result's assumptions and findings. It returns the finding that tells the outcome, so that the caller
// can add what it knows. Where the outcome is told by an assumption alone, that finding belongs to no pass.
func Report(p *rules.Pass, result Result) *diag.Finding {
	problem := result.problem
	if problem.request.LeftToScheduler && result.Outcome != Never {
		return &diag.Finding{}
	}
	p.Assume(result.Assumptions...)
	if result.Outcome == Never {
		finding := reportNever(p, problem)
		if result.OneOfSeveral {
			finding.HoldsWithout = nil
		}
		return finding
	}
	if result.Outcome == Undecided {
		return &diag.Finding{}
	}
	for _, short := range result.shortfalls {
		short.report(p)
	}
	switch {
	case p.Workload.Scheduler != "" && problem.request.Scheduler == nil:
		p.Assume(diag.Assumption{
			Reason:  "the cluster can hold it, and the scheduler " + p.Workload.Scheduler + " decides when it starts",
			Weakens: diag.Starts, NoteRule: otherScheduler.Name,
		})
		return &diag.Finding{}
	case result.Outcome == Fits:
		return reportFit(p, result)
	case result.Outcome == NeedsScaleUp:
		return reportScaleUp(p, result)
	}
	return reportWait(p, problem)
}

func reportFit(p *rules.Pass, result Result) *diag.Finding {
	switch pods := CountPods(result.Assignments); {
	case pods == 0 && p.Workload.EveryNode:
		return p.ReportAs(fits, nil, "it selects no node now, so it makes no pods")
	case pods == 0:
		return p.ReportAs(fits, nil, "it asks for no pods")
	}
	finding := p.ReportAs(fits, nil, "%s", fitText(p, result))
	finding.Preempts = len(result.Victims) > 0
	return finding
}

func fitText(p *rules.Pass, result Result) string {
	pods := int(CountPods(result.Assignments))
	var names []string
	for i, assignment := range result.Assignments {
		if i == 0 || assignment.Node != result.Assignments[i-1].Node {
			names = append(names, assignment.Node.Name())
		}
	}
	text := fmt.Sprintf("%s %s now, on %s", diag.Count(pods, "pod"), diag.Verb(pods, "fits", "fit"), diag.List(names))
	if len(result.Victims) > 0 {
		text += ", by preempting " + victimNames(p, result.Victims)
	}
	return text
}

// RestateFit rewords the note that the pods fit, where some stay on their nodes and only the rest are placed.
func RestateFit(p *rules.Pass, findings []diag.Finding, kept int, rest Result) {
	for i := range findings {
		if finding := &findings[i]; finding.Rule == fits.Name {
			finding.Message = diag.Count(kept, "pod") + " " + diag.Verb(kept, "fits where it runs", "fit where they run")
			if finding.Preempts = len(rest.Victims) > 0; len(rest.Assignments) > 0 {
				finding.Message += ", and " + fitText(p, rest)
			}
		}
	}
}

// victimNames is podNames with their number.
func victimNames(p *rules.Pass, victims []*cluster.Pod) string {
	if len(victims) == 1 {
		return podNames(p, victims...)
	}
	return fmt.Sprintf("%s (%d pods)", podNames(p, victims...), len(victims))
}

// podNames names running pods, or only counts those that the reader may not see.
func podNames(p *rules.Pass, pods ...*cluster.Pod) string {
	var names []string
	for _, pod := range pods {
		if !p.Private || pod.Namespace == p.Namespace {
			names = append(names, pod.Namespace+"/"+pod.Name)
		}
	}
	return diag.ListVisible(names, len(pods), "pod")
}

func reportWait(p *rules.Pass, problem *problem) *diag.Finding {
	var d *diagnosis
	var placed int
	if !problem.request.OnlyNow {
		d, placed = problem.diagnoseShortage(problem.current())
	}
	if d == nil {
		return p.ReportAs(waitsForNodes, nil, "its pods do not fit together now")
	}
	if len(d.attempt.preemptionSteps()) > 0 && !problem.request.hasOwnAlgorithm() {
		warnOfFutilePreemption(p, problem)
	}
	last := d.last()
	if last == nil {
		return d.addEvidence(p.ReportAs(waitsForNodes, d.group.Set.CountPath,
			"%s, and there is %s now", d.gang(), roomText(placed)))
	}
	pods := p.Pods(d.group.Set)
	at, message := last.filter.explainWait(pods, d, last)
	rule := waitsForNodes
	if own, ok := last.filter.(interface{ waitRule() *rules.Rule }); ok {
		rule = own.waitRule()
	}
	return d.addEvidence(pods.ReportAs(rule, at, "%s", message))
}

// warnOfFutilePreemption reports the pods that a part of a gang evicts: the scheduler takes its pods one by one.
func warnOfFutilePreemption(p *rules.Pass, problem *problem) {
	if victims := problem.fillInOrder(false).victims(); len(victims) > 0 {
		p.ReportAs(PreemptsAndWaits, nil, "its first pods would preempt %s, and then hold that room while the rest wait",
			victimNames(p, victims)).
			Helpf("submit it once there is room for all of its pods, or with a lower priority")
	}
}

// subject is how a message calls one pod of the group.
func (d *diagnosis) subject() string {
	if d.group.Set.Count == 1 {
		return "the " + d.group.Set.Role() + "pod"
	}
	return "each " + d.group.Set.Role() + "pod"
}

// gang says what must start at once: "16 pods with 8 nvidia.com/gpu each".
func (d *diagnosis) gang() string {
	g := d.group
	text := diag.Count(g.Count, g.Set.Role()+"pod")
	if g.shares != nil {
		text += diag.Verb(g.Count, " that asks for ", " that each ask for ") + shareText(g.shares, widestRequest(g.shares))
	} else if at := g.requests.Index(cluster.IsExtended); at >= 0 {
		text += " with " + g.requests[at].String() + diag.Verb(g.Count, "", " each")
	} else if g.devices != nil && len(g.devices.Claims) > 0 {
		text += " with " + g.devices.Claims[0].String()
	}
	if g.TopologyKey != "" {
		text += " in one " + g.TopologyKey
	}
	text += g.slicesText()
	if len(d.attempt.states) > 1 {
		return text + " must start together with the other pods"
	}
	return text + " must start together"
}

// roomText says how many of a gang's pods fit.
func roomText(placed int) string {
	if placed == 0 {
		return "no room"
	}
	return fmt.Sprintf("room for only %d", placed)
}

// addEvidence adds how the nodes fell away, and which of the group's own constraints holds its count down.
func (d *diagnosis) addEvidence(finding *diag.Finding) *diag.Finding {
	// Where one step leaves no node, the message has said all.
	if len(d.steps) != 1 || d.last() == nil {
		finding.Notef("%s", d)
	}
	finding.Notes = append(finding.Notes, d.notes...)
	if d.last() != nil || d.addVolumeEvidence(finding) {
		return finding
	}
	g := d.group
	if g.exclusive != nil {
		finding.Notef("%s", exclusiveText(g.Set))
	}
	for i, term := range g.antiAffinityTerms {
		if g.antiAffinity[i].countsSelf {
			return finding.Notef("its anti-affinity allows one pod for each %s", term.TopologyKey)
		}
	}
	for _, c := range g.spread {
		if c.countsSelf {
			return finding.Notef("its spread over %s allows a skew of %d", c.term.TopologyKey, c.term.MaxSkew)
		}
	}
	if len(g.ports) > 0 {
		finding.Notef("host port %d allows one pod on each node", g.ports[0].HostPort)
	}
	return finding
}

// WaitsForNodes reports whether a finding says that the nodes have no room now.
func WaitsForNodes(finding diag.Finding) bool { return finding.Rule == waitsForNodes.Name }
