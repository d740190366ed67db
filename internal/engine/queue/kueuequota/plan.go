package kueuequota

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/workload"
)

// plannedUID marks the Workloads that a plan has added. No API server gives it.
const plannedUID = "planned"

func isPlanned(w *api.Workload) bool { return w.UID == plannedUID }

// changes returns what makes a view show an admission: the workload holds its quota, and its victims are gone.
// With no assignment, it shows the workload in its queue.
func (p *prediction) changes(result *assignment) (changes []cluster.Change) {
	if result != nil && result.usage == nil {
		return nil // It holds this quota already.
	}
	for _, own := range p.own {
		changes = append(changes, cluster.DeleteObject(own))
	}
	w := p.asWorkload()
	if result != nil {
		p.reserve(w, result)
		for _, victim := range result.victims {
			changes = append(changes, cluster.DeleteObject(victim.Workload))
		}
		if evicted := podsOf("", nil, result.victims); evicted != nil {
			changes = append(changes, cluster.RemovePods(evicted))
		}
	}
	return append(changes, cluster.PutObject(w))
}

// workloadName returns the name of the Workload that holds an assignment. ownWorkloads finds it again.
func (p *prediction) workloadName(result *assignment) string {
	if len(p.own) == 1 && result != nil && result.usage == nil {
		return p.own[0].Name
	}
	if _, itself := p.pass.Object.(*api.Workload); itself {
		return p.plannedName
	}
	return cmp.Or(p.pass.Object.GetLabels()[workload.PodGroupLabel], strings.ToLower(p.pass.Kind.Kind)+"/"+p.plannedName)
}

// asWorkload returns the Workload that Kueue would make of the object, as far as a view needs it.
func (p *prediction) asWorkload() *api.Workload {
	w := &api.Workload{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: p.Namespace, Name: p.workloadName(nil), UID: plannedUID, CreationTimestamp: metav1.NewTime(p.since),
			OwnerReferences: []metav1.OwnerReference{{Kind: p.pass.Kind.Kind, Name: p.plannedName}},
		},
		Spec: api.WorkloadSpec{
			QueueName: api.LocalQueueName(p.localQueue.Name), Priority: new(p.priority),
			MaximumExecutionTimeSeconds: p.maxExecutionSeconds(),
		},
	}
	if stored, itself := p.pass.Object.(*api.Workload); itself {
		w.OwnerReferences = stored.OwnerReferences
	}
	for _, set := range p.sets {
		w.Spec.PodSets = append(w.Spec.PodSets, api.PodSet{Name: api.PodSetReference(set.Name), Count: set.Queued})
		if p.queue.Spec.QueueingStrategy == api.StrictFIFO {
			// The head of such a queue keeps the quota that it asks for from the cohort.
			w.Spec.PodSets[len(w.Spec.PodSets)-1].Template = *set.Template
		}
	}
	return w
}

// reserve gives a new Workload the quota of an assignment.
func (p *prediction) reserve(w *api.Workload, result *assignment) {
	w.Status = api.WorkloadStatus{
		Admission: &api.Admission{ClusterQueue: api.ClusterQueueReference(p.queue.Name)},
		Conditions: []metav1.Condition{{
			Type: api.WorkloadQuotaReserved, Status: metav1.ConditionTrue, LastTransitionTime: metav1.NewTime(p.Cluster.Now()),
		}},
	}
	for i, set := range p.sets {
		assigned := api.PodSetAssignment{
			Name: api.PodSetReference(set.Name), Count: &result.counts[i],
			Flavors: map[corev1.ResourceName]api.ResourceFlavorReference{}, ResourceUsage: corev1.ResourceList{},
		}
		for _, f := range result.flavors[i] {
			for _, name := range f.covers {
				if each, asked := set.charge(name); asked {
					assigned.Flavors[name] = f.reference()
					assigned.ResourceUsage[name] = cluster.Amount{Name: name, Value: times(each, result.counts[i])}.Quantity()
				}
			}
		}
		w.Status.Admission.PodSetAssignments = append(w.Status.Admission.PodSetAssignments, assigned)
	}
}
