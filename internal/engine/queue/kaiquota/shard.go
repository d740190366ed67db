package kaiquota

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	api "github.com/willrun/willrun/internal/apis/kai"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
)

// shard is the settings of one node pool's scheduler.
type shard struct{ api.ShardSpec }

func (s shard) has(action string) bool {
	spreads := s.PlacementStrategy.GPU == spread || s.PlacementStrategy.CPU == spread
	return ptr.Deref(s.Actions[action].Enabled, action != "consolidation" || !spreads)
}

func (s shard) uses(plugin string) bool { return ptr.Deref(s.Plugins[plugin].Enabled, true) }

// minRuntimes returns how long a group is safe from preemption and from reclaim, where no queue says.
func (s shard) minRuntimes() (preempt, reclaim time.Duration) {
	arguments := s.Plugins["minruntime"].Arguments
	// KAI takes what does not parse as 0. It also reads days and weeks.
	parse := func(text api.Name) time.Duration {
		duration, err := time.ParseDuration(string(text))
		if err != nil && strings.ContainsAny(string(text), "dw") {
			return 24 * time.Hour
		}
		return duration
	}
	return parse(cmp.Or(arguments.DefaultPreemptMinRuntime, s.MinRuntime.Preempt)),
		parse(cmp.Or(arguments.DefaultReclaimMinRuntime, s.MinRuntime.Reclaim))
}

// unmodelled names a setting that changes what the scheduler does in a way that is not followed, or is "".
func (s shard) unmodelled() string {
	switch {
	case s.Args.RestrictNodeScheduling == "true":
		return "restrict-node-scheduling"
	case s.Args.FullHierarchyFairness == "false":
		return "full-hierarchy-fairness"
	case !s.has("allocate"):
		return "actions.allocate"
	case s.Plugins["numa"].Enabled != nil && s.uses("numa"):
		return "plugins.numa"
	}
	for _, plugin := range []string{"predicates", "proportion", "topology"} {
		if !s.uses(plugin) {
			return "plugins." + plugin
		}
	}
	return ""
}

// findShard returns false where no scheduler looks at the pods, or one whose settings are not modelled.
func (j *job) findShard() bool {
	view := j.pass.Cluster.Unrecorded()
	var pools []string
	for object := range cluster.List[api.SchedulingShard](view, "") {
		pool := string(object.Spec.PartitionLabelValue)
		if pool == j.pool.value || j.settings.NodePoolLabel == "" {
			j.shard = shard{object.Spec}
			name := j.shard.unmodelled()
			return name == "" || j.giveUp("the setting "+name+" of the SchedulingShard "+object.Name+" is not modelled")
		}
		pools = append(pools, pool)
	}
	switch {
	case pools == nil && j.pool.value == "":
	case pools == nil || !cluster.Known[api.SchedulingShard](view, ""):
		j.assume(diag.Starts|diag.KnownQuota, "whether KAI has a SchedulingShard for %s is not known", poolText(j.pool.value))
	default:
		finding := j.report(missingShard, j.pool.path, "no SchedulingShard serves %s, so no scheduler looks at its pods",
			poolText(j.pool.value))
		if pools = slices.DeleteFunc(pools, func(pool string) bool { return pool == "" }); len(pools) > 0 {
			finding.Helpf("set the label %s to %s", j.settings.NodePoolLabel, diag.Choice(pools))
		} else {
			finding.Helpf("add a SchedulingShard with partitionLabelValue: %s", j.pool.value)
		}
		if !j.pool.found {
			finding.Resting(diag.SchedulerName)
		}
		return false
	}
	return true
}

func poolText(pool string) string {
	if pool == "" {
		return "the default node pool"
	}
	return "the node pool " + pool
}

// poolRequirement mirrors GetLabelSelector, pkg/scheduler/conf. It is empty where it would keep no node out.
func (j *job) poolRequirement() []corev1.NodeSelectorRequirement {
	label := j.settings.NodePoolLabel
	switch {
	case label == "":
		return nil
	case j.pool.value != "":
		return []corev1.NodeSelectorRequirement{
			{Key: label, Operator: corev1.NodeSelectorOpIn, Values: []string{j.pool.value}},
		}
	case len(j.snapshot.roots) > 1 ||
		slices.ContainsFunc(j.pass.Cluster.Domains(label).Of, func(d int32) bool { return d >= 0 }):
		return []corev1.NodeSelectorRequirement{{Key: label, Operator: corev1.NodeSelectorOpDoesNotExist}}
	}
	return nil
}

// sees reports whether a node is in the workload's node pool.
func (j *job) sees(node *cluster.Node) bool {
	return node.Label(j.settings.NodePoolLabel) == j.pool.value
}

func (j *job) keepToPool() {
	if requirement := j.poolRequirement(); requirement != nil {
		j.KeepTo(field.NewPath(j.pool.path), "KAI gives it only the nodes of "+poolText(j.pool.value)+
			", which it tells by the label "+j.settings.NodePoolLabel, requirement...)
	}
}

// findQueue mirrors validatePodgroupQueue, and the filters of InitializeWithJobs, pkg/scheduler/actions/utils.
func (j *job) findQueue() bool {
	name, at := j.queueName.value, j.queueName.path
	if !cluster.RequireKnown[api.Queue](j.pass.Cluster, "") {
		return j.giveUp(cluster.NotKnownText(kinds.For[api.Queue]()))
	}
	j.queue = j.snapshot.queues[name]
	if j.queue == nil {
		finding := j.report(missingQueue, at, "KAI has no queue %q", name).SuggestExisting(name, j.leaves(nil))
		if !j.queueName.found {
			finding.Message = "it names no queue, and " + finding.Message
			finding.Helpf("set the label %s to %s", j.settings.QueueLabel, diag.Choice(j.leaves(nil)))
		}
		return false
	}
	switch top := j.queue.Root().Value; {
	case j.queue.Value.pool != j.pool.value:
		j.report(missingQueue, at, "the queue %s is in %s, and the workload in %s", name,
			poolText(j.queue.Value.pool), poolText(j.pool.value)).Resting(diag.SchedulerName).
			Helpf("give both the same label %s", j.settings.NodePoolLabel)
	case top.Queue != nil:
		j.report(missingQueue, at, "KAI ignores the queue %s: %s has the parent %q, which is not above it in %s",
			name, top.Name, top.Spec.ParentQueue, poolText(j.pool.value))
	case len(j.queue.Children) > 0:
		j.report(missingQueue, at, "the queue %s has queues below it, and only those take workloads", name).
			Helpf("use %s", diag.Choice(j.leaves(j.queue)))
	default:
		return true
	}
	return false
}

// leaves names the queues that take workloads: those below one, or with nil those of the node pool.
func (j *job) leaves(below *queueNode) (names []string) {
	below = cmp.Or(below, j.snapshot.roots[j.pool.value])
	for name, queue := range j.snapshot.queues {
		if len(queue.Children) == 0 && below != nil && below.Contains(queue) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
