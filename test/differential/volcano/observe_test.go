//go:build integration

package volcano

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
)

// trial is a scenario, with what Volcano has made of it.
type trial struct {
	*scenario
	verdict  diag.Verdict
	evidence string
}

// wave is the trials that are played at once, in one namespace.
type wave struct {
	*controlPlane
	namespace string
	trials    []*trial
	// pods and groups are as settle last saw them.
	pods   []corev1.Pod
	groups []volcano.PodGroup
}

// prepare makes the nodes and queues, and lets Volcano schedule the other jobs.
func (w *wave) prepare(ctx context.Context) error {
	err := errors.Join(w.configure(ctx, w.trials[0].settings), w.AddNamespace(ctx, w.namespace, nil))
	for _, t := range w.trials {
		for _, node := range t.nodes {
			err = errors.Join(err, w.create(ctx, node))
		}
		for _, queue := range t.queues {
			err = errors.Join(err, w.create(ctx, queue))
		}
		err = errors.Join(err, w.create(ctx, t.hyperNodes...))
	}
	if err := errors.Join(err, w.awaitOpenQueues(ctx), w.probe(ctx)); err != nil {
		return err
	}
	for _, t := range w.trials {
		err = errors.Join(err, w.create(ctx, t.others...))
	}
	err = errors.Join(err, w.settle(ctx))
	for _, t := range w.trials {
		if t.closed != "" {
			closed := client.RawPatch(types.MergePatchType, []byte(`{"status":{"state":"Closed"}}`))
			queue := untyped(&volcano.Queue{ObjectMeta: metav1.ObjectMeta{Name: t.closed}})
			err = errors.Join(err, w.Client.Status().Patch(ctx, queue, closed), w.settle(ctx))
		}
	}
	return err
}

func (w *wave) awaitOpenQueues(ctx context.Context) error {
	return w.Until(ctx, "the queues are open", func() error {
		queues, err := list[volcano.Queue](ctx, w.controlPlane, "")
		if slices.ContainsFunc(queues, func(q volcano.Queue) bool { return q.Status.State != "Open" }) {
			return errors.New("one is not")
		}
		return err
	})
}

// observe submits the workloads. Those that do not start get another chance with the other jobs gone.
func (w *wave) observe(ctx context.Context) error {
	for _, t := range w.trials {
		err := w.create(ctx, t.input...)
		if t.verdict = diag.Never; apierrors.IsBadRequest(err) || apierrors.IsInvalid(err) {
			t.verdict, t.evidence = diag.Invalid, err.Error()
		} else if err != nil {
			return err
		}
	}
	if err := w.settle(ctx); err != nil {
		return err
	}
	w.noteStarted(diag.Runs, "At first")
	err := w.deleteAll(ctx, w.namespace, othersLabel, kinds.For[corev1.Pod](), kinds.For[volcano.PodGroup]())
	for _, t := range w.trials {
		err = errors.Join(err, w.Uncordon(ctx, t.nodes...))
	}
	err = errors.Join(err, w.settle(ctx))
	w.noteStarted(diag.Waits, "With the other jobs gone")
	return err
}

// noteStarted gives a verdict to the trials that have none, if enough of their pods are bound.
func (w *wave) noteStarted(verdict diag.Verdict, when string) {
	for _, t := range w.trials {
		if t.verdict != diag.Never {
			continue
		}
		pods, bound, phase := w.podsOf(t), int32(0), "missing"
		for _, pod := range pods {
			if pod.Spec.NodeName != "" {
				bound++
			}
		}
		for _, group := range w.groups {
			ofWorkload := group.Labels[scenarioLabel] == t.name && group.Labels[othersLabel] == ""
			if ofWorkload || len(pods) > 0 && pods[0].Annotations[cluster.VolcanoGroupAnnotation] == group.Name {
				phase = group.Status.Phase
			}
		}
		t.evidence += fmt.Sprintf("%s, its PodGroup is %s, and %d of %d pods are bound. ", when, phase, bound, len(pods))
		if bound >= t.needed {
			t.verdict = verdict
		}
	}
}

