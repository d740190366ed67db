//go:build integration

package scenario

import (
	"context"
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
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// fixture runs one scenario on the real control plane.
type fixture struct {
	*controlPlane
	*scenario
	ctx context.Context
	// settleTime is how long a refusal must stand before it counts. The components say when they have refused,
	// but not whether they are about to try again.
	settleTime time.Duration
	// limited is set once the API server may refuse the pods of a workload that it accepts.
	limited bool
	// predicted is set once willrun has answered.
	predicted bool
	// stopDriver ends the provisioning of volumes, and returns those that were made.
	stopDriver func() []client.Object
}

// until polls the watch caches, which costs the API server nothing.
func (s *fixture) until(what string, done func() bool) error {
	for deadline := time.Now().Add(waitTimeout); !done(); time.Sleep(40 * time.Millisecond) {
		if time.Now().After(deadline) {
			return fmt.Errorf("gave up waiting until %s", what)
		}
	}
	return nil
}

// create tries again while Kueue's webhook has yet to see the namespace.
func (s *fixture) create(object client.Object, options ...client.CreateOption) (err error) {
	timeout := s.until("Kueue's webhook answers", func() bool {
		err = s.Client.Create(s.ctx, object, options...)
		return err == nil ||
			!strings.Contains(err.Error(), "failed to get namespace") && !strings.Contains(err.Error(), "failed calling webhook")
	})
	return errors.Join(err, timeout)
}

func createAll[T client.Object](s *fixture, objects []T) error {
	for _, object := range objects {
		if err := s.create(object); err != nil {
			return fmt.Errorf("creating %s: %w", object.GetName(), err)
		}
	}
	return nil
}

// build makes the cluster, and returns once every component has taken it in.
func (s *fixture) build() error {
	if err := s.AddNamespace(s.ctx, s.name, map[string]string{scenarioLabel: s.name}); err != nil {
		return err
	}
	// Bound pods come before the queues, as a LocalQueue called default would take them in.
	err := errors.Join(
		createAll(s, s.nodes),
		s.buildStorage(),
		createAll(s, s.boundPods),
		s.buildDevices(),
		createAll(s, s.queues),
		s.syncScheduler(),
		s.awaitQueues(true),
	)
	if err != nil {
		return err
	}
	if err := s.submitEarlier(); err != nil {
		return err
	}
	if s.stopped != nil {
		if err := errors.Join(s.setStopPolicy(kueue.Hold), s.awaitQueues(false)); err != nil {
			return err
		}
	}
	if err := s.createPolicies(); err != nil {
		return err
	}
	// A pod-level request is checked only once the containers have their defaults, which a template lacks.
	s.limited = len(s.limits)+len(s.policies) > 0 || templateOf(s.workload("")[0]).Spec.Resources != nil
	return errors.Join(createAll(s, s.limits), s.awaitLimitRange(), s.awaitResourceQuota())
}

// syncScheduler returns once the scheduler has seen every change to nodes and pods so far: it has then bound a
// later pod to a node that was labelled later.
func (s *fixture) syncScheduler() error {
	mark := fmt.Sprint(s.name, "-", time.Now().UnixNano())
	label := mergePatch(`{"metadata":{"labels":{"mark":%q}}}`, mark)
	if err := s.Client.Patch(s.ctx, s.nodes[0].DeepCopy(), label); err != nil {
		return err
	}
	probe := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: mark},
		Spec: corev1.PodSpec{
			Containers:                   []corev1.Container{{Name: "probe", Image: "probe"}},
			NodeSelector:                 map[string]string{"mark": mark},
			Tolerations:                  []corev1.Toleration{{Operator: corev1.TolerationOpExists}},
			AutomountServiceAccountToken: ptr.To(false),
		},
	}
	if err := s.create(probe); err != nil {
		return err
	}
	err := s.until("the scheduler has seen the nodes", func() bool { return s.cached(probe) && probe.Spec.NodeName != "" })
	return errors.Join(err, s.Client.Delete(s.ctx, probe, client.GracePeriodSeconds(0)))
}

func mergePatch(format string, args ...any) client.Patch {
	return client.RawPatch(types.MergePatchType, fmt.Appendf(nil, format, args...))
}

// cached fills an object from the watch cache, and reports whether it is there.
func (s *fixture) cached(object client.Object) bool {
	return s.cache.Get(s.ctx, client.ObjectKeyFromObject(object), object) == nil
}

func (s *fixture) setStopPolicy(policy kueue.StopPolicy) error {
	return s.Client.Patch(s.ctx, s.stopped, mergePatch(`{"spec":{"stopPolicy":%q}}`, policy))
}

// awaitQueues waits until all queues are active, or until the stopped one is not.
func (s *fixture) awaitQueues(active bool) error {
	return s.until("Kueue has seen the queues", func() bool {
		return !slices.ContainsFunc(s.queues, func(object client.Object) bool {
			if !active && object != s.stopped {
				return false
			}
			switch queue := object.(type) {
			case *kueue.ClusterQueue:
				return !s.cached(queue) || meta.IsStatusConditionTrue(queue.Status.Conditions, kueue.ClusterQueueActive) != active
			case *kueue.LocalQueue:
				return !s.cached(queue) || meta.IsStatusConditionTrue(queue.Status.Conditions, kueue.LocalQueueActive) != active
			}
			return false
		})
	})
}

