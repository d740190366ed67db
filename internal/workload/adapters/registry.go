// Package adapters turns each kind of object that makes pods into pod sets, as its controller would.
package adapters

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// Adapter converts objects of one kind. It takes those that are not valid too, and never changes one.
type Adapter struct {
	Kind    *kinds.Kind
	Convert func(kinds.Object, workload.Context) *workload.Workload
}

// registry is the one list of workload kinds, each in the version that rules read.
// It is set in init because an adapter for wrapped objects calls Convert.
var registry func() map[schema.GroupVersionKind]Adapter

func init() { registry = sync.OnceValue(listAdapters) }

func listAdapters() map[schema.GroupVersionKind]Adapter {
	byKind := map[schema.GroupVersionKind]Adapter{}
	for _, adapter := range slices.Concat(
		adapt(fromPod), adapt(fromJob), adapt(fromCronJob),
		adapt(fromDeployment), adapt(fromReplicaSet), adapt(fromReplicationController),
		adapt(fromStatefulSet), adapt(fromDaemonSet),
		adapt(fromJobSet), adapt(fromLeaderWorkerSet),
		adapt(fromKubeflow), adapt(fromTrainJob),
		adapt(fromRayCluster), adapt(fromRayJob), adapt(fromRayService),
		adapt(fromVolcanoJob), adapt(fromArmadaJob), adapt(fromDynamoGraph), adapt(fromKueueWorkload),
		adapt(fromNotebook), adapt(fromSpark), adapt(fromPodCliqueSet), adapt(fromAppWrapper),
		adapt(fromInferenceService), adapt(fromLLMInferenceService),
		adapt(fromWorkflow), adapt(fromCronWorkflow), adapt(fromWorkflowTemplate), adapt(fromClusterWorkflowTemplate),
	) {
		byKind[adapter.Kind.GroupVersionKind] = adapter
	}
	return byKind
}

// adapt returns an adapter for each kind whose objects are a T, which may be an interface.
func adapt[T any](convert func(T, workload.Context) *workload.Workload) (adapters []Adapter) {
	for _, kind := range kinds.All() {
		if kind.Is(kinds.Workload) && reflect.PointerTo(kind.Type).AssignableTo(reflect.TypeFor[T]()) {
			adapters = append(adapters, Adapter{kind, func(object kinds.Object, ctx workload.Context) *workload.Workload {
				return convert(object.(T), ctx)
			}})
		}
	}
	return adapters
}

// Convert returns the pods that an object's controller would send to the API server, or nil when it is no workload.
func Convert(object kinds.Object, ctx workload.Context) *workload.Workload {
	kind := kinds.Of(object)
	if kind == nil || !kind.Is(kinds.Workload) {
		return nil
	}
	adapter, ok := registry()[kind.GroupVersionKind]
	if !ok {
		return nil
	}
	w := adapter.Convert(object, ctx)
	if w == nil {
		return nil
	}
	return complete(w, object)
}

// complete adds what holds for every kind.
func complete(w *workload.Workload, object kinds.Object) *workload.Workload {
	if w.Queue == "" && w.QueueMode != workload.NotQueued {
		setQueueFrom(w, object.GetLabels(), nil)
	}
	for _, set := range w.Sets {
		readScheduling(w, set)
	}
	return w
}

// readScheduling notes what a template says about who schedules its pods, and when.
func readScheduling(w *workload.Workload, set *workload.PodSet) {
	spec := &set.Template.Spec
	if w.Scheduler == "" && spec.SchedulerName != corev1.DefaultSchedulerName &&
		!slices.Contains(gke.Schedulers, spec.SchedulerName) {
		w.Scheduler = spec.SchedulerName
	}
	for _, gate := range spec.SchedulingGates {
		if !strings.HasPrefix(gate.Name, workload.KueuePrefix) {
			w.Assume(diag.Starts, "its pods have the scheduling gate %s, and start only when something removes that", gate.Name)
			return
		}
	}
}
