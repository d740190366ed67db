// Package kueuev1beta1 holds the kinds whose fields differ between Kueue's v1beta1 and v1beta2.
// Kueue's own v1beta1 package links controller-runtime, which would triple the command's start-up time.
package kueuev1beta1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// ClusterQueue is the v1beta1 form of kueue.ClusterQueue.
type ClusterQueue struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   ClusterQueueSpec   `json:"spec,omitempty"`
	Status ClusterQueueStatus `json:"status,omitempty"`
}

// ClusterQueueSpec names its cohort "cohort", and may list admission checks without a strategy.
type ClusterQueueSpec struct {
	ResourceGroups          []kueue.ResourceGroup           `json:"resourceGroups,omitempty"`
	Cohort                  kueue.CohortReference           `json:"cohort,omitempty"`
	QueueingStrategy        kueue.QueueingStrategy          `json:"queueingStrategy,omitempty"`
	NamespaceSelector       *metav1.LabelSelector           `json:"namespaceSelector,omitempty"`
	FlavorFungibility       *kueue.FlavorFungibility        `json:"flavorFungibility,omitempty"`
	Preemption              *kueue.ClusterQueuePreemption   `json:"preemption,omitempty"`
	AdmissionChecks         []kueue.AdmissionCheckReference `json:"admissionChecks,omitempty"`
	AdmissionChecksStrategy *kueue.AdmissionChecksStrategy  `json:"admissionChecksStrategy,omitempty"`
	StopPolicy              *kueue.StopPolicy               `json:"stopPolicy,omitempty"`
	FairSharing             *kueue.FairSharing              `json:"fairSharing,omitempty"`
	AdmissionScope          *kueue.AdmissionScope           `json:"admissionScope,omitempty"`
}

// ClusterQueueStatus also lists the first pending workloads.
type ClusterQueueStatus struct {
	kueue.ClusterQueueStatus `json:",inline"`

	PendingWorkloadsStatus *struct {
		Head []struct {
			Name      string `json:"name"`
			Namespace string `json:"namespace"`
		} `json:"clusterQueuePendingWorkload"`
		LastChangeTime metav1.Time `json:"lastChangeTime"`
	} `json:"pendingWorkloadsStatus,omitempty"`
}

// Upgrade returns the queue in v1beta2.
func (q *ClusterQueue) Upgrade() metav1.Object {
	spec := kueue.ClusterQueueSpec{
		ResourceGroups: q.Spec.ResourceGroups, CohortName: q.Spec.Cohort, QueueingStrategy: q.Spec.QueueingStrategy,
		NamespaceSelector: q.Spec.NamespaceSelector, FlavorFungibility: q.Spec.FlavorFungibility.DeepCopy(),
		Preemption: q.Spec.Preemption, AdmissionChecksStrategy: q.Spec.AdmissionChecksStrategy,
		StopPolicy: q.Spec.StopPolicy, FairSharing: q.Spec.FairSharing, AdmissionScope: q.Spec.AdmissionScope,
	}
	if len(q.Spec.AdmissionChecks) > 0 {
		strategy := &kueue.AdmissionChecksStrategy{}
		for _, name := range q.Spec.AdmissionChecks {
			strategy.AdmissionChecks = append(strategy.AdmissionChecks, kueue.AdmissionCheckStrategyRule{Name: name})
		}
		spec.AdmissionChecksStrategy = strategy
	}
	if fungibility := spec.FlavorFungibility; fungibility != nil {
		if fungibility.WhenCanBorrow == "Borrow" {
			fungibility.WhenCanBorrow = kueue.MayStopSearch
		}
		if fungibility.WhenCanPreempt == "Preempt" {
			fungibility.WhenCanPreempt = kueue.MayStopSearch
		}
	}
	return &kueue.ClusterQueue{
		TypeMeta: upgraded("ClusterQueue"), ObjectMeta: q.ObjectMeta, Spec: spec, Status: q.Status.ClusterQueueStatus,
	}
}

// LocalQueue is the v1beta1 form of kueue.LocalQueue.
type LocalQueue struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   kueue.LocalQueueSpec `json:"spec,omitempty"`
	Status LocalQueueStatus     `json:"status,omitempty"`
}

// LocalQueueStatus calls its usage "flavorUsage", and describes the flavors.
type LocalQueueStatus struct {
	Conditions         []metav1.Condition                 `json:"conditions,omitempty"`
	PendingWorkloads   int32                              `json:"pendingWorkloads"`
	ReservingWorkloads int32                              `json:"reservingWorkloads"`
	AdmittedWorkloads  int32                              `json:"admittedWorkloads"`
	FlavorsReservation []kueue.LocalQueueFlavorUsage      `json:"flavorsReservation,omitempty"`
	FlavorUsage        []kueue.LocalQueueFlavorUsage      `json:"flavorUsage,omitempty"`
	FairSharing        *kueue.LocalQueueFairSharingStatus `json:"fairSharing,omitempty"`
	Flavors            []struct {
		Name       string              `json:"name"`
		Resources  []string            `json:"resources,omitempty"`
		NodeLabels map[string]string   `json:"nodeLabels,omitempty"`
		NodeTaints []corev1.Taint      `json:"nodeTaints,omitempty"`
		Topology   *kueue.TopologyInfo `json:"topology,omitempty"`
	} `json:"flavors,omitempty"`
}

// Upgrade returns the queue in v1beta2.
func (q *LocalQueue) Upgrade() metav1.Object {
	old := &q.Status
	status := kueue.LocalQueueStatus{
		Conditions: old.Conditions, PendingWorkloads: old.PendingWorkloads, ReservingWorkloads: old.ReservingWorkloads,
		AdmittedWorkloads: old.AdmittedWorkloads, FlavorsReservation: old.FlavorsReservation, FlavorsUsage: old.FlavorUsage,
		FairSharing: old.FairSharing,
	}
	return &kueue.LocalQueue{TypeMeta: upgraded("LocalQueue"), ObjectMeta: q.ObjectMeta, Spec: q.Spec, Status: status}
}

// AdmissionCheck is the v1beta1 form of kueue.AdmissionCheck.
type AdmissionCheck struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   AdmissionCheckSpec         `json:"spec,omitempty"`
	Status kueue.AdmissionCheckStatus `json:"status,omitempty"`
}

// AdmissionCheckSpec also has a delay, which has no effect.
type AdmissionCheckSpec struct {
	kueue.AdmissionCheckSpec `json:",inline"`

	RetryDelayMinutes *int64 `json:"retryDelayMinutes,omitempty"`
}

// Upgrade returns the check in v1beta2.
func (c *AdmissionCheck) Upgrade() metav1.Object {
	return &kueue.AdmissionCheck{
		TypeMeta: upgraded("AdmissionCheck"), ObjectMeta: c.ObjectMeta, Spec: c.Spec.AdmissionCheckSpec, Status: c.Status,
	}
}

func upgraded(kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: kueue.SchemeGroupVersion.String(), Kind: kind}
}
