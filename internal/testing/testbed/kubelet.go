package testbed

import (
	"context"
	"errors"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/willrun/willrun/internal/apis/nvidia"
)

// Node returns a ready node with 64 CPUs, 512Gi of memory, room for 110 pods
// and the given number of nvidia.com/gpu. It takes pods as soon as it is created.
func Node(name string, gpus int64, labels map[string]string) *corev1.Node {
	resources := corev1.ResourceList{
		corev1.ResourceCPU:    resource.MustParse("64"),
		corev1.ResourceMemory: resource.MustParse("512Gi"),
		corev1.ResourcePods:   resource.MustParse("110"),
	}
	if gpus > 0 {
		resources[nvidia.GPU] = *resource.NewQuantity(gpus, resource.DecimalSI)
	}
	all := map[string]string{corev1.LabelHostname: name, corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64"}
	maps.Copy(all, labels)
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: all},
		Status: corev1.NodeStatus{
			Capacity:    resources,
			Allocatable: resources.DeepCopy(),
			Conditions:  []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
		},
	}
}

// AddNode creates the node that Node describes.
func (b *Bed) AddNode(ctx context.Context, name string, gpus int64, labels map[string]string) error {
	return b.Client.Create(ctx, Node(name, gpus, labels))
}

// Uncordon lets those of some nodes that were created unschedulable take pods.
func (b *Bed) Uncordon(ctx context.Context, nodes ...*corev1.Node) (err error) {
	patch := client.RawPatch(types.MergePatchType, []byte(`{"spec":{"unschedulable":false}}`))
	for _, node := range nodes {
		if node.Spec.Unschedulable {
			err = errors.Join(err, b.Client.Patch(ctx, node.DeepCopy(), patch))
		}
	}
	return err
}

// SyncPods does once what the kubelets would: it marks the pods that are bound
// to a node as running and ready, and ends those that are being deleted. Call
// it from the check that is passed to Until.
func (b *Bed) SyncPods(ctx context.Context) error {
	var pods corev1.PodList
	if err := b.Client.List(ctx, &pods); err != nil {
		return err
	}
	for _, pod := range pods.Items {
		if err := b.syncPod(ctx, &pod); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

func (b *Bed) syncPod(ctx context.Context, pod *corev1.Pod) error {
	switch {
	case pod.DeletionTimestamp != nil:
		// Controllers keep their finalizers until the pod has reached a last phase.
		if pod.Status.Phase == corev1.PodPending || pod.Status.Phase == corev1.PodRunning {
			if err := b.SetPhase(ctx, pod, corev1.PodFailed); err != nil {
				return err
			}
		}
		return b.Client.Delete(ctx, pod, client.GracePeriodSeconds(0), client.Preconditions{UID: &pod.UID})
	case pod.Spec.NodeName != "" && pod.Status.Phase == corev1.PodPending:
		return b.SetPhase(ctx, pod, corev1.PodRunning)
	}
	return nil
}

// SetPhase reports a pod's phase as its kubelet would. A running pod is ready.
func (b *Bed) SetPhase(ctx context.Context, pod *corev1.Pod, phase corev1.PodPhase) error {
	patch := client.StrategicMergeFrom(pod.DeepCopy())
	ready := corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionFalse, LastTransitionTime: metav1.Now()}
	if phase == corev1.PodRunning {
		ready.Status = corev1.ConditionTrue
	}
	conditions := []corev1.PodCondition{ready}
	for _, condition := range pod.Status.Conditions {
		if condition.Type != corev1.PodReady {
			conditions = append(conditions, condition)
		}
	}
	pod.Status.Phase = phase
	pod.Status.Conditions = conditions
	return b.Client.Status().Patch(ctx, pod, patch)
}
