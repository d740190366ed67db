//go:build integration

package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// phase is how far a submission has come.
type phase int

const (
	undecided phase = iota
	started
	// refused means that the API server rejects its pods, and overQuota that a ResourceQuota does.
	refused
	overQuota
	// queued means that Kueue does not admit it, and unscheduled that the scheduler finds no nodes.
	queued
	unscheduled
)

// state is a phase, with the components' own messages as evidence.
type state struct {
	phase    phase
	evidence string
}

// The names of the submissions: to the cluster as it is, to the emptied one, and to that with the affinity targets.
const submittedNow, submittedLater, submittedBeside = "now", "later", "beside"

// verdict submits the workload, and if that does not start, once more after all other workloads are removed.
func (s *fixture) verdict() (diag.Verdict, string, error) {
	objects := s.workload(submittedNow)
	now, err := s.submit(objects)
	switch {
	case err != nil:
		return 0, "", err
	case now.phase == started:
		return diag.Runs, now.evidence, nil
	case now.phase == refused:
		return diag.Invalid, now.evidence, nil
	}
	// What Kueue has admitted keeps its flavors and its count of pods, and a new submission may get others.
	if now.phase == unscheduled && (s.hasFlavorChoice() || mayShrink(objects[0])) {
		if kept, err := s.outlastOthers(objects); err != nil || kept.phase == started {
			return diag.Waits, now.evidence + "; the others gone: " + kept.evidence, err
		}
	}
	later, err := s.submitEmptied(submittedLater, isDaemon)
	// A pod that its affinity asks for may well stay while the others finish.
	if err == nil && later.phase > refused && slices.ContainsFunc(s.boundPods, s.isAffinityTarget) {
		later, err = s.submitBesideTargets()
	}
	verdict := diag.Never
	switch later.phase {
	case started:
		verdict = diag.Waits
	case refused:
		verdict = diag.Invalid
	default:
	}
	return verdict, now.evidence + "; emptied: " + later.evidence, err
}

func mayShrink(job client.Object) bool {
	return job.GetAnnotations()[workload.MinParallelismAnnotation] != ""
}

func (s *fixture) hasFlavorChoice() bool {
	return slices.ContainsFunc(s.queues, func(object client.Object) bool {
		queue, ok := object.(*kueue.ClusterQueue)
		return ok && slices.ContainsFunc(queue.Spec.ResourceGroups, func(group kueue.ResourceGroup) bool {
			return len(group.Flavors) > 1
		})
	})
}

// outlastOthers leaves a submission in place while the other workloads go and the nodes come back.
func (s *fixture) outlastOthers(objects []client.Object) (state, error) {
	var err error
	for _, job := range s.earlier {
		err = errors.Join(err, s.Client.Delete(s.ctx, job, client.PropagationPolicy(metav1.DeletePropagationBackground)))
	}
	isOwner := func(owner metav1.OwnerReference) bool { return owner.UID == objects[0].GetUID() }
	goes := func(object metav1.Object) bool {
		isOwn := object.GetLabels()[submissionLabel] == s.name+"-"+submittedNow ||
			slices.ContainsFunc(object.GetOwnerReferences(), isOwner)
		return !isOwn && !s.isDaemonOrTarget(object)
	}
	if err := errors.Join(err, s.removeMatching(goes), s.releaseDevices(), s.recoverNodes()); err != nil {
		return state{}, err
	}
	// The scheduler backs off for longer with each try.
	return s.await(objects, 2*s.settleTime)
}

func (s *fixture) submitEmptied(name string, stays func(metav1.Object) bool) (state, error) {
	if err := s.empty(stays); err != nil {
		return state{}, err
	}
	return s.submit(s.workload(name))
}

