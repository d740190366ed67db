package kinds

import (
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/apis/kueuev1beta1"
)

func kueueKinds() []*Kind {
	const group, current, older, traits = "kueue.x-k8s.io", "v1beta2", "v1beta1", Listed | MayBeNewer
	list := []*Kind{
		kind[kueue.Workload](group, current, "Workload", "workloads", traits|Workload),
		kind[kueue.LocalQueue](group, current, "LocalQueue", "localqueues", traits),
		kind[kueue.ClusterQueue](group, current, "ClusterQueue", "clusterqueues", traits|ClusterScoped),
		kind[kueue.AdmissionCheck](group, current, "AdmissionCheck", "admissionchecks", traits|ClusterScoped),
		kind[kueue.Cohort](group, current, "Cohort", "cohorts", traits|ClusterScoped),
		kind[kueue.ResourceFlavor](group, current, "ResourceFlavor", "resourceflavors", traits|ClusterScoped),
		kind[kueue.Topology](group, current, "Topology", "topologies", traits|ClusterScoped),
		kind[kueue.WorkloadPriorityClass](group, current, "WorkloadPriorityClass", "workloadpriorityclasses", traits|ClusterScoped),

		kind[kueuev1beta1.Workload](group, older, "Workload", "workloads", traits|Workload),
		kind[kueuev1beta1.LocalQueue](group, older, "LocalQueue", "localqueues", traits),
		kind[kueuev1beta1.ClusterQueue](group, older, "ClusterQueue", "clusterqueues", traits|ClusterScoped),
		kind[kueuev1beta1.AdmissionCheck](group, older, "AdmissionCheck", "admissionchecks", traits|ClusterScoped),
		// These have the same fields in both versions.
		kind[kueue.Cohort](group, older, "Cohort", "cohorts", traits|ClusterScoped),
		kind[kueue.ResourceFlavor](group, older, "ResourceFlavor", "resourceflavors", traits|ClusterScoped),
		kind[kueue.Topology](group, older, "Topology", "topologies", traits|ClusterScoped),
		kind[kueue.WorkloadPriorityClass](group, older, "WorkloadPriorityClass", "workloadpriorityclasses", traits|ClusterScoped),
	}
	type upgradable interface{ Upgrade() Object }
	for _, k := range list {
		if _, ok := k.New().(upgradable); ok {
			k.Upgrade = func(object Object) Object { return object.(upgradable).Upgrade() }
		}
	}
	return list
}
