package volcanoqueue

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/dra"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue/gang"
	"github.com/willrun/willrun/internal/kinds"
)

// modeledPlugins are those that this package restates, and those that only order jobs, score nodes or choose victims.
var modeledPlugins = []string{
	proportionPlugin, capacityPlugin, overcommitPlugin, gangPlugin, priorityPlugin, predicatesPlugin, topologyPlugin,
	"conformance", "drf", "nodeorder", "binpack", "task-topology", "pdb", "cdp", "rescheduling", devicePlugin,
}

// restrictingPlugins can keep a job from starting, and cannot help one.
var restrictingPlugins = []string{
	"nodegroup", "numa-aware", "resource-strategy-fit", "resourcequota", "tdm", "usage",
}

const (
	devicePlugin          = "deviceshare"
	draArgument           = "predicate.DynamicResourceAllocationEnable"
	oversubscriptionLabel = "volcano.sh/oversubscription"
)

// assumeModeled records the settings, and the fields of pods, with which Volcano does more or less than is modelled.
func (p *prediction) assumeModeled() {
	s := p.settings
	if !s.shown {
		gang.AssumeShipped(p.pass, volcano.ConfigName)
	}
	for _, tier := range s.Tiers {
		for _, plugin := range tier.Plugins {
			if slices.Contains(restrictingPlugins, plugin.Name) {
				p.assume(diag.Starts, "Volcano has the plugin %s, which is not modelled", plugin.Name)
			} else if !slices.Contains(modeledPlugins, plugin.Name) {
				p.assume(diag.Starts|diag.KnownQuota, "Volcano has the plugin %s, which is not modelled", plugin.Name)
			}
		}
	}
	if s.plugin(proportionPlugin) != nil && s.plugin(capacityPlugin) != nil {
		p.assume(diag.Starts|diag.KnownQuota, "Volcano has both the plugins proportion and capacity")
	}
	if !s.hasAction("allocate") || !s.hasAllPredicates() {
		p.assume(diag.Prediction, "Volcano's configuration turns off the action allocate, or some of the usual predicates")
		return
	}
	if len(p.pass.Cluster.Domains(oversubscriptionLabel).Values) > 0 {
		p.assume(diag.CPUAndMemory|diag.Starts, "Volcano oversubscribes the CPU and memory of some nodes")
	}
	for _, demand := range p.gang.Demands {
		p.assumePodModeled(demand)
	}
}

func (s *settings) hasAllPredicates() bool {
	plugin := s.plugin(predicatesPlugin)
	if plugin == nil || !isOn(plugin.Predicate) {
		return false
	}
	for _, name := range []string{
		"NodeAffinity", "NodePorts", "TaintToleration", "PodAffinity", "NodeVolumeLimits", "VolumeZone",
		"PodTopologySpread", "VolumeBinding",
	} {
		if len(plugin.Arguments) > 0 && !argument(plugin, "predicate."+name+"Enable", true) {
			return false
		}
	}
	return true
}

func (p *prediction) assumePodModeled(demand placement.Demand) {
	spec, s := &demand.Pod.Spec, p.settings
	if spec.Resources != nil {
		p.assume(diag.Starts|diag.CPUAndMemory, "its pods have resources of their own, which Volcano 1.14 does not count")
	}
	if len(spec.ResourceClaims) > 0 && !argument(s.plugin(predicatesPlugin), draArgument, false) {
		p.assume(diag.Starts, "its pods claim devices, and Volcano 1.14 allocates those only with %s", draArgument)
	}
	if len(counted(demand.Set.Requests)) == 0 && !s.hasAction("backfill") {
		p.assume(diag.Starts, "its pods request nothing, and Volcano lacks the action backfill, which binds such pods")
	}
	for _, amount := range demand.Set.Requests {
		name := amount.Name
		switch {
		case !cluster.IsExtended(name):
		case dra.ClassOf(p.pass.Cluster.Unrecorded(), name) != "":
			p.assume(diag.Prediction, "a DRA driver provides %s, which Volcano 1.14 looks for on the nodes", name)
		case p.mayBeShared(name):
			p.assume(diag.Prediction, "Volcano's plugin deviceshare may account for %s, and is not modelled", name)
		}
	}
}

