package kueuequota

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/kinds"
	kueuerules "github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/workload"
)

// findClusterQueue goes from the LocalQueue's name to the ClusterQueue, and reports whether there is one to judge by.
func (p *prediction) findClusterQueue(name string) bool {
	if name == "" {
		finding := p.report(noQueue, "it names no queue, so Kueue never admits it")
		if _, ok := p.pass.Object.(*api.Workload); !ok {
			finding.Notef("Kueue is set to manageJobsWithoutQueueName").
				Helpf("add the label %s", workload.QueueLabel)
		}
		return false
	}
	// What is not known of these two gets a note of its own.
	view := p.Cluster.Unrecorded()
	local, presence := cluster.Get[api.LocalQueue](view, p.Namespace, name)
	switch presence {
	case cluster.Absent:
		p.reportNoLocalQueue(name)
		return false
	case cluster.NotKnown:
		p.judgeWithoutQuota("LocalQueues", kinds.For[api.LocalQueue]())
		return false
	case cluster.Present:
	}
	object, presence := cluster.Get[api.ClusterQueue](view, "", string(local.Spec.ClusterQueue))
	switch presence {
	case cluster.Absent:
		p.report(brokenQueue, "LocalQueue %s points to ClusterQueue %q, which does not exist", name, local.Spec.ClusterQueue).
			Notef("the cluster's ClusterQueues: %s", diag.List(cluster.Names[api.ClusterQueue](view, ""))).
			Helpf(askAdministrator)
		return false
	case cluster.NotKnown:
		p.judgeWithoutQuota("ClusterQueues", kinds.For[api.ClusterQueue]())
		return false
	case cluster.Present:
	}
	if !p.checkClusterQueue(object) {
		return false
	}
	p.localQueue = local
	if !p.join(snapshotOf(p.Cluster).queues[local.Spec.ClusterQueue]) {
		p.judgeWithoutQuota("ResourceFlavors or Topologies", kinds.For[api.ResourceFlavor](), kinds.For[api.Topology]())
		return false
	}
	return true
}

// checkClusterQueue reports whether a ClusterQueue is active, and takes the workload's namespace.
func (p *prediction) checkClusterQueue(object *api.ClusterQueue) bool {
	view := p.Cluster.Unrecorded()
	if missing := kueuerules.MissingFrom(view, object); len(missing) > 0 {
		p.report(brokenQueue, "ClusterQueue %s admits nothing, as it needs %s, which does not exist",
			object.Name, missing[0]).Helpf(askAdministrator)
		return false
	}
	if kueuerules.InCircle(view, object.Spec.CohortName) {
		p.report(brokenQueue, "ClusterQueue %s admits nothing, as the parents of its cohort form a circle", object.Name).
			Helpf(askAdministrator)
		return false
	}
	selected, known := kueuerules.Selects(p.Cluster, object.Spec.NamespaceSelector, p.Namespace)
	if !known {
		p.assume(diag.Starts, "ClusterQueue %s admits only from some namespaces, and the labels of %s are not known",
			object.Name, p.Namespace)
	} else if !selected {
		p.reportNotSelected(object)
	}
	return selected || !known
}

// judgeWithoutQuota says that the quota cannot be judged, and warns if no flavor could make the nodes hold the pods.
func (p *prediction) judgeWithoutQuota(names string, unknown ...*kinds.Kind) {
	assumption := p.assumption(diag.Starts, "Kueue decides when it starts, and the cluster's "+names+" are not known")
	for _, kind := range unknown {
		assumption.Help = cmp.Or(assumption.Help, p.Cluster.Coverage(kind).ListError)
	}
	p.pass.Assume(assumption)
	anyFlavor := &flavor{ResourceFlavor: &api.ResourceFlavor{}}
	anyFlavor.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	smallest := &assignment{}
	for _, set := range p.sets {
		smallest.counts = append(smallest.counts, set.minCount)
		smallest.flavors = append(smallest.flavors, []*flavor{anyFlavor})
	}
	p.expect(smallest)
	if result := p.place(smallest); result.ProvedNever() {
		placement.Report(p.pass, result)
		p.assume(diag.KnownNodes, "its queue may send it to another cluster, or have nodes provisioned")
	}
}

// findPriority reports whether Kueue can find the priority too.
func (p *prediction) findPriority() bool {
	p.since, p.priorityKnown = p.Cluster.Now(), true
	if len(p.own) == 1 {
		p.since = orderOf(p.own[0]).since
	}
	if w, ok := p.pass.Object.(*api.Workload); ok {
		p.priority = ptr.Deref(w.Spec.Priority, 0)
		return true
	}
	job, at := workload.JobMeta(p.pass.Object)
	name := job.GetLabels()[workload.PriorityClassLabel]
	if name == "" && len(p.sets) > 0 && p.workload.QueueMode == workload.QueuedAsPods {
		name = p.sets[0].Template.Labels[workload.PriorityClassLabel]
		at = p.sets[0].Path.Child("metadata")
	}
	if name == "" {
		p.usePodPriority()
		return true
	}
	class, presence := cluster.Get[api.WorkloadPriorityClass](p.Cluster, "", name)
	switch presence {
	case cluster.Absent:
		names := cluster.Names[api.WorkloadPriorityClass](p.Cluster, "")
		p.pass.ReportAs(noPriorityClass, at.Child("labels").Key(workload.PriorityClassLabel),
			"the cluster has no WorkloadPriorityClass %q, so Kueue never queues it", name).
			SuggestExisting(name, names)
		return false
	case cluster.NotKnown:
		p.priorityKnown = false
	case cluster.Present:
		p.priority = class.Value
	}
	return true
}

// usePodPriority takes the first class that a pod names, and else the cluster's default.
func (p *prediction) usePodPriority() {
	if len(p.sets) == 0 {
		return
	}
	named := slices.IndexFunc(p.sets, func(set *podSet) bool { return set.Template.Spec.PriorityClassName != "" })
	set := p.sets[max(0, named)]
	p.priority, p.priorityKnown = ptr.Deref(set.QueuedPod().Spec.Priority, 0), set.PriorityKnown()
}

// checkRequests reports whether Kueue gets as far as choosing flavors.
// Mirrors ValidateResources, sigs.k8s.io/kueue@v0.19.2 pkg/workload.
func (p *prediction) checkRequests() bool {
	for _, set := range p.sets {
		for container := range workload.Containers(set.spec) {
			for _, request := range cluster.AmountsOf(container.Resources.Requests) {
				limit, limited := container.Resources.Limits[request.Name]
				if !limited || request.Value <= cluster.AmountOf(request.Name, limit).Value {
					continue
				}
				p.pass.Pods(set.PodSet).ReportAs(requestAboveLimit, container.ResourcePath("limits", request.Name),
					"Kueue gives container %s the LimitRange's default request of %s, which is above its limit of %s, "+
						"so it never admits it", container.Name, request, &limit).
					Helpf("write the request for %s too", request.Name)
				return false
			}
		}
	}
	if uncovered := p.uncovered(); len(uncovered) > 0 {
		p.reportUncovered(uncovered)
		return false
	}
	return true
}