// awaitLimitRange waits until the API server's own cache has it.
// A bare pod then gets defaults, unless a quota refuses it.
func (s *fixture) awaitLimitRange() error {
	if len(s.limits) == 0 || !isA[*corev1.LimitRange](s.limits[0]) {
		return nil
	}
	return s.until("the LimitRange applies", func() bool {
		pod := &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: s.name, Name: "trial"},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "trial"}}},
		}
		err := s.create(pod, client.DryRunAll)
		return pod.Annotations["kubernetes.io/limit-ranger"] != "" || err != nil && strings.Contains(err.Error(), "quota")
	})
}

func isA[T client.Object](object client.Object) bool {
	_, ok := object.(T)
	return ok
}

func (s *fixture) awaitResourceQuota() error {
	for _, object := range s.limits {
		if quota, ok := object.(*corev1.ResourceQuota); ok {
			return s.until("the ResourceQuota has counted the pods", func() bool {
				pods := slices.DeleteFunc(s.pods(), func(pod corev1.Pod) bool {
					return pod.Namespace != s.name || !inScope(quota, &pod)
				})
				return s.cached(quota) && len(quota.Status.Used) > 0 && quota.Status.Used.Pods().Value() == int64(len(pods))
			})
		}
	}
	return nil
}

// submitEarlier hands Kueue the earlier jobs one by one. It takes back those that are admitted and find no nodes,
// since their pods would race with the workload's.
func (s *fixture) submitEarlier() error {
	for _, job := range s.earlier {
		if err := s.create(job); err != nil {
			return err
		}
		if _, err := s.await([]client.Object{job}, 0); err != nil {
			return err
		}
	}
	for settleTime := s.settleTime; len(s.earlier) > 0; {
		var stuck []*batchv1.Job
		err := s.settle("the earlier jobs are at rest", func() (states string, wait time.Duration) {
			states, stuck, wait = s.observeEarlier(settleTime)
			return states, wait
		})
		if err != nil || len(stuck) == 0 {
			return err
		}
		s.earlier = slices.DeleteFunc(s.earlier, func(job *batchv1.Job) bool { return slices.Contains(stuck, job) })
		for _, job := range stuck {
			if err := s.withdraw(job); err != nil {
				return err
			}
		}
		// Kueue batches its requeues for a second.
		settleTime = s.settleTime + time.Second
	}
	return nil
}

// observeEarlier returns the earlier jobs' phases as text, or "" while one is undecided, the jobs that find no nodes,
// and how long this must last to count.
func (s *fixture) observeEarlier(settleTime time.Duration) (states string, stuck []*batchv1.Job, wait time.Duration) {
	for _, job := range s.earlier {
		phase := s.observe([]client.Object{job}).phase
		if phase == undecided {
			return "", nil, 0
		}
		if phase == unscheduled {
			stuck = append(stuck, job)
		}
		if phase != started {
			wait = settleTime
		}
		states += fmt.Sprint(phase)
	}
	return states, stuck, wait
}

// withdraw removes an earlier job with its pods and its Workload.
func (s *fixture) withdraw(job *batchv1.Job) error {
	if err := s.Client.Delete(s.ctx, job, client.PropagationPolicy(metav1.DeletePropagationBackground)); err != nil {
		return err
	}
	return s.removeMatching(func(object metav1.Object) bool { return metav1.IsControlledBy(object, job) })
}

// removeMatching removes pods and Workloads until none has come back for a moment. Nothing here collects garbage.
func (s *fixture) removeMatching(selected func(metav1.Object) bool) error {
	var failed error
	tried := map[types.UID]string{}
	err := s.settle("the pods and Workloads are gone", func() (string, time.Duration) {
		var left []client.Object
		for _, pod := range s.pods() {
			left = append(left, pod.DeepCopy())
		}
		for _, w := range s.workloads() {
			left = append(left, w.DeepCopy())
		}
		left = slices.DeleteFunc(left, func(object client.Object) bool { return !selected(object) })
		if len(left) == 0 {
			return "gone", s.settleTime / 2
		}
		for _, object := range left {
			switch {
			case tried[object.GetUID()] == object.GetResourceVersion():
			case len(object.GetFinalizers()) > 0:
				failed = s.Remove(s.ctx, object.DeepCopyObject().(client.Object))
			default:
				failed = client.IgnoreNotFound(s.Client.Delete(s.ctx, object, client.GracePeriodSeconds(0)))
			}
			tried[object.GetUID()] = object.GetResourceVersion()
		}
		return "", 0
	})
	if err != nil {
		return errors.Join(err, failed)
	}
	return nil
}

