package placement

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// nodeResources mirrors fitsRequest, k8s.io/kubernetes@v1.36.3 pkg/scheduler/framework/plugins/noderesources.
// It has a condition for each request.
type nodeResources struct{}

func (nodeResources) applies(*attempt, *groupState) bool { return true }

func (nodeResources) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	capacity := int64(unlimited)
	for i, free := range a.freeOn(g, node) {
		asked := g.requests[i].Value
		if free < asked {
			return 0, i
		}
		capacity = min(capacity, free/asked)
	}
	return int(capacity), 0
}

// shortage rules out nodes by their sums for a group's first request. In a busy cluster most have too few devices
// left, and that is far quicker than to ask the filters. Its zero value rules out none.
type shortage struct {
	allocatable, used []int64
	asked             int64
}

func (a *attempt) shortageFor(g *groupState) shortage {
	if a.best || a.evictBelow != noPreemption || a.problem.ignoresBoundPods() || len(g.columns) == 0 {
		return shortage{}
	}
	return shortage{g.columns[0].Allocatable, g.columns[0].Used, g.requests[0].Value}
}

func (s *shortage) rulesOut(node int32) bool {
	return s.used != nil && s.allocatable[node]-s.used[node] < s.asked
}

// offersDevices rules out a whole class before its nodes are counted: they agree in extended resources.
func (a *attempt) offersDevices(g *podGroup, node *cluster.Node) bool {
	return a.problem.request.AssumeRecovery || !slices.ContainsFunc(g.requests, func(asked cluster.Amount) bool {
		return node.Allocatable.Of(asked.Name) < asked.Value && cluster.IsExtended(asked.Name) &&
			g.devices.Provides(asked.Name) == nil
	})
}

// freeOn returns what a node has left of each of a group's requests. The next call overwrites it.
func (a *attempt) freeOn(g *groupState, node int32) []int64 {
	a.free = a.leftByRunningPods(g, node, a.free[:0])
	if len(a.bindings) > 0 {
		for _, b := range a.onNode[node] {
			g.subtract(a.free, b.group.requests, b.count)
			if len(b.opened) > 0 {
				g.subtract(a.free, b.openedGPUs(), 1)
			}
		}
	}
	if !a.best && a.problem.nominated != nil {
		g.subtract(a.free, a.problem.nominated[node], 1)
	}
	if a.best && a.problem.request.AssumeRecovery {
		for i, asked := range g.requests {
			a.free[i] += missingDevices(a.view.Nodes[node], asked.Name)
		}
	}
	return a.free
}

// leftByRunningPods uses the node's sums where no single pod is left out.
func (a *attempt) leftByRunningPods(g *groupState, node int32, free []int64) []int64 {
	summed := !a.problem.ignoresBoundPods() && !a.keepAffinityTargets &&
		(a.evictBelow == noPreemption || int64(a.view.Usages[node].LowestPriority) >= a.evictBelow)
	for _, column := range g.columns {
		switch {
		case !summed:
			free = append(free, column.Allocatable[node])
		case a.best:
			free = append(free, column.Allocatable[node]-column.Permanent[node])
		default:
			free = append(free, column.Allocatable[node]-column.Used[node])
		}
	}
	if !summed {
		for _, pod := range a.view.Usages[node].Pods {
			if a.stays(pod) {
				g.subtract(free, pod.Requests, 1)
			}
		}
	}
	return free
}

func (g *podGroup) subtract(free []int64, amounts cluster.Amounts, times int) {
	for i, asked := range g.requests {
		free[i] -= amounts.Of(asked.Name) * int64(times)
	}
}

// missingDevices returns how many more of a device a node would offer if the devices and their plugin were healthy.
func missingDevices(node *cluster.Node, name corev1.ResourceName) int64 {
	if !cluster.IsExtended(name) {
		return 0
	}
	offered, installed := node.Allocatable.Of(name), node.Capacity.Of(name)
	if label := node.Label(nvidia.CountLabel); label != "" && name == nvidia.GPU {
		if count, err := strconv.ParseInt(label, 10, 32); err == nil {
			installed = max(installed, count)
		}
	}
	if installed == 0 && node.MayOffer(name) {
		// The node does not say yet how many it has.
		return math.MaxInt32
	}
	return max(installed-offered, 0)
}

func (nodeResources) passed(d *diagnosis, s *step) string {
	text := s.verb("has ", "have ") + amountText(d.group.requests[s.condition])
	if d.attempt.best {
		return text
	}
	return text + " free"
}

func amountText(asked cluster.Amount) string {
	if asked.Name == corev1.ResourcePods {
		return "a pod slot"
	}
	return asked.String()
}

// largest returns the node of a step that has most of its resource, and how much.
func (d *diagnosis) largest(s *step) (*cluster.Node, cluster.Amount) {
	at, largest := s.before[0], cluster.Amount{Name: d.group.requests[s.condition].Name}
	var noLarger shortage
	if s.condition == 0 {
		noLarger = d.attempt.shortageFor(d.group)
	}
	for _, node := range s.before {
		if noLarger.asked = largest.Value + 1; noLarger.rulesOut(node) {
			continue
		}
		if free := d.attempt.freeOn(d.group, node)[s.condition]; free > largest.Value {
			at, largest.Value = node, free
		}
	}
	return d.node(at), largest
}

