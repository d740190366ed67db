package admissioncheck

import (
	"cmp"
	"context"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/queue/kueuequota"
	"github.com/willrun/willrun/internal/workload"
)

// checkNames are the AdmissionChecks that name our controller.
type checkNames = sets.Set[kueue.AdmissionCheckReference]

func isOurs(check *kueue.AdmissionCheck) bool {
	return check.Spec.ControllerName == kueuequota.ControllerName
}

// quotaReservation identifies one period in which a Workload holds quota.
type quotaReservation struct {
	workload types.UID
	since    int64
}

// memory is what the controller keeps of a quotaReservation from pass to pass.
type memory struct {
	neverSince time.Time
	// written is the Workload as last answered. It has the resourceVersion from before the answer, and stands in for
	// the mirror's copy until that is newer.
	written     *kueue.Workload
	writtenAt   time.Time
	lastOutcome outcome
	// failedAt is when the last write failed. It is zero after one that did not.
	failedAt    time.Time
	faultLogged bool

	// jobRead is set once the owning Job's annotations have been read.
	jobRead, jobIsGang bool

	// maxBound is the most pods that it has had on nodes, and progressAt when that last grew.
	maxBound   int
	progressAt time.Time
	// fitsSince is since when there has been room for its other pods.
	fitsSince time.Time
	// released is set once it needs, or deserves, no more room.
	released bool
}

// candidate is a Workload with quota reserved and at least one AdmissionCheckState of ours, during one pass.
type candidate struct {
	*kueue.Workload
	*memory
	ours       []kueue.AdmissionCheckState
	reservedAt time.Time
	// waiting is set until it has had a Ready.
	waiting bool
	// bound and unbound are its pods. findPods sets them.
	bound, unbound []*cluster.Pod
}

// gather returns the Workloads that wait for our answer, the first in line first, and those that have had a Ready.
func (c *Controller) gather(view *cluster.View, names checkNames) (waiting, ready []*candidate) {
	isPending := func(e kueue.AdmissionCheckState) bool { return e.State == kueue.CheckStatePending }
	memories := make(map[quotaReservation]*memory, len(c.memories))
	for w := range cluster.List[kueue.Workload](view, "") {
		if !admission.AwaitsChecks(w) || w.Status.Admission == nil || len(entriesOf(w, names)) == 0 {
			continue
		}
		reservedAt := meta.FindStatusCondition(w.Status.Conditions, kueue.WorkloadQuotaReserved).LastTransitionTime.Time
		key := quotaReservation{w.UID, reservedAt.Unix()}
		m := c.memories[key]
		if m == nil {
			m = &memory{}
		}
		memories[key] = m
		if m.written != nil && m.written.ResourceVersion == w.ResourceVersion {
			w = m.written
		} else {
			m.written = nil
		}
		this := &candidate{Workload: w, memory: m, ours: entriesOf(w, names), reservedAt: reservedAt}
		switch {
		case admission.HasRetryOrRejectedChecks(w):
			// Kueue is about to evict it.
		case this.isAdmitted() || !slices.ContainsFunc(this.ours, isPending):
			ready = append(ready, this)
		default:
			this.waiting = true
			waiting = append(waiting, this)
		}
	}
	c.memories = memories
	slices.SortStableFunc(waiting, queueOrder)
	return waiting, ready
}

func queueOrder(a, b *candidate) int {
	return cmp.Or(cmp.Compare(b.priority(), a.priority()), a.reservedAt.Compare(b.reservedAt),
		a.CreationTimestamp.Compare(b.CreationTimestamp.Time))
}

func entriesOf(w *kueue.Workload, names checkNames) []kueue.AdmissionCheckState {
	isOthers := func(e kueue.AdmissionCheckState) bool { return !names.Has(e.Name) }
	return slices.DeleteFunc(slices.Clone(w.Status.AdmissionChecks), isOthers)
}

func (w *candidate) priority() int32 { return ptr.Deref(w.Spec.Priority, 0) }

func (w *candidate) isAdmitted() bool {
	return meta.IsStatusConditionTrue(w.Status.Conditions, kueue.WorkloadAdmitted)
}