// submitBesideTargets leaves all affinity targets in place. Where those use up a ResourceQuota, it leaves each alone.
func (s *fixture) submitBesideTargets() (state, error) {
	all, err := s.submitEmptied(submittedBeside, s.isDaemonOrTarget)
	for _, target := range s.boundPods {
		if err != nil || all.phase != overQuota || !s.isAffinityTarget(target) {
			continue
		}
		stays := func(pod metav1.Object) bool { return isDaemon(pod) || pod.GetName() == target.Name }
		if one, err := s.submitEmptied(submittedBeside, stays); err != nil || one.phase == started {
			return one, err
		}
	}
	return all, err
}

func (s *fixture) isDaemonOrTarget(pod metav1.Object) bool {
	isPod := func(bound *corev1.Pod) bool { return bound.Name == pod.GetName() && s.isAffinityTarget(bound) }
	return isDaemon(pod) || slices.ContainsFunc(s.boundPods, isPod)
}

func (s *fixture) isAffinityTarget(pod *corev1.Pod) bool {
	affinity := templateOf(s.workload("")[0]).Spec.Affinity
	if isDaemon(pod) || affinity == nil || affinity.PodAffinity == nil {
		return false
	}
	term := affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution[0]
	return pod.Labels["app"] == term.LabelSelector.MatchLabels["app"]
}

// submit goes on after a quota's refusal, as kubectl does, since a later pod of a group may be invalid.
func (s *fixture) submit(objects []client.Object) (state, error) {
	var held state
	for _, object := range objects {
		if err := s.create(object); err != nil {
			if held, err = refusal(err); held.phase != overQuota {
				return held, err
			}
		}
	}
	if held.phase == overQuota {
		return held, nil
	}
	return s.await(objects, s.settleTime)
}

// refusal tells a rejection by the API server from a failed request.
func refusal(err error) (state, error) {
	switch {
	case strings.Contains(err.Error(), "exceeded quota"):
		return state{overQuota, err.Error()}, nil
	case apierrors.IsForbidden(err) || apierrors.IsInvalid(err):
		return state{refused, err.Error()}, nil
	}
	return state{}, err
}

// await returns when a submission has started, or has been refused for a while.
func (s *fixture) await(objects []client.Object, settleTime time.Duration) (last state, err error) {
	err = s.settle(objects[0].GetName()+" is decided", func() (string, time.Duration) {
		last = s.observe(objects)
		switch {
		case last.phase == undecided:
			return "", 0
		case last.phase == started:
			return last.evidence, 0
		case last.phase == queued:
			// Kueue words its refusal anew as it goes through the flavors.
			return "queued", settleTime
		case settleTime > 0 && last.phase == unscheduled && s.mayBeRetried(objects):
			// The scheduler backs off for a second before it looks at a pod again.
			return last.evidence, settleTime + 2*time.Second
		}
		return last.evidence, settleTime
	})
	if err != nil {
		err = fmt.Errorf("%w: %s", err, last.evidence)
	}
	return last, err
}

// settle returns once look has given the same answer for as long as it asks. An empty answer never counts.
func (s *fixture) settle(what string, look func() (string, time.Duration)) error {
	var last string
	var since time.Time
	return s.until(what, func() bool {
		answer, wait := look()
		if answer != last {
			last, since = answer, time.Now()
		}
		return answer != "" && time.Since(since) >= wait
	})
}

// mayBeRetried reports whether a change since the scheduler's refusal can have made room:
// a claim was made, a sibling was bound, or a pod was preempted or evicted.
func (s *fixture) mayBeRetried(objects []client.Object) bool {
	boundOrPreempting := func(pod corev1.Pod) bool {
		return pod.Spec.NodeName != "" || ptr.Deref(pod.Spec.Priority, 0) > 0
	}
	evicted := func(w kueue.Workload) bool { return w.Status.SchedulingStats != nil }
	return len(s.storage) > 0 || slices.ContainsFunc(s.podsOf(objects), boundOrPreempting) ||
		slices.ContainsFunc(s.workloads(), evicted)
}

func (s *fixture) pods() []corev1.Pod {
	var list corev1.PodList
	must(s.cache.List(s.ctx, &list, client.MatchingFields{scenarioLabel: s.name}, client.UnsafeDisableDeepCopy))
	return list.Items
}

