package kinds

import kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

func kueueKinds() []*Kind {
	const group, version, traits = "kueue.x-k8s.io", "v1beta2", Fact | MayBeNewer
	return []*Kind{
		kind[kueue.Workload](group, version, "Workload", "workloads", traits|Workload),
		kind[kueue.LocalQueue](group, version, "LocalQueue", "localqueues", traits),
		kind[kueue.ClusterQueue](group, version, "ClusterQueue", "clusterqueues", traits|ClusterScoped),
		kind[kueue.Cohort](group, version, "Cohort", "cohorts", traits|ClusterScoped),
		kind[kueue.ResourceFlavor](group, version, "ResourceFlavor", "resourceflavors", traits|ClusterScoped),
		kind[kueue.Topology](group, version, "Topology", "topologies", traits|ClusterScoped),
		kind[kueue.AdmissionCheck](group, version, "AdmissionCheck", "admissionchecks", traits|ClusterScoped),
		kind[kueue.WorkloadPriorityClass](group, version, "WorkloadPriorityClass", "workloadpriorityclasses", traits|ClusterScoped),
	}
}