func (w *wave) podsOf(t *trial) []corev1.Pod {
	return slices.DeleteFunc(slices.Clone(w.pods), func(pod corev1.Pod) bool {
		return pod.Labels[scenarioLabel] != t.name || pod.Labels[othersLabel] != ""
	})
}

// settle returns once nothing has changed while a new job went all the way through Volcano.
func (w *wave) settle(ctx context.Context) error {
	var before string
	return w.Until(ctx, "Volcano has settled", func() error {
		if w.trials[0].settings.has("preempt") {
			// Only running pods are reclaimed, and their room is free only once they have ended.
			if err := w.SyncPods(ctx); err != nil {
				return err
			}
		}
		now, err := w.look(ctx)
		if err != nil || now == before {
			return err
		}
		before = now
		return errors.Join(w.probe(ctx), errors.New("pods or PodGroups have changed"))
	})
}

// look returns the state of all pods and groups, as text that can be compared.
func (w *wave) look(ctx context.Context) (string, error) {
	var pods corev1.PodList
	groups, err := list[volcano.PodGroup](ctx, w.controlPlane, w.namespace)
	if err := errors.Join(err, w.Client.List(ctx, &pods, client.InNamespace(w.namespace))); err != nil {
		return "", err
	}
	w.pods, w.groups = pods.Items, groups
	for _, t := range w.trials {
		if t.verdict == diag.Never && len(w.podsOf(t)) < int(t.made) {
			return "", fmt.Errorf("the pods of %s have not been made", t.name)
		}
	}
	var state strings.Builder
	fmt.Fprintln(&state, len(groups), len(w.pods))
	for _, pod := range w.pods {
		group := pod.Annotations[cluster.VolcanoGroupAnnotation]
		fmt.Fprintln(&state, pod.Name, pod.Spec.NodeName, group, pod.DeletionTimestamp != nil)
	}
	for _, group := range groups {
		fmt.Fprintln(&state, group.Name, group.Status.Phase)
	}
	return state.String(), nil
}

// probe submits a job and waits for its pod's node, which takes the controllers and two cycles of the scheduler.
func (p *controlPlane) probe(ctx context.Context) error {
	one := corev1.ResourceList{probeResource: resource.MustParse("1")}
	job := &volcano.Job{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: p.newName("probe")},
		Spec:       volcano.JobSpec{Queue: "probe", Tasks: []volcano.Task{{Name: "main", Replicas: 1}}},
	}
	job.Spec.Tasks[0].Template.Spec.Containers = []corev1.Container{
		{Name: "main", Image: "example.com/probe:1", Resources: corev1.ResourceRequirements{Limits: one}},
	}
	if err := p.Until(ctx, "Volcano takes a job", func() error { return p.create(ctx, job) }); err != nil {
		return err
	}
	return p.Until(ctx, "the probe has a node", func() error {
		var pod corev1.Pod
		err := p.Client.Get(ctx, client.ObjectKey{Namespace: job.Namespace, Name: job.Name + "-main-0"}, &pod)
		if err == nil && pod.Spec.NodeName == "" {
			return errors.New("it has none")
		}
		return err
	})
}

// clear removes all that the wave has made, and its probes.
func (w *wave) clear(ctx context.Context) error {
	err := w.Until(ctx, "the pods are gone", func() (err error) {
		for _, namespace := range []string{w.namespace, metav1.NamespaceDefault} {
			err = errors.Join(err, w.deleteAll(ctx, namespace, "", kinds.For[volcano.Job](), kinds.For[batchv1.Job](),
				kinds.For[appsv1.Deployment](), kinds.For[appsv1.ReplicaSet](), kinds.For[appsv1.StatefulSet](),
				kinds.For[corev1.Pod](), kinds.For[volcano.PodGroup]()))
		}
		pods, podsErr := list[corev1.Pod](ctx, w.controlPlane, "")
		groups, groupsErr := list[volcano.PodGroup](ctx, w.controlPlane, "")
		if len(pods)+len(groups) > 0 {
			err = errors.Join(err, errors.New("some are left"))
		}
		return errors.Join(err, podsErr, groupsErr)
	})
	return errors.Join(err, w.deleteAll(ctx, "", scenarioLabel,
		kinds.For[volcano.HyperNode](), kinds.For[volcano.Queue](), kinds.For[corev1.Node]()))
}
