package kueuev1beta1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// Workload is the v1beta1 form of kueue.Workload.
type Workload struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   WorkloadSpec   `json:"spec,omitempty"`
	Status WorkloadStatus `json:"status,omitempty"`
}

// WorkloadSpec names its priority class in two fields.
type WorkloadSpec struct {
	PodSets                     []kueue.PodSet       `json:"podSets"`
	QueueName                   kueue.LocalQueueName `json:"queueName,omitempty"`
	PriorityClassName           string               `json:"priorityClassName,omitempty"`
	PriorityClassSource         string               `json:"priorityClassSource,omitempty"`
	Priority                    *int32               `json:"priority,omitempty"`
	Active                      *bool                `json:"active,omitempty"`
	MaximumExecutionTimeSeconds *int32               `json:"maximumExecutionTimeSeconds,omitempty"`
}

// WorkloadStatus differs in its topology assignments and in one misspelled name.
type WorkloadStatus struct {
	Conditions            []metav1.Condition          `json:"conditions,omitempty"`
	Admission             *Admission                  `json:"admission,omitempty"`
	RequeueState          *kueue.RequeueState         `json:"requeueState,omitempty"`
	ReclaimablePods       []kueue.ReclaimablePod      `json:"reclaimablePods,omitempty"`
	AdmissionChecks       []kueue.AdmissionCheckState `json:"admissionChecks,omitempty"`
	ResourceRequests      []kueue.PodSetRequest       `json:"resourceRequests,omitempty"`
	PastSeconds           *int32                      `json:"accumulatedPastExexcutionTimeSeconds,omitempty"`
	SchedulingStats       *kueue.SchedulingStats      `json:"schedulingStats,omitempty"`
	NominatedClusterNames []string                    `json:"nominatedClusterNames,omitempty"`
	ClusterName           *string                     `json:"clusterName,omitempty"`
	UnhealthyNodes        []kueue.UnhealthyNode       `json:"unhealthyNodes,omitempty"`
}

// Admission is the quota that a Workload holds.
type Admission struct {
	ClusterQueue      kueue.ClusterQueueReference `json:"clusterQueue"`
	PodSetAssignments []PodSetAssignment          `json:"podSetAssignments"`
}

// PodSetAssignment is the quota that one pod set holds.
type PodSetAssignment struct {
	Name                   kueue.PodSetReference                                 `json:"name"`
	Flavors                map[corev1.ResourceName]kueue.ResourceFlavorReference `json:"flavors,omitempty"`
	ResourceUsage          corev1.ResourceList                                   `json:"resourceUsage,omitempty"`
	Count                  *int32                                                `json:"count,omitempty"`
	TopologyAssignment     *TopologyAssignment                                   `json:"topologyAssignment,omitempty"`
	DelayedTopologyRequest *kueue.DelayedTopologyRequestState                    `json:"delayedTopologyRequest,omitempty"`
}

// TopologyAssignment lists each domain, where v1beta2 packs them into slices.
type TopologyAssignment struct {
	Levels  []string `json:"levels"`
	Domains []struct {
		Values []string `json:"values"`
		Count  int32    `json:"count"`
	} `json:"domains"`
}

// Upgrade returns the Workload in v1beta2.
func (w *Workload) Upgrade() metav1.Object {
	spec := kueue.WorkloadSpec{
		PodSets: w.Spec.PodSets, QueueName: w.Spec.QueueName, Priority: w.Spec.Priority, Active: w.Spec.Active,
		MaximumExecutionTimeSeconds: w.Spec.MaximumExecutionTimeSeconds,
	}
	switch w.Spec.PriorityClassSource {
	case "kueue.x-k8s.io/workloadpriorityclass":
		spec.PriorityClassRef = kueue.NewWorkloadPriorityClassRef(w.Spec.PriorityClassName)
	case "scheduling.k8s.io/priorityclass":
		spec.PriorityClassRef = kueue.NewPodPriorityClassRef(w.Spec.PriorityClassName)
	}
	old := &w.Status
	status := kueue.WorkloadStatus{
		Conditions: old.Conditions, Admission: old.Admission.upgrade(), RequeueState: old.RequeueState,
		ReclaimablePods: old.ReclaimablePods, AdmissionChecks: old.AdmissionChecks, ResourceRequests: old.ResourceRequests,
		AccumulatedPastExecutionTimeSeconds: old.PastSeconds, SchedulingStats: old.SchedulingStats,
		NominatedClusterNames: old.NominatedClusterNames, ClusterName: old.ClusterName, UnhealthyNodes: old.UnhealthyNodes,
	}
	return &kueue.Workload{TypeMeta: upgraded("Workload"), ObjectMeta: w.ObjectMeta, Spec: spec, Status: status}
}

func (a *Admission) upgrade() *kueue.Admission {
	if a == nil {
		return nil
	}
	admission := &kueue.Admission{ClusterQueue: a.ClusterQueue}
	for _, set := range a.PodSetAssignments {
		admission.PodSetAssignments = append(admission.PodSetAssignments, kueue.PodSetAssignment{
			Name: set.Name, Flavors: set.Flavors, ResourceUsage: set.ResourceUsage, Count: set.Count,
			TopologyAssignment: set.TopologyAssignment.upgrade(), DelayedTopologyRequest: set.DelayedTopologyRequest,
		})
	}
	return admission
}

// upgrade makes a slice of each domain.
func (a *TopologyAssignment) upgrade() *kueue.TopologyAssignment {
	if a == nil {
		return nil
	}
	assignment := &kueue.TopologyAssignment{Levels: a.Levels}
	for _, domain := range a.Domains {
		slice := kueue.TopologyAssignmentSlice{
			DomainCount: 1, PodCounts: kueue.TopologyAssignmentSlicePodCounts{Universal: &domain.Count},
		}
		for _, value := range domain.Values {
			slice.ValuesPerLevel = append(slice.ValuesPerLevel, kueue.TopologyAssignmentSliceLevelValues{Universal: &value})
		}
		assignment.Slices = append(assignment.Slices, slice)
	}
	return assignment
}