// removeAll deletes the scenario's objects of some kinds. Kueue takes its own finalizers off.
func (s *fixture) removeAll(kinds ...client.Object) (err error) {
	for _, kind := range kinds {
		options := []client.DeleteAllOfOption{
			client.MatchingLabels{scenarioLabel: s.name},
			client.PropagationPolicy(metav1.DeletePropagationBackground),
		}
		if namespaced, _ := s.Client.IsObjectNamespaced(kind); namespaced {
			options = append(options, client.InNamespace(s.name))
		}
		err = errors.Join(err, s.Client.DeleteAllOf(s.ctx, kind, options...))
	}
	return err
}

// clear removes every job and pod but those that are to stay.
func (s *fixture) clear(stays func(metav1.Object) bool) error {
	owners := []client.Object{&batchv1.Job{}}
	if isA[*appsv1.Deployment](s.workload("")[0]) {
		owners = []client.Object{&appsv1.Deployment{}, &appsv1.ReplicaSet{}}
	}
	return errors.Join(s.removeAll(owners...), s.removeMatching(func(object metav1.Object) bool { return !stays(object) }))
}

// empty brings about the best case: all pods go but those that stay, nodes come back, and held queues resume.
func (s *fixture) empty(stays func(metav1.Object) bool) error {
	err := errors.Join(s.clear(stays), s.releaseDevices(), s.restore(stays), s.recountHostPorts(), s.recoverNodes())
	if s.stopped != nil {
		err = errors.Join(err, s.setStopPolicy(kueue.None))
	}
	idle := s.until("the queues are idle", func() bool {
		return !slices.ContainsFunc(s.queues, func(object client.Object) bool {
			queue, ok := object.(*kueue.ClusterQueue)
			return ok && s.cached(queue) && queue.Status.ReservingWorkloads+queue.Status.PendingWorkloads > 0
		})
	})
	return errors.Join(err, idle, s.awaitQueues(true), s.syncScheduler(), s.awaitResourceQuota())
}

// restore brings back the bound pods that are to stay, and were preempted or removed in an earlier round.
// They were there before the limits, which are therefore lifted meanwhile.
func (s *fixture) restore(stays func(metav1.Object) bool) (err error) {
	gone := slices.DeleteFunc(slices.Clone(s.boundPods), func(pod *corev1.Pod) bool {
		return !stays(pod) || s.cached(pod.DeepCopy())
	})
	if len(gone) == 0 {
		return nil
	}
	for _, limit := range s.limits {
		err = errors.Join(err, s.Client.Delete(s.ctx, limit))
		limit.SetResourceVersion("")
		limit.SetUID("")
	}
	for _, pod := range gone {
		pod.ResourceVersion, pod.UID = "", ""
		var refusal error
		timeout := s.until("the limits are lifted", func() bool {
			refusal = s.create(pod)
			return !apierrors.IsForbidden(refusal)
		})
		err = errors.Join(err, refusal, timeout)
	}
	return errors.Join(err, createAll(s, s.limits), s.awaitLimitRange())
}

// recountHostPorts has the scheduler read the remaining pods again. It keeps a node's ports as a set, so it forgets one
// that two pods hold when either goes. No kubelet is here to refuse the second.
func (s *fixture) recountHostPorts() (err error) {
	mark := mergePatch(`{"metadata":{"annotations":{"mark":"%d"}}}`, time.Now().UnixNano())
	for _, pod := range s.pods() {
		if len(pod.Spec.Containers[0].Ports) > 0 {
			err = errors.Join(err, client.IgnoreNotFound(s.Client.Patch(s.ctx, pod.DeepCopy(), mark)))
		}
	}
	return err
}

// recoverNodes uncordons the nodes, and makes them ready.
func (s *fixture) recoverNodes() (err error) {
	for _, node := range s.nodes {
		if ready := &node.Status.Conditions[0]; ready.Status != corev1.ConditionTrue {
			patch := client.MergeFrom(node.DeepCopy())
			ready.Status = corev1.ConditionTrue
			err = errors.Join(err, s.Client.Status().Patch(s.ctx, node, patch))
		}
		before := node.DeepCopy()
		node.Spec.Unschedulable = false
		node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, func(taint corev1.Taint) bool {
			return taint.Key == corev1.TaintNodeUnschedulable || taint.Key == corev1.TaintNodeNotReady
		})
		if len(node.Spec.Taints) < len(before.Spec.Taints) {
			err = errors.Join(err, s.Client.Patch(s.ctx, node, client.MergeFrom(before)))
		}
	}
	return err
}

func isDaemon(object metav1.Object) bool {
	owner := metav1.GetControllerOf(object)
	return owner != nil && owner.Kind == "DaemonSet"
}

// cleanup removes the scenario, so that the later ones are no slower. Its empty namespace stays.
func (s *fixture) cleanup() error {
	s.settleTime = 0
	err := s.clear(func(metav1.Object) bool { return false })
	for _, object := range slices.Backward(slices.Concat(s.queues, s.limits, s.policies)) {
		err = errors.Join(err, client.IgnoreNotFound(s.Client.Delete(s.ctx, object)))
	}
	return errors.Join(err, s.removeStorage(), s.cleanupDevices(), s.removeAll(&corev1.Node{}))
}