// readyAt is when the Workload's pods were last due: at its admission, or else at our Ready.
func (w *candidate) readyAt() time.Time {
	at := w.ours[0].LastTransitionTime.Time
	if admitted := meta.FindStatusCondition(w.Status.Conditions, kueue.WorkloadAdmitted); admitted != nil {
		return latest(at, admitted.LastTransitionTime.Time)
	}
	return at
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// jobName returns the name of the batch/v1 Job that owns the Workload, or "".
func (w *candidate) jobName() string {
	if len(w.OwnerReferences) == 0 {
		return ""
	}
	if owner := &w.OwnerReferences[0]; owner.Kind == "Job" && owner.APIVersion == "batch/v1" {
		return owner.Name
	}
	return ""
}

// readJobs looks for the gang annotation on the Jobs of several pods, as Kueue does not copy it to the Workload.
// It asks once for each: a watch would hold every Job of the cluster, and could lag behind that of the Workloads.
// A Job that cannot be read counts as no gang, which rejects and holds less.
func (c *Controller) readJobs(ctx context.Context, workloads []*candidate) {
	unread := slices.DeleteFunc(slices.Clone(workloads), func(w *candidate) bool {
		return w.jobRead || w.jobName() == "" || len(w.Spec.PodSets) == 0 || w.Spec.PodSets[0].Count <= 1
	})
	if len(unread) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	workqueue.ParallelizeUntil(ctx, parallelRequests, len(unread), func(i int) {
		w, job := unread[i], &metav1.PartialObjectMetadata{}
		job.SetGroupVersionKind(batchv1.SchemeGroupVersion.WithKind("Job"))
		err := c.Client.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.jobName()}, job)
		w.jobRead = client.IgnoreNotFound(err) == nil || apierrors.IsForbidden(err)
		w.jobIsGang = job.Annotations[workload.GangAnnotation] == "true"
		if isUnexpected(ctx, err) {
			klog.FromContext(ctx).Error(err, "Cannot read a Job's annotations", "workload", klog.KObj(w))
		}
	})
}

// findPods gives each Workload its pods.
func findPods(view *cluster.View, workloads []*candidate) {
	byName := make(map[types.NamespacedName]*candidate, len(workloads))
	byNamespace := map[string][]*candidate{}
	for _, w := range workloads {
		w.bound, w.unbound = nil, nil
		byName[types.NamespacedName{Namespace: w.Namespace, Name: w.Name}] = w
		byNamespace[w.Namespace] = append(byNamespace[w.Namespace], w)
	}
	ownerOf := func(pod *cluster.Pod) *candidate {
		if pod.KueueWorkload != "" {
			return byName[types.NamespacedName{Namespace: pod.Namespace, Name: pod.KueueWorkload}]
		}
		// With topology-aware scheduling off, Kueue does not name the Workload on its pods.
		if near := byNamespace[pod.Namespace]; len(near) > 0 && pod.Labels.Has(workload.PodSetLabel) {
			at := slices.IndexFunc(near, func(w *candidate) bool { return workload.PodsOf(w.Workload)(pod) })
			if at >= 0 {
				return near[at]
			}
		}
		return nil
	}
	for pod := range view.Pods() {
		if w := ownerOf(pod.Pod); w != nil {
			w.bound = append(w.bound, pod.Pod)
		}
	}
	for _, pod := range view.Unbound {
		if w := ownerOf(pod); w != nil {
			w.unbound = append(w.unbound, pod)
		}
	}
}

// withoutBoundPods returns the Workload with only those pods assigned that lack a node, or nil when none does.
func (w *candidate) withoutBoundPods() *kueue.Workload {
	placed := map[kueue.PodSetReference]int32{}
	for _, pod := range w.bound {
		if !pod.Terminating {
			placed[kueue.PodSetReference(pod.Labels.Get(workload.PodSetLabel))]++
		}
	}
	assignments := slices.Clone(w.Status.Admission.PodSetAssignments)
	missing := false
	for _, set := range w.Spec.PodSets {
		at := slices.IndexFunc(assignments, func(a kueue.PodSetAssignment) bool { return a.Name == set.Name })
		if at >= 0 {
			count := max(0, ptr.Deref(assignments[at].Count, set.Count)-placed[set.Name])
			assignments[at].Count = &count
			missing = missing || count > 0
		}
	}
	if !missing {
		return nil
	}
	rest := *w.Workload
	rest.Status.Admission = &kueue.Admission{
		ClusterQueue: w.Status.Admission.ClusterQueue, PodSetAssignments: assignments,
	}
	return &rest
}
