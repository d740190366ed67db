//go:build integration

package kai

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

var bound = client.MatchingFieldsSelector{Selector: fields.OneTermNotEqualSelector("spec.nodeName", "")}

// objects are those that exist before the workload does.
func (s *scenario) objects() (objects []metav1.Object) {
	for _, node := range s.nodes {
		objects = append(objects, node)
	}
	for _, queue := range s.queues {
		objects = append(objects, queue)
	}
	for _, group := range s.groups {
		objects = append(objects, group)
	}
	for _, pod := range s.running {
		objects = append(objects, pod)
	}
	return objects
}

func (l *lane) create(ctx context.Context, manifest string) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(manifest), object); err != nil {
		return nil, err
	}
	return object, l.Client.Create(ctx, object)
}

// observe submits the workload. If it does not start, it ends all other pods and brings the nodes back.
func (l *lane) observe(ctx context.Context, s *scenario) (_ diag.Verdict, evidence string, err error) {
	for _, object := range s.objects() {
		if _, err := l.create(ctx, asJSON(object)); err != nil {
			return 0, "", err
		}
	}
	if l.probes == 0 {
		// The programs may still be starting.
		if err := l.awaitCycle(ctx, s); err != nil {
			return 0, "", err
		}
	}
	if err := l.submit(ctx, s); apierrors.IsForbidden(err) && strings.Contains(err.Error(), "denied the request") {
		return diag.Invalid, err.Error(), nil
	} else if err != nil {
		return 0, "", err
	}
	if refusal, err := l.awaitGrouper(ctx, s); refusal != "" || err != nil {
		return diag.Never, "The pod-grouper says: " + refusal, err
	}
	if started, evidence, err := l.settle(ctx, s); started || err != nil {
		return diag.Runs, evidence, err
	}
	waiting, err := l.conditions(ctx, s)
	err = errors.Join(err, l.Client.DeleteAllOf(ctx, &corev1.Pod{}, client.InNamespace(l.name), bound,
		client.GracePeriodSeconds(0)))
	err = errors.Join(err, l.Uncordon(ctx, s.nodes...))
	s.running = nil
	started, evidence, settleErr := l.settle(ctx, s)
	if started {
		return diag.Waits, "It started once the other pods had gone. Before that: " + waiting, errors.Join(err, settleErr)
	}
	return diag.Never, "With no other pods: " + evidence, errors.Join(err, settleErr)
}

// submit creates the workload and its pods. A pod's direct owner is the workload, as only the top one counts.
func (l *lane) submit(ctx context.Context, s *scenario) error {
	owner, err := l.create(ctx, s.manifest())
	if err != nil || s.spec == "" {
		return err
	}
	for _, pod := range s.pods {
		pod = pod.DeepCopy()
		pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, owner.GroupVersionKind())}
		if err := l.Client.Create(ctx, pod); err != nil {
			return err
		}
	}
	return nil
}

// awaitGrouper returns once each pod has its PodGroup, or with what the pod-grouper says against that.
func (l *lane) awaitGrouper(ctx context.Context, s *scenario) (refusal string, err error) {
	err = l.Until(ctx, "the pods are grouped", func() error {
		pods, err := l.list(ctx, "v1", "Pod", client.HasLabels{admittedLabel})
		at := slices.IndexFunc(pods, func(pod unstructured.Unstructured) bool {
			return pod.GetAnnotations()[cluster.KAIGroupAnnotation] == ""
		})
		if at < 0 || err != nil {
			return err
		}
		var events corev1.EventList
		err = l.Client.List(ctx, &events, client.InNamespace(l.name),
			client.MatchingFields{"involvedObject.name": pods[at].GetName(), "reason": "PodGrouperWarning"})
		for _, event := range events.Items {
			// It tries again where two pods raced to make the group.
			if !strings.Contains(event.Message, "already exists") && !strings.Contains(event.Message, "not found") {
				refusal = event.Message
				return nil
			}
		}
		return errors.Join(err, errors.New(s.metadata.Name+" has a pod without a group"))
	})
	return refusal, err
}

func (l *lane) list(
	ctx context.Context, apiVersion, kind string, options ...client.ListOption,
) ([]unstructured.Unstructured, error) {
	list := &unstructured.UnstructuredList{}
	list.SetAPIVersion(apiVersion)
	list.SetKind(kind + "List")
	err := l.Client.List(ctx, list, append(options, client.InNamespace(l.name))...)
	return list.Items, err
}

