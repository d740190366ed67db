package kueuequota

import (
	"cmp"
	"crypto/rand"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
)

// changes returns what makes a view show an admission: the workload holds its quota, and its victims are gone.
func (p *prediction) changes(result *assignment) (changes []cluster.Change) {
	if result.usage == nil {
		return nil // It holds this quota already.
	}
	for _, own := range p.own {
		changes = append(changes, cluster.DeleteObject(own))
	}
	for _, victim := range result.victims {
		changes = append(changes, cluster.DeleteObject(victim.Workload))
	}
	if evicted := podsOf("", nil, result.victims); evicted != nil {
		changes = append(changes, cluster.RemovePods(evicted))
	}
	if !p.queue.workloadsKnown {
		return append(changes, cluster.PutObject(p.queue.withReservation(result.usage)))
	}
	return append(changes, cluster.PutObject(p.admittedAs(result)))
}

// admittedAs returns the Workload that Kueue would make of the object, with its quota reserved.
func (p *prediction) admittedAs(result *assignment) *api.Workload {
	object := p.pass.Object
	w := &api.Workload{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: p.Namespace, Name: strings.ToLower(p.pass.Kind.Kind) + "-" + cmp.Or(object.GetName(), rand.Text()),
			CreationTimestamp: metav1.NewTime(p.since),
			OwnerReferences:   []metav1.OwnerReference{{Kind: p.pass.Kind.Kind, Name: object.GetName()}},
		},
		Spec: api.WorkloadSpec{QueueName: api.LocalQueueName(p.localQueue.Name), Priority: &p.priority},
		Status: api.WorkloadStatus{
			Admission: &api.Admission{ClusterQueue: api.ClusterQueueReference(p.queue.Name)},
			Conditions: []metav1.Condition{{
				Type: api.WorkloadQuotaReserved, Status: metav1.ConditionTrue, LastTransitionTime: metav1.NewTime(p.Cluster.Now()),
			}},
		},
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
		w.Spec.PodSets = append(w.Spec.PodSets, api.PodSet{Name: assigned.Name, Count: set.Queued, Template: *set.Template})
		w.Status.Admission.PodSetAssignments = append(w.Status.Admission.PodSetAssignments, assigned)
	}
	return w
}

// withReservation returns a copy of a queue whose usage shows only in its status, with more of it.
func (q *clusterQueue) withReservation(usage quantities) *api.ClusterQueue {
	object := *q.ClusterQueue
	object.Status = *q.status.DeepCopy()
	for fr, value := range usage {
		total := cluster.Amount{Name: fr.resource, Value: value}.Quantity()
		object.Status.FlavorsReservation = append(object.Status.FlavorsReservation,
			api.FlavorUsage{Name: fr.flavor, Resources: []api.ResourceUsage{{Name: fr.resource, Total: total}}})
	}
	return &object
}
