package placement

import (
	"fmt"
	"slices"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Report turns a result into one finding, and returns it so that the caller can add what it knows.
func Report(p *rules.Pass, result Result) *diag.Finding {
	problem := result.problem
	switch {
	case p.Workload.Scheduler != "" && result.Outcome < Unsure:
		return p.ReportAs(otherScheduler, nil, "the cluster can hold it, and the scheduler %s decides when it starts", p.Workload.Scheduler)
	case result.Outcome == Fits:
		return reportFit(p, result)
	case result.Outcome == NeedsScaleUp:
		verb := diag.Verb(len(result.Pools), "scales", "scale")
		finding := p.ReportAs(waitsForPool, nil, "no node has room now, and it starts once %s %s up", diag.List(result.Pools), verb)
		if f, _ := problem.shortfall(problem.asItIs()); f != nil {
			finding.Notef("%s", f)
		}
		return finding
	case result.Outcome == WaitsForCapacity:
		return reportWait(p, problem)
	case result.Outcome == Never:
		return reportNever(p, problem)
	case result.NoNodeNow:
		// The whole explanation is still what the author needs, though it is no proof.
		finding := reportNever(p, problem)
		noNodeYet.Classify(finding, p.Policy)
		return finding.Notef("this is no proof: %s", result.Doubt)
	}
	return p.ReportAs(placementUnknown, nil, "%s", result.Doubt)
}

func reportFit(p *rules.Pass, result Result) *diag.Finding {
	pods := 0
	var names []string
	for i, spot := range result.Assignments {
		pods += spot.Count
		if i == 0 || spot.Node != result.Assignments[i-1].Node {
			names = append(names, spot.Node.Name())
		}
	}
	if pods == 0 {
		return p.ReportAs(fits, nil, "it asks for no pods")
	}
	finding := p.ReportAs(fits, nil, "%s %s now, on %s", diag.Count(pods, "pod"), diag.Verb(pods, "fits", "fit"), diag.List(names))
	if len(result.Victims) > 0 {
		finding.Message += ", by preempting " + podNames(p, result.Victims...)
	}
	return finding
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

// subject is how a message calls one pod of the funnel's piece.
func (f *funnel) subject() string {
	if f.piece.Set.Count == 1 {
		return "the " + role(f.piece.Set) + "pod"
	}
	return "each " + role(f.piece.Set) + "pod"
}

// gang says what must start at once: "16 pods with 8 nvidia.com/gpu each".
func (f *funnel) gang() string {
	text := diag.Count(f.piece.Count, role(f.piece.Set)+"pod")
	if at := f.piece.requests.Index(cluster.IsExtended); at >= 0 {
		text += fmt.Sprintf(" with %s each", f.piece.requests[at])
	}
	if f.piece.TopologyKey != "" {
		text += " in one " + f.piece.TopologyKey
	}
	if len(f.shapes) > 1 {
		return text + " must start together with the other pods"
	}
	return text + " must start together"
}

// limit says which of a piece's own constraints holds its count down, or returns "".
func (f *funnel) limit() string {
	for i, term := range f.piece.avoids {
		if f.piece.avoided[i].self {
			return "its anti-affinity allows one pod for each " + term.TopologyKey
		}
	}
	for _, c := range f.piece.spread {
		if c.self {
			return fmt.Sprintf("its spread over %s allows a skew of %d", c.term.TopologyKey, c.term.MaxSkew)
		}
	}
	if ports := f.piece.ports; len(ports) > 0 {
		return fmt.Sprintf("host port %d allows one pod on each node", ports[0].HostPort)
	}
	return ""
}

// evidence adds how the nodes fell away.
func (f *funnel) evidence(finding *diag.Finding) *diag.Finding {
	finding.Notef("%s", f)
	if limit := f.limit(); limit != "" && f.last() == nil {
		finding.Notef("%s", limit)
	}
	return finding
}

func reportWait(p *rules.Pass, problem *problem) *diag.Finding {
	f, placed := problem.shortfall(problem.asItIs())
	if f == nil {
		return p.ReportAs(waitsForNodes, nil, "its pods do not fit together now")
	}
	pods, last := p.Pods(f.piece.Set), f.last()
	if last == nil {
		return f.evidence(p.ReportAs(waitsForNodes, f.piece.Set.CountPath, "%s, and there is room for %d now", f.gang(), placed))
	}
	at, message := f.pathOf(last), "no node has room for it now"
	switch last.hurdle {
	case resourceHurdle:
		node, most := f.largest(last)
		message = fmt.Sprintf("%s asks for %s, and the most that a node has free now is %s", f.subject(), f.amountText(last.index), most.Text())
		if most.Value > 0 {
			message += " (" + node.Name() + ")"
		}
	case downHurdle:
		node := f.view.Nodes[last.before[0]]
		cause := "a GPU fault"
		if taint := f.piece.untolerated(node.TransientTaints); taint != nil {
			cause = "the taint " + taint.Key
		}
		message = fmt.Sprintf("the nodes with room for it are out of service: %s has %s", node.Name(), cause)
	case portHurdle:
		message = fmt.Sprintf("host port %d is taken on each node that has room", f.piece.ports[0].HostPort)
	case avoidHurdle:
		message = f.avoidText(p, last)
	case needHurdle:
		message = "no node with room is near a pod that its pod affinity asks for"
	case spreadHurdle:
		message = f.spreadText(last)
	default:
	}
	finding := f.evidence(pods.ReportAs(waitsForNodes, at, "%s", message))
	if len(f.evictionSteps()) > 0 {
		finding.Notef("the room of pods that it could preempt counts as free")
	}
	return finding
}

func (f *funnel) avoidText(p *rules.Pass, last *step) string {
	text := "the anti-affinity of running pods keeps it off each node that has room"
	if last.index < len(f.piece.avoids) {
		text = "each node that has room is near a pod that its anti-affinity avoids"
	}
	if example := f.piece.avoided[last.index].example; example != nil {
		text += ", such as " + podNames(p, example)
	}
	return text
}

func (f *funnel) spreadText(last *step) string {
	c := f.piece.spread[last.index]
	if !slices.ContainsFunc(last.before, func(node int32) bool { return c.domains.Of[node] >= 0 }) {
		return fmt.Sprintf("it must spread over %s, and no node that suits has this label", c.term.TopologyKey)
	}
	return fmt.Sprintf("on each node that has room, it would skew its spread over %s by more than %d", c.term.TopologyKey, c.term.MaxSkew)
}