func (s *fixture) workloads() []kueue.Workload {
	var list kueue.WorkloadList
	must(s.cache.List(s.ctx, &list, client.InNamespace(s.name), client.UnsafeDisableDeepCopy))
	return list.Items
}

// must is for reads of a cache that has synced, which cannot fail.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func templateOf(object client.Object) *corev1.PodTemplateSpec {
	switch object := object.(type) {
	case *batchv1.Job:
		return &object.Spec.Template
	case *appsv1.Deployment:
		return &object.Spec.Template
	}
	pod := object.(*corev1.Pod)
	return &corev1.PodTemplateSpec{ObjectMeta: pod.ObjectMeta, Spec: pod.Spec}
}

func (s *fixture) podsOf(objects []client.Object) []corev1.Pod {
	submission := templateOf(objects[0]).Labels[submissionLabel]
	return slices.DeleteFunc(s.pods(), func(pod corev1.Pod) bool {
		return pod.Labels[submissionLabel] != submission || pod.DeletionTimestamp != nil
	})
}

// observe reads from the caches how far a submission has come.
func (s *fixture) observe(objects []client.Object) state {
	needed, prefix := 1, ""
	// Kueue's webhook has put the label on an object that goes to the default queue.
	if objects[0].GetLabels()[workload.QueueLabel] != "" {
		workloads := s.workloads()
		at := slices.IndexFunc(workloads, func(w kueue.Workload) bool {
			return slices.ContainsFunc(w.OwnerReferences, func(owner metav1.OwnerReference) bool {
				return owner.UID == objects[0].GetUID()
			})
		})
		if at < 0 {
			return state{evidence: "no Workload"}
		}
		w := &workloads[at]
		if !admission.HasReservation(w) {
			return s.observeQueue(w, workloads, objects[0])
		}
		if admission.IsEvicted(w) {
			return state{evidence: "being evicted"}
		}
		needed = 0
		prefix = fmt.Sprint("admitted on ", admission.Flavors(w), ", ")
		for _, set := range w.Status.Admission.PodSetAssignments {
			needed += int(*set.Count)
		}
		// An earlier job is awaited whole, so that none of its pods takes a node after the prediction.
		if isWorkQueue(objects[0]) && s.predicted {
			needed = 1
		}
	}

	pods := s.podsOf(objects)
	bound, why := 0, ""
	for _, pod := range pods {
		if pod.Spec.NodeName != "" {
			bound++
		} else if reason := unschedulable(&pod); reason == "" {
			why = "undecided"
		} else if why != "undecided" {
			why = max(why, reason)
		}
	}
	evidence := fmt.Sprintf("%s%d of %d bound", prefix, bound, needed)
	switch {
	case bound >= needed:
		return state{started, evidence}
	case why == "undecided":
		return s.observeClaims(pods, evidence)
	case len(pods) < needed:
		return s.observeCreation(objects[0], evidence)
	}
	return state{unscheduled, evidence + ": " + why}
}

// isWorkQueue reports whether an object is a Job that has started once any of its pods has.
func isWorkQueue(object client.Object) bool {
	job, ok := object.(*batchv1.Job)
	return ok && job.Annotations[workload.GangAnnotation] == "" &&
		job.Spec.Template.Annotations[kueue.PodSetRequiredTopologyAnnotation] == ""
}

// unschedulable returns the scheduler's reasons, without its counts of nodes, which other scenarios change.
func unschedulable(pod *corev1.Pod) string {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Reason == corev1.PodReasonUnschedulable &&
			pod.Status.NominatedNodeName == "" {
			reasons, _, _ := strings.Cut(condition.Message, ". ")
			return strings.Map(func(r rune) rune {
				if r >= '0' && r <= '9' {
					return -1
				}
				return r
			}, reasons)
		}
	}
	return ""
}

