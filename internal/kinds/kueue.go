package kinds

import (
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/apis/kueuev1beta1"
)

func kueueKinds() []*Kind {
	const current, older = "kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/v1beta1"
	const traits = Listed | MayBeNewer
	list := []*Kind{
		named[kueue.Workload](current, "workloads", traits|Workload|Shared),
		named[kueue.LocalQueue](current, "localqueues", traits|Shared),
		named[kueue.ClusterQueue](current, "clusterqueues", traits|ClusterScoped),
		named[kueue.AdmissionCheck](current, "admissionchecks", traits|ClusterScoped),
		named[kueue.Cohort](current, "cohorts", traits|ClusterScoped),
		named[kueue.ResourceFlavor](current, "resourceflavors", traits|ClusterScoped),
		named[kueue.Topology](current, "topologies", traits|ClusterScoped),
		named[kueue.WorkloadPriorityClass](current, "workloadpriorityclasses", traits|ClusterScoped),

		named[kueuev1beta1.Workload](older, "workloads", traits|Workload|Shared),
		named[kueuev1beta1.LocalQueue](older, "localqueues", traits|Shared),
		named[kueuev1beta1.ClusterQueue](older, "clusterqueues", traits|ClusterScoped),
		named[kueuev1beta1.AdmissionCheck](older, "admissionchecks", traits|ClusterScoped),
		// These have the same fields in both versions.
		named[kueue.Cohort](older, "cohorts", traits|ClusterScoped),
		named[kueue.ResourceFlavor](older, "resourceflavors", traits|ClusterScoped),
		named[kueue.Topology](older, "topologies", traits|ClusterScoped),
		named[kueue.WorkloadPriorityClass](older, "workloadpriorityclasses", traits|ClusterScoped),
	}
	type upgradable interface{ Upgrade() Object }
	for _, k := range list {
		if _, ok := k.New().(upgradable); ok {
			k.Upgrade = func(object Object) Object { return object.(upgradable).Upgrade() }
		}
	}
	return list
}