func (nodeResources) explainWait(_ *rules.PodPass, d *diagnosis, s *step) (*field.Path, string) {
	asked := d.group.requests[s.condition]
	node, largest := d.largest(s)
	free := "free now"
	if len(d.attempt.preemptionSteps()) > 0 {
		free = "free now, even by preemption"
	}
	has := "any " + free
	if largest.Value > 0 {
		has = fmt.Sprintf("more than %s %s (%s)", largest.RoundedDown().Text(), free, node.Name())
	}
	message := fmt.Sprintf("%s asks for %s, and no %s has %s", d.subject(), amountText(asked), d.candidates(s), has)
	return d.group.Set.RequestPath(asked.Name), message
}

func (nodeResources) explainNever(p *rules.PodPass, d *diagnosis, s *step) *diag.Finding {
	asked := d.group.requests[s.condition]
	at, which := d.group.Set.RequestPath(asked.Name), d.candidates(s)
	if !slices.ContainsFunc(s.before, func(i int32) bool { return d.group.columns[s.condition].Allocatable[i] > 0 }) {
		finding := p.ReportAs(resourceNotOffered, at, "%s asks for %s, and no %s offers any",
			d.subject(), amountText(asked), which)
		return suggestResources(finding, asked.Name, d.attempt.view, s.before)
	}
	node, largest := d.largest(s)
	finding := p.ReportAs(noNodeLargeEnough, at, "%s asks for %s, and the largest %s has %s",
		d.subject(), amountText(asked), which, largest.RoundedDown().Text())
	allocatable := cluster.Amount{Name: asked.Name, Value: node.Allocatable.Of(asked.Name)}
	capacity := cluster.Amount{Name: asked.Name, Value: node.Capacity.Of(asked.Name)}
	if origin := node.Provisioned; origin != nil {
		finding.Message += " (" + nodeText(node) + ")"
		allocatable.Value, capacity.Value = origin.Machine.Allocatable.Of(asked.Name), 0
	}
	if allocatable.Value > largest.Value {
		finding.Notef("%s can allocate %s, and DaemonSet and static pods take some of that",
			nodeText(node), allocatable.RoundedDown())
	}
	if capacity.Value >= asked.Value && capacity.Value > allocatable.Value {
		finding.Notef("%s has a capacity of %s, but pods get only what is allocatable", node.Name(),
			capacity.RoundedDown())
	}
	sum := explainSum(d.group, asked)
	if sum != "" {
		finding.Notef("%s", sum)
	}
	set := d.group.Set
	total := asked.Value * int64(set.Count)
	// More replicas of a server do not add up to one that is larger, and a role of one pod among others stays one.
	splits := p.Workload.Finishes && set.CountPath != nil && (set.Count > 1 || len(p.Workload.Sets) == 1)
	switch {
	case asked.Name == corev1.ResourceCPU && asked.Value%1e9 == 0:
		return finding.Helpf("M means millions: did you mean %dm?", asked.Value/1e9)
	case largest.Value <= 0:
		return finding
	case splits && cluster.IsGPU(asked.Name) && total%largest.Value == 0:
		return finding.Helpf("use %s of %s", diag.Count(total/largest.Value, "pod"), diag.Count(largest.Value, "GPU"))
	case sum != "":
		return finding.Helpf("ask for at most %s in all", largest.RoundedDown())
	}
	return finding.Helpf("ask for at most %s", largest.RoundedDown())
}

// explainSum says where a pod's request comes from, or returns "" when it is a number that its author wrote.
func explainSum(g *groupState, asked cluster.Amount) string {
	spec, askers := &g.Set.Template.Spec, 0
	for container := range workload.Containers(spec) {
		quantity, asks := cluster.WithDefaults(container.Resources.Requests, container.Resources.Limits)[asked.Name]
		if !asks {
			continue
		}
		if cluster.AmountOf(asked.Name, quantity) == asked {
			return ""
		}
		askers++
	}
	switch _, overhead := g.Pod.Spec.Overhead[asked.Name]; {
	case overhead:
		return "that includes the overhead of its RuntimeClass"
	case g.Set.Unmutated != nil && cluster.Requests(g.Set.Unmutated).Of(asked.Name) != asked.Value:
		return "that includes what a mutating webhook or policy adds to the pod"
	case askers > 1:
		return "that is the sum of its containers and sidecars, or what an init container needs if that is more"
	case spec.Resources == nil && asked.Name != corev1.ResourcePods:
		return "that includes defaults from a LimitRange of namespace " + g.Pod.Namespace
	}
	return ""
}

// suggestResources says what there is instead of a resource that the nodes in question lack.
func suggestResources(
	finding *diag.Finding, name corev1.ResourceName, view *cluster.View, nodes []int32,
) *diag.Finding {
	if !cluster.IsExtended(name) {
		return finding.Helpf("add %s to the status.allocatable of the nodes that have it, or remove the request", name)
	}
	offered := map[string]bool{}
	for _, class := range view.Classes(nil) {
		for _, amount := range class.Sample.Allocatable {
			if cluster.IsExtended(amount.Name) {
				offered[string(amount.Name)] = true
			}
		}
	}
	if offered[string(name)] {
		return finding.Helpf("other nodes offer %s: check the node selector", name)
	}
	if len(offered) > 0 {
		return finding.Helpf("the nodes offer %s", diag.List(slices.Sorted(maps.Keys(offered))))
	}
	for _, i := range nodes {
		if node := view.Nodes[i]; missingDevices(node, name) > 0 {
			return finding.Helpf("%s has GPUs but does not offer them: check its driver and device plugin", node.Name())
		}
	}
	return finding
}