// observeCreation asks the API server itself whether it would take one more of a controller's pods.
func (s *fixture) observeCreation(object client.Object, evidence string) state {
	if _, bare := object.(*corev1.Pod); bare || !s.limited {
		return state{evidence: evidence}
	}
	template := templateOf(object).DeepCopy()
	if job, ok := object.(*batchv1.Job); ok && job.Labels[workload.QueueLabel] != "" {
		template = s.queuedTemplate(job.DeepCopy())
	}
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: s.name, Name: "trial"}, Spec: template.Spec}
	pod.Labels = map[string]string{submissionLabel: template.Labels[submissionLabel]}
	if err := s.create(pod, client.DryRunAll); err != nil {
		if rejected, failure := refusal(err); failure == nil {
			return rejected
		}
	}
	return state{evidence: evidence}
}

// queuedTemplate has the selector that Kueue has added to a Job, or else that of the first flavor.
func (s *fixture) queuedTemplate(job *batchv1.Job) *corev1.PodTemplateSpec {
	template := &job.Spec.Template
	if s.cached(job) && !ptr.Deref(job.Spec.Suspend, false) {
		return template
	}
	if at := slices.IndexFunc(s.queues, isA[*kueue.ResourceFlavor]); at >= 0 {
		flavor := s.queues[at].(*kueue.ResourceFlavor)
		template.Spec.NodeSelector = labels.Merge(flavor.Spec.NodeLabels, template.Spec.NodeSelector)
	}
	return template
}

func isEvictedOverAndOver(w kueue.Workload) bool {
	often := func(evictions kueue.WorkloadSchedulingStatsEviction) bool { return evictions.Count >= 4 }
	return w.Status.SchedulingStats != nil && slices.ContainsFunc(w.Status.SchedulingStats.Evictions, often)
}

// observeQueue looks at a Workload that has no quota.
func (s *fixture) observeQueue(w *kueue.Workload, all []kueue.Workload, object client.Object) state {
	leaving := func(other kueue.Workload) bool {
		return admission.HasReservation(&other) && admission.IsEvicted(&other)
	}
	condition := meta.FindStatusCondition(w.Status.Conditions, kueue.WorkloadQuotaReserved)
	switch {
	case s.predicted && slices.ContainsFunc(all, isEvictedOverAndOver):
		return state{queued, "Kueue evicts others for it, and admits them again"}
	case slices.ContainsFunc(all, leaving):
		return state{evidence: "others are being evicted"}
	case condition == nil:
	case strings.Contains(condition.Message, "Pending the preemption"):
		return state{evidence: condition.Message}
	default:
		// Kueue checks the LimitRange too, and holds back pods that the API server would refuse.
		if creation := s.observeCreation(object, ""); creation.phase == refused {
			return creation
		}
		return state{queued, condition.Message}
	}

	// Kueue says nothing of a Workload with DRA claims whose LocalQueue is missing or stopped.
	local := &kueue.LocalQueue{ObjectMeta: metav1.ObjectMeta{Namespace: s.name, Name: string(w.Spec.QueueName)}}
	closed := !s.cached(local) || meta.IsStatusConditionFalse(local.Status.Conditions, kueue.LocalQueueActive)
	if s.devices != nil && closed {
		return state{queued, "its LocalQueue is missing or stopped"}
	}

	// A Workload gets no condition at all behind the head of a StrictFIFO queue, or when one just like it was refused.
	refusedAhead := func(other kueue.Workload) bool {
		return other.Spec.QueueName == w.Spec.QueueName && *other.Spec.Priority >= *w.Spec.Priority &&
			meta.IsStatusConditionFalse(other.Status.Conditions, kueue.WorkloadQuotaReserved)
	}
	for _, object := range s.queues {
		queue, ok := object.(*kueue.ClusterQueue)
		if !ok || queue.Name != string(w.Spec.QueueName) && w.Spec.QueueName != "default" {
			continue
		}
		if s.cached(queue) && queue.Status.PendingWorkloads > 1 && slices.ContainsFunc(all, refusedAhead) {
			return state{queued, "behind a Workload that was refused"}
		}
	}
	return state{evidence: "not considered yet"}
}