// mayBeShared reports whether a resource may be a part of a device that the plugin deviceshare deals out.
func (p *prediction) mayBeShared(name corev1.ResourceName) bool {
	if p.settings.shown && p.settings.plugin(devicePlugin) == nil || cluster.IsGPU(name) {
		return false
	}
	return strings.HasPrefix(string(name), "volcano.sh/") || strings.HasPrefix(string(name), "huawei.com/") ||
		cluster.Derived(p.pass.Cluster, sumNodes).total.Of(name) == 0
}

// assumeQueuesModeled records what the view does not show of the queues.
func (p *prediction) assumeQueuesModeled() {
	view, l := p.pass.Cluster, p.limits
	if !cluster.Known[volcano.Queue](view, "") {
		p.assume(diag.Starts, "%s", cluster.NotKnownText(kinds.For[volcano.Queue]()))
	}
	if l.fault != "" {
		p.assume(diag.Starts, "Volcano schedules nothing while %s", l.fault)
	}
	if parent := l.queue.Spec.Parent; !p.settings.shown && parent != "" && parent != volcano.RootQueue {
		gang.AssumeSetting(p.pass, diag.Starts|diag.KnownQuota,
			"its Queue has a parent, which counts only under a plugin, and Volcano's ConfigMap was not read")
	}
	hasEnqueued := func(q *queueState) bool { return q.status.Inqueue > 0 }
	if view.Hidden(kinds.For[volcano.PodGroup](), "") {
		p.assume(diag.Starts, "Volcano's PodGroups are not known: %s", view.Coverage(kinds.For[volcano.PodGroup]()).ListError)
	} else if !groupsOf(view).complete && slices.ContainsFunc(l.list, hasEnqueued) {
		p.assume(diag.StartsNow, "jobs are enqueued in Volcano, and their PodGroups or pods are not known")
	}
	namespace, _ := cluster.Get[corev1.Namespace](view.Unrecorded(), "", p.pass.Namespace)
	if _, isJob := p.pass.Object.(*volcano.Job); namespace != nil && p.group.stored == nil && !isJob &&
		l.queue.Name == volcano.DefaultQueue && namespace.Annotations[volcano.QueueAnnotation] != "" {
		p.assume(diag.Starts|diag.KnownQuota,
			"its namespace names a queue, which counts only if Volcano's webhook for PodGroups is on")
	}
}

// assumeTotalIsFixed records what could lift a limit that follows from the sum of the nodes.
func (p *prediction) assumeTotalIsFixed(s *shortage) {
	name := s.asked.Name
	mayOfferMore := func(node *cluster.Node) bool {
		return cluster.IsExtended(name) && node.MayOffer(name) && node.Allocatable.Of(name) < max(node.Capacity.Of(name), 1)
	}
	if p.pass.Growth().MayAddNodes() || slices.ContainsFunc(p.pass.Cluster.Nodes, mayOfferMore) {
		p.assume(diag.KnownNodes, "the nodes may come to have more, although Volcano counts only what they have now")
	}
	if p.settings.hasHierarchy() && s.limit == byCeiling && !p.limits.isBoundedBelowRoot(s) {
		p.assume(diag.KnownQuota, "from 1.15 on, Volcano does not hold the root queue to what the nodes have")
	}
}

// isBoundedBelowRoot reports whether a shortage would hold in a cluster of any size.
func (l *limits) isBoundedBelowRoot(s *shortage) bool {
	name, most := s.asked.Name, int64(cluster.Unbounded)
	var path []*queueState
	for n := l.queue.node; n.Parent != nil; n = n.Parent {
		path = append(path, n.Value)
	}
	for _, q := range slices.Backward(path) {
		for _, sibling := range q.node.Parent.Children {
			most -= sibling.Value.guarantee().Of(name)
		}
		most = min(max(most, 0)+q.guarantee().Of(name), q.node.Quota(measured{stated, name}).Ceiling)
	}
	return s.asked.Value > most
}
