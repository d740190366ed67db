package placement

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// reportNever explains why the best case cannot hold the pods. Each pool is there with a new node or more,
// so that a pool at zero has its labels and its size in the answer.
func reportNever(p *rules.Pass, problem *problem) *diag.Finding {
	growth := p.Cluster.Growth(p.Policy)
	best := problem.bestCase()
	best.neighboursStay = problem.needsNeighbours()
	view, added := problem.grown(growth, 1)
	best.view = view
	f, placed := problem.shortfall(best)
	if f == nil {
		return p.ReportAs(gangTooLarge, nil, "its pods must start together, and the emptied cluster cannot hold them all")
	}
	finding := f.explainNever(p, placed)
	if len(added) > 0 {
		finding.Notef("that counts %s that pools can add", diag.Count(len(added), "node"))
	}
	note := func(text string) {
		if text != "" && len(finding.Notes) < 6 && !slices.Contains(finding.Notes, text) {
			finding.Notes = append(finding.Notes, text)
		}
	}
	for _, pool := range growth.Pools {
		if f.piece.selector.Matches(pool.Template) {
			note(f.poolText(&pool))
		}
		if pool.MaxNewNodes > 0 && (finding.Rule == noNodeMatches.Name || finding.Rule == resourceNotOffered.Name) {
			note(pool.Caveat)
		}
	}
	return finding
}

// poolText says what a pool falls short in, or returns "".
func (f *funnel) poolText(pool *cluster.Pool) string {
	if pool.MaxNewNodes == 0 {
		roomy := *pool
		if roomy.MaxNewNodes = 1; f.piece.suits(&roomy) {
			return pool.Name + " is at its maximum"
		}
		return ""
	}
	for _, asked := range f.piece.requests {
		if offered := pool.Template.Allocatable.Of(asked.Name); !pool.IsUnspecified(asked.Name) && offered < asked.Value {
			return fmt.Sprintf("a new node of %s has %s", pool.Name, cluster.Amount{Name: asked.Name, Value: offered})
		}
		for _, most := range pool.Ceiling {
			if most.Name == asked.Name && most.Value < asked.Value {
				return fmt.Sprintf("a new node of %s has at most %s", pool.Name, most)
			}
		}
		for _, limit := range pool.Limits {
			if limit.Name == asked.Name && limit.Value/int64(f.piece.Count) < asked.Value {
				return fmt.Sprintf("%s is limited to %s in all", pool.Name, limit)
			}
		}
	}
	if taint := f.piece.untolerated(pool.Template.Taints); taint != nil {
		return fmt.Sprintf("a new node of %s has the taint %s", pool.Name, taint.ToString())
	}
	if pool.MaxNewNodes <= mostNewNodes && !pool.Unsized {
		return fmt.Sprintf("%s can add %s", pool.Name, diag.Count(pool.MaxNewNodes, "node"))
	}
	return ""
}

func (f *funnel) explainNever(p *rules.Pass, placed int) *diag.Finding {
	pods, last := p.Pods(f.piece.Set), f.last()
	switch {
	case len(f.view.Nodes) == 0:
		return pods.ReportAs(noNodeMatches, workload.SpecPath, "the cluster has no nodes")
	case last == nil || len(f.spots) > 0:
		finding := p.ReportAs(gangTooLarge, f.piece.Set.CountPath, "%s, and the emptied cluster holds %d", f.gang(), placed)
		if len(f.shapes) > 1 {
			finding.Message += " beside those"
		}
		if placed > 0 {
			finding.Helpf("use at most %s", diag.Count(placed, "pod"))
		}
		return f.evidence(finding)
	}
	at := f.pathOf(last)
	var finding *diag.Finding
	switch last.hurdle {
	case selectorHurdle:
		finding = f.explainSelector(pods)
	case resourceHurdle:
		finding = f.explainSize(pods, last)
	case volumeHurdle:
		volume := f.piece.strandedVolume(f.view.Nodes[last.before[0]])
		finding = pods.ReportAs(volumeOutOfReach, at, "the volume of claim %q is only on nodes with %s, and none of those can hold %s",
			volume.claim, selectorText(volume.written), f.subject()).Helpf("copy the data to a volume that the right nodes can reach")
	case taintHurdle:
		finding = f.explainTaint(pods, last)
	case portHurdle:
		finding = pods.ReportAs(hostPortTaken, at, "a DaemonSet or static pod holds host port %d on each node that suits", f.piece.ports[0].HostPort).
			Helpf("choose another port, or do without a host port")
	case avoidHurdle:
		finding = pods.ReportAs(neighboursRuleOut, at, "%s, which never finishes", f.avoidText(p, last))
	case needHurdle:
		finding = pods.ReportAs(neighboursRuleOut, at, "its pod affinity asks for a pod with %s, and no node that suits is near one",
			f.piece.needs[0].Selector).
			Helpf("start that pod first, or check it together with this file")
	case spreadHurdle:
		finding = pods.ReportAs(neighboursRuleOut, at, "%s", f.spreadText(last)).Helpf("use whenUnsatisfiable: ScheduleAnyway")
	default:
		finding = pods.ReportAs(noNodeMatches, at, "its pods must share one %s, and no node that suits has this label", f.piece.TopologyKey)
	}
	return f.evidence(finding)
}

var affinityPath = workload.SpecPath.Child("affinity")

const required = "requiredDuringSchedulingIgnoredDuringExecution"

// pathOf returns where in the pod the author asked for what a step tests.
func (f *funnel) pathOf(s *step) *field.Path {
	switch p := f.piece; s.hurdle {
	case resourceHurdle:
		return p.Set.RequestPath(p.requests[s.index].Name)
	case volumeHurdle:
		return claimPath(p.strandedVolume(f.view.Nodes[s.before[0]]).index)
	case taintHurdle:
		return workload.SpecPath.Child("tolerations")
	case portHurdle:
		for container := range workload.Containers(&p.Pod.Spec) {
			isFirst := func(port corev1.ContainerPort) bool { return port.ContainerPort == p.ports[0].ContainerPort }
			if at := slices.IndexFunc(container.Ports, isFirst); at >= 0 {
				return container.Path().Child("ports").Index(at)
			}
		}
	case avoidHurdle:
		if s.index < len(p.avoids) {
			return affinityPath.Child("podAntiAffinity", required).Index(s.index)
		}
		return field.NewPath("metadata", "labels")
	case needHurdle:
		return affinityPath.Child("podAffinity", required)
	case spreadHurdle:
		return workload.SpecPath.Child("topologySpreadConstraints").Index(p.spreads[s.index].index)
	default:
	}
	return workload.SpecPath
}

func (f *funnel) explainTaint(p *rules.PodPass, last *step) *diag.Finding {
	// The node with the fewest taints is the nearest to hand.
	nearest := f.view.Nodes[slices.MinFunc(last.before, func(a, b int32) int { return len(f.view.Nodes[a].Taints) - len(f.view.Nodes[b].Taints) })]
	taint := f.piece.untolerated(nearest.Taints)
	finding := p.ReportAs(untoleratedTaint, f.pathOf(last), "each node that could hold it has a taint that it does not tolerate, such as %s on %s",
		taint.ToString(), nearest.Name()).
		Helpf("if it belongs on those nodes, add the toleration {key: %s, operator: Exists, effect: %s}", taint.Key, taint.Effect)
	if f.piece.requests.Of(corev1.ResourceName(taint.Key)) > 0 && f.Policy.Kubernetes.ExtendedResourceToleration == nil {
		finding.Notef("the admission plugin that would add it is taken as off: the policy can set kubernetes.extendedResourceToleration")
	}
	return finding
}
