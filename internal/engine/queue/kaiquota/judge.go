package kaiquota

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/apis/grove"
	api "github.com/willrun/willrun/internal/apis/kai"
	"github.com/willrun/willrun/internal/apis/ray"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue"
	"github.com/willrun/willrun/internal/engine/queue/gang"
	"github.com/willrun/willrun/internal/rules"
	kairules "github.com/willrun/willrun/internal/rules/kai"
	"github.com/willrun/willrun/internal/workload"
)

// KAI is the queue.Scheduler.
type KAI struct{}

// Schedules reports whether the pods name KAI in a cluster that has it.
func (KAI) Schedules(p *rules.Pass) bool {
	name := p.Workload.Scheduler
	return name != "" && p.Cluster.ShowsKAI() && name == kairules.SettingsOf(p.Cluster).SchedulerName
}

// Queues makes KAI a queue.WithQueues.
func (KAI) Queues(view *cluster.View) (names, pathSuffixes []string) {
	return cluster.Names[api.Queue](view.Unrecorded(), ""), []string{"labels[" + api.QueueLabel + "]"}
}

// job is one workload on its way through KAI.
type job struct {
	*gang.Gang
	pass     *rules.Pass
	settings *kairules.Settings
	snapshot *snapshot
	owner    metadata

	podGroup
	constraint
	parts []part
	// levels are those of the whole gang's Topology. Its pods must agree in the first requiredLevels.
	levels         []string
	requiredLevels int
	shard          shard
	queue          *queueNode
	// usage is that of the queues without the workload's own pods.
	usage usage

	// restsOn is added to each proof that rests on how KAI groups the pods.
	restsOn diag.Premise
	// doubtPriority says why the priority may be another, or is "".
	doubtPriority string
	// gaveUp is set when only what holds under any scheduler can be said.
	gaveUp bool
}

// Schedule predicts whether and when KAI starts the pods.
func (KAI) Schedule(p *rules.Pass, pods placement.Request) queue.Decision {
	j := &job{
		Gang: gang.New(p.Workload, pods, placement.Scheduler{}), pass: p, owner: ownerOf(p),
		settings: kairules.SettingsOf(p.Cluster), snapshot: snapshotOf(p.Cluster), restsOn: diag.KnownQuota,
	}
	j.doubtSettings()
	if j.takePods() && j.group() && j.findShard() && j.findQueue() && j.applyTopology() {
		j.keepToPool()
		j.askForShares()
		j.markPods()
		return j.decide()
	}
	if !j.gaveUp {
		return queue.Decision{Workload: p.Workload}
	}
	alone := gang.New(p.Workload, pods, placement.Scheduler{})
	alone.OtherScheduler = true
	return alone.ReportNodesAlone(p)
}

func (j *job) giveUp(reason string) bool {
	j.gaveUp = true
	j.assume(diag.Starts, "%s", reason)
	return false
}

func (j *job) assume(weakens diag.Premise, format string, args ...any) {
	gang.Assume(j.pass, weakens, format, args...)
}

func (j *job) report(rule *rules.Rule, at, format string, args ...any) *diag.Finding {
	finding := j.pass.Add(rule, at, fmt.Sprintf(format, args...))
	if finding.Verdict.Blocks() {
		finding.Resting(j.restsOn)
		if !j.settings.Read && !j.queueName.found {
			finding.Notef("the cluster does not show KAI's Config, so its default label names are assumed")
		}
	}
	return finding
}

// takePods keeps the demands that go to KAI. It returns false where only some pods do.
func (j *job) takePods() bool {
	_, isGrove := j.pass.Object.(*grove.PodCliqueSet)
	rayCluster, _ := ray.ClusterOf(j.pass.Object)
	j.Demands = slices.DeleteFunc(j.Demands, func(d placement.Demand) bool {
		// The Job that KubeRay adds to submit the entrypoint is no part of the cluster.
		return d.Count == 0 || rayCluster != nil && d.Set.Name == "submitter" && d.Set.Added("spec")
	})
	for _, demand := range j.Demands {
		spec := &demand.Pod.Spec
		switch {
		case spec.NodeName != "" || rayCluster != nil && demand.Set.Name == "submitter":
			return j.giveUp("its " + demand.Set.Role() + "pods do not start with a gang of KAI's")
		case spec.SchedulerName == j.settings.SchedulerName, isGrove && spec.SchedulerName == "":
		case rayCluster != nil && j.owner.label(api.QueueLabel).found:
			j.assume(diag.SchedulerName, "KubeRay hands its pods to KAI only if its batch scheduler is set to that")
		default:
			return j.giveUp("its " + demand.Set.Role() + "pods do not name KAI, which may wait for them with the others")
		}
		if at := slices.IndexFunc(spec.TopologySpreadConstraints, func(c corev1.TopologySpreadConstraint) bool {
			return c.WhenUnsatisfiable == corev1.DoNotSchedule
		}); at >= 0 {
			j.pass.Pods(demand.Set).ReportAs(ignoresSpread, workload.SpecPath.Child("topologySpreadConstraints").Index(at),
				"KAI ignores topology spread constraints").Helpf("use pod anti-affinity")
		}
	}
	if diag.Weakened(j.pass.Workload.Assumptions).Overlaps(diag.SchedulerName) ||
		len(j.Demands) > 0 && j.Demands[0].Pod.Spec.SchedulerName != j.settings.SchedulerName && !isGrove {
		j.restsOn |= diag.SchedulerName
	}
	return len(j.Demands) > 0 || j.giveUp("it asks for no pods")
}

// markPods gives the pods what a view with the plan applied reads their group from, and drops what KAI ignores.
func (j *job) markPods() {
	// Objects with a generated name have the same one here, so the rest keeps them apart where it matters.
	j.Annotate(cluster.KAIGroupAnnotation, plannedPrefix+path.Join(j.pass.Kind.Kind,
		cmp.Or(j.pass.Object.GetName(), j.pass.Object.GetGenerateName()),
		j.queueName.value, j.class, string(j.preemptibility)))
	for _, demand := range j.Demands {
		demand.Pod.Spec.TopologySpreadConstraints = nil
		demand.Pod.Labels = labels.Merge(demand.Pod.Labels, labels.Set{
			j.settings.QueueLabel: j.queueName.value, api.PriorityLabel: j.class,
			api.PreemptibilityLabel: string(j.preemptibility),
		})
	}
}
