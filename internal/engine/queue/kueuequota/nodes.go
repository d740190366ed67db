package kueuequota

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/workload"
)

// demands returns each set's pods as an assignment would start them.
func (a *applicant) demands(result *assignment) []placement.Demand {
	demands := make([]placement.Demand, len(a.sets))
	for i := range a.sets {
		demands[i] = a.demandOn(i, result)
	}
	return demands
}

// topologyDemands returns the demands that Kueue itself finds nodes for, before it admits.
func (a *applicant) topologyDemands(result *assignment) (demands []placement.Demand) {
	for i, flavors := range result.flavors {
		if slices.ContainsFunc(flavors, (*flavor).hasTopology) && !a.checksOn(result).addNodes() {
			demands = append(demands, a.demandOn(i, result))
		}
	}
	return demands
}

// demandOn adds what its flavors add to one set's pods. A finding about such a part lands on the queue's name.
func (a *applicant) demandOn(i int, result *assignment) placement.Demand {
	set, pod := *a.sets[i].PodSet, *a.sets[i].Pod
	demand := placement.Demand{Set: &set, Pod: &pod, Count: int(result.counts[i])}
	added := func(inPod string) {
		set.Origins = append(slices.Clip(set.Origins), workload.Origin{InPod: inPod, Written: a.workload.QueuePath, Added: true})
	}
	for _, f := range result.flavors[i] {
		for key := range f.Spec.NodeLabels {
			if _, written := pod.Spec.NodeSelector[key]; !written {
				added("spec.nodeSelector[" + key + "]")
			}
		}
		workload.Constrain(&pod.Spec, f.Spec.NodeLabels, f.Spec.Tolerations)
		if !f.hasTopology() {
			continue
		}
		if cluster.RequiredNodeAffinity(&pod.Spec) == nil {
			added("spec.affinity.nodeAffinity")
		}
		requireLabels(&pod.Spec, f.levels)
		// Kueue wants the room to be free, so the scheduler gets no chance to preempt.
		demand.TopologyKey, pod.Spec.PreemptionPolicy = pod.Annotations[api.PodSetRequiredTopologyAnnotation], ptr.To(corev1.PreemptNever)
	}
	return demand
}

// requireLabels narrows a pod to the nodes that have every level of a topology, as Kueue uses no others.
func requireLabels(spec *corev1.PodSpec, keys []string) {
	var exist []corev1.NodeSelectorRequirement
	for _, key := range keys {
		if key != corev1.LabelHostname {
			exist = append(exist, corev1.NodeSelectorRequirement{Key: key, Operator: corev1.NodeSelectorOpExists})
		}
	}
	if len(exist) == 0 {
		return
	}
	required := cluster.RequiredNodeAffinity(spec).DeepCopy()
	if required == nil {
		required = &corev1.NodeSelector{NodeSelectorTerms: make([]corev1.NodeSelectorTerm, 1)}
	}
	for i := range required.NodeSelectorTerms {
		required.NodeSelectorTerms[i].MatchExpressions = append(required.NodeSelectorTerms[i].MatchExpressions, exist...)
	}
	affinity := ptr.Deref(spec.Affinity, corev1.Affinity{})
	affinity.NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: required}
	spec.Affinity = &affinity
}

// request asks for nodes, with the applicant's own pods and those of the evicted Workloads gone.
func (a *applicant) request(demands []placement.Demand, evicted []*holder) placement.Request {
	leaving := map[string][]func(*cluster.Pod) bool{}
	if owns := a.workload.Owns; owns != nil {
		leaving[a.Namespace] = append(leaving[a.Namespace], owns)
	}
	for _, h := range evicted {
		leaving[h.Namespace] = append(leaving[h.Namespace], workload.PodsOf(h.Workload))
	}
	request := placement.Request{Demands: demands, AssumeRecovery: a.patient, OtherScheduler: a.workload.Scheduler != ""}
	if len(leaving) > 0 {
		request.IgnorePod = func(pod *cluster.Pod) bool {
			return slices.ContainsFunc(leaving[pod.Namespace], func(owns func(*cluster.Pod) bool) bool { return owns(pod) })
		}
	}
	return request
}

// place finds nodes for all the pods of an assignment, stage by stage, and returns the worst result.
func (a *applicant) place(result *assignment) placement.Result {
	return a.placeStages(a.demands(result), result.victims)
}

func (a *applicant) placeStages(demands []placement.Demand, evicted []*holder) placement.Result {
	var worst *placement.Result
	for worst == nil || len(demands) > 0 {
		var stage, later []placement.Demand
		for _, demand := range demands {
			if demand.Set.Stage == demands[0].Set.Stage {
				stage = append(stage, demand)
			} else {
				later = append(later, demand)
			}
		}
		if placed := placement.Place(a.Context, a.request(stage, evicted)); worst == nil || placed.Outcome > worst.Outcome {
			worst = &placed
		}
		demands = later
	}
	return *worst
}
