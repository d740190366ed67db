package operators

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Mirrors the queue checks in validateJobCreate and validatePodGroup of Volcano's admission webhook.
var unusableVolcanoQueue = &rules.Rule{
	Name: "volcano-queue-unusable", Severity: diag.Error,
	Doc: "Volcano refuses a new Job or PodGroup whose Queue does not exist or is not open, " +
		"and a Job whose Queue has queues below it.",
	Example: "apiVersion: batch.volcano.sh/v1alpha1\nkind: Job\nspec:\n  queue: science  # which has queues below it",
	Check: func(p *rules.Pass) {
		if p.Old != nil || p.Object.GetUID() != "" {
			return
		}
		switch object := p.Object.(type) {
		case *volcano.Job:
			if name := cmp.Or(object.Spec.Queue, volcano.DefaultQueue); isLeafQueue(p, name) {
				checkQueueIsOpen(p, name)
			}
		case *volcano.PodGroup:
			checkQueueIsOpen(p, cmp.Or(object.Spec.Queue, volcano.DefaultQueue))
		}
	},
}

// isLeafQueue also reports a queue that is none.
func isLeafQueue(p *rules.Pass, name string) bool {
	var children []string
	for queue := range cluster.List[volcano.Queue](p.Cluster, "") {
		if queue.Spec.Parent == name {
			children = append(children, queue.Name)
		}
	}
	if name != volcano.RootQueue && len(children) == 0 {
		return true
	}
	finding := p.Report(specPath.Child("queue"), "the Queue %q has queues below it, and only a leaf takes jobs", name)
	if len(children) > 0 {
		finding.Helpf("use %s", diag.Choice(children))
	}
	return false
}

func checkQueueIsOpen(p *rules.Pass, name string) {
	switch queue, presence := cluster.Get[volcano.Queue](p.Cluster, "", name); {
	case presence == cluster.Absent && name != volcano.DefaultQueue && name != volcano.RootQueue:
		names := cluster.Names[volcano.Queue](p.Cluster, "")
		p.Report(specPath.Child("queue"), "the cluster has no Volcano Queue %q", name).SuggestExisting(name, names)
	case queue != nil && queue.Status.IsClosed():
		p.Report(specPath.Child("queue"), "the Queue %q is %s, and only an open one takes jobs", name, queue.Status.State).
			Helpf("use another queue, or have this one opened")
	}
}

// Mirrors validateNetworkTopology and validateResourceOfQueue of Volcano's admission webhook, v1.14.1.
var invalidVolcanoSetting = &rules.Rule{
	Name: "volcano-setting-invalid", Severity: diag.Error,
	Doc: "Volcano's webhook refuses a Job or PodGroup that gives a tier both by number and by name, " +
		"and a Queue that deserves or is guaranteed more than its capability.",
	Example: "kind: Queue\nspec:\n  capability: {nvidia.com/gpu: 8}\n  deserved: {nvidia.com/gpu: 16}",
	Check: func(p *rules.Pass) {
		switch object := p.Object.(type) {
		case *volcano.PodGroup:
			checkTier(p, object.Spec.NetworkTopology, specPath)
		case *volcano.Job:
			checkTier(p, object.Spec.NetworkTopology, specPath)
			for i := range object.Spec.Tasks {
				if partitions := object.Spec.Tasks[i].PartitionPolicy; partitions != nil {
					checkTier(p, partitions.NetworkTopology, specPath.Child("tasks").Index(i).Child("partitionPolicy"))
				}
			}
		case *volcano.Queue:
			checkWithinCapability(p, object.Spec.Deserved, object.Spec.Capability, specPath.Child("deserved"))
			checkWithinCapability(p, object.Spec.Guarantee.Resource, object.Spec.Capability,
				specPath.Child("guarantee", "resource"))
		}
	},
}

func checkTier(p *rules.Pass, t *volcano.NetworkTopology, parent *field.Path) {
	if t != nil && t.HighestTierAllowed != nil && t.HighestTierName != "" {
		p.Report(parent.Child("networkTopology", "highestTierName"), "both highestTierName and highestTierAllowed are set").
			Helpf("keep one of the two")
	}
}

func checkWithinCapability(p *rules.Pass, amounts, capability corev1.ResourceList, at *field.Path) {
	for _, name := range slices.Sorted(maps.Keys(amounts)) {
		if most, ok := capability[name]; ok && most.Sign() > 0 && most.Cmp(amounts[name]) < 0 {
			p.Report(at.Key(string(name)), "this amount of %s is above the queue's capability of %s", name, &most)
		}
	}
}