// settle waits until the scheduler has asked to bind a pod, or has had two cycles in which it evicted nothing.
func (l *lane) settle(ctx context.Context, s *scenario) (started bool, evidence string, err error) {
	for running, quiet := -1, 0; quiet < 2; quiet++ {
		if err := l.awaitCycle(ctx, s); err != nil {
			return false, "", err
		}
		var pods corev1.PodList
		err := l.Client.List(ctx, &pods, client.InNamespace(l.name), bound)
		requests, listErr := l.list(ctx, "scheduling.run.ai/v1alpha2", "BindRequest")
		requests = slices.DeleteFunc(requests, func(r unstructured.Unstructured) bool {
			return !strings.HasPrefix(r.GetName(), s.metadata.Name)
		})
		if err := errors.Join(err, listErr); len(requests) > 0 || err != nil {
			return true, fmt.Sprintf("KAI asked to bind %d of its %d pods, and %d of the %d others were left.",
				len(requests), len(s.pods), len(pods.Items), len(s.running)), err
		}
		if len(s.running) == 0 {
			break
		}
		if running >= 0 && len(pods.Items) != running {
			quiet = -1
		}
		running = len(pods.Items)
	}
	evidence, err = l.conditions(ctx, s)
	return false, evidence, err
}

// conditions returns what the scheduler has written on the workload's PodGroups.
func (l *lane) conditions(ctx context.Context, s *scenario) (string, error) {
	groups, err := l.list(ctx, "scheduling.run.ai/v2alpha2", "PodGroup")
	for _, group := range groups {
		if text := conditionOf(&group); strings.Contains(group.GetName(), s.metadata.Name) && text != "" {
			return text, err
		}
	}
	return "the scheduler says nothing.", err
}

func conditionOf(group *unstructured.Unstructured) (message string) {
	conditions, _, _ := unstructured.NestedSlice(group.Object, "status", "schedulingConditions")
	for _, condition := range conditions {
		if condition, ok := condition.(map[string]any); ok {
			message, _, _ = unstructured.NestedString(condition, "message")
		}
	}
	return strings.Join(strings.Fields(message), " ")
}

// awaitCycle returns once the scheduler has had a whole cycle with all the pods and PodGroups that there are now.
// It tells by a probe in a queue that does not exist, on which the scheduler reports at the end of a cycle.
func (l *lane) awaitCycle(ctx context.Context, s *scenario) error {
	l.probes++
	group := s.podGroup(fmt.Sprint("probe-", l.probes), "none", 1)
	pod := &corev1.Pod{ObjectMeta: group.ObjectMeta, Spec: podSpec(0, 0, 0)}
	pod.Annotations, pod.Labels = maps.Clone(group.Annotations), maps.Clone(group.Labels)
	pod.Annotations[cluster.KAIGroupAnnotation] = group.Name
	probe, err := l.create(ctx, asJSON(group))
	if err = errors.Join(err, l.Client.Create(ctx, pod)); err != nil {
		return err
	}
	err = l.Until(ctx, "the scheduler has seen "+group.Name, func() error {
		if err := l.Client.Get(ctx, client.ObjectKeyFromObject(probe), probe); err != nil || conditionOf(probe) != "" {
			return err
		}
		return errors.New("it has no condition")
	})
	return errors.Join(err, l.Client.Delete(ctx, pod))
}

// clear removes the scenario. No garbage collector runs.
func (l *lane) clear(ctx context.Context, s *scenario) (err error) {
	ofLane, inNamespace := client.MatchingLabels{laneLabel: l.name}, client.InNamespace(l.name)
	for _, kind := range []struct {
		apiVersion, name string
		which            client.DeleteAllOfOption
	}{
		{"v1", "Pod", inNamespace}, {s.APIVersion, s.Kind, inNamespace},
		{"scheduling.run.ai/v2alpha2", "PodGroup", inNamespace}, {"scheduling.run.ai/v2", "Queue", ofLane},
		{"v1", "Node", ofLane}, {"scheduling.run.ai/v1alpha2", "BindRequest", inNamespace}, {"v1", "Event", inNamespace},
	} {
		err = errors.Join(err, l.DeleteAll(ctx, schema.FromAPIVersionAndKind(kind.apiVersion, kind.name), kind.which))
	}
	return err
}
