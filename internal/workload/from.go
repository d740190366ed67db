package workload

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/armada"
	"github.com/willrun/willrun/internal/apis/dynamo"
	"github.com/willrun/willrun/internal/apis/jobset"
	"github.com/willrun/willrun/internal/apis/kubeflow"
	"github.com/willrun/willrun/internal/apis/lws"
	"github.com/willrun/willrun/internal/apis/ray"
	"github.com/willrun/willrun/internal/apis/trainer"
	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// Context is what decides an object's pods besides the object.
type Context struct {
	Namespace string
	Cluster   *cluster.View
	Policy    *v1alpha1.PolicySpec
}

// From returns the pods that an object would make, or nil when it is no workload.
// It takes objects that are not valid too, and never changes one.
func From(object kinds.Object, ctx Context) *Workload {
	w := convert(object, ctx)
	if w == nil {
		return nil
	}
	if w.Queue == "" && !w.SkippedByKueue {
		w.queueBy(object.GetLabels(), nil)
	}
	for _, set := range w.Sets {
		set.Admit(ctx)
		if name := set.Pod.Spec.SchedulerName; w.Scheduler == "" && !slices.Contains([]string{"", corev1.DefaultSchedulerName}, name) {
			w.Scheduler = name
		}
		for _, gate := range set.Pod.Spec.SchedulingGates {
			if w.Unmodelled == "" && !strings.HasPrefix(gate.Name, "kueue.x-k8s.io/") {
				w.Unmodelled = "its pods have the scheduling gate " + gate.Name + ", and start only when something removes that"
			}
		}
	}
	return w
}

// convert is the list of workload kinds.
func convert(object kinds.Object, ctx Context) *Workload {
	switch object := object.(type) {
	case *corev1.Pod:
		return fromPod(object, ctx)
	case *batchv1.Job:
		return fromJob(object)
	case *batchv1.CronJob:
		return fromCronJob(object)
	case *appsv1.Deployment:
		return fromDeployment(object)
	case *appsv1.ReplicaSet:
		return fromReplicaSet(object)
	case *appsv1.StatefulSet:
		return fromStatefulSet(object)
	case *appsv1.DaemonSet:
		return fromDaemonSet(object)
	case *jobset.JobSet:
		return fromJobSet(object)
	case *lws.LeaderWorkerSet:
		return fromLeaderWorkerSet(object)
	case kubeflow.Job:
		return fromKubeflow(object)
	case *trainer.TrainJob:
		return fromTrainJob(object, ctx)
	case *ray.Cluster:
		return fromRayCluster(object)
	case *ray.Job:
		return fromRayJob(object)
	case *ray.Service:
		return fromRayService(object)
	case *volcano.Job:
		return fromVolcanoJob(object)
	case *armada.Job:
		return fromArmadaJob(object, ctx)
	case dynamo.AnyGraph:
		return fromDynamoGraph(object, ctx)
	case *kueue.Workload:
		return fromKueueWorkload(object)
	}
	return nil
}

// ownedBy matches the pods of one controller.
func ownedBy(kind, name string) func(*cluster.Pod) bool {
	return func(pod *cluster.Pod) bool { return pod.OwnerKind == kind && pod.OwnerName == name }
}

// labelled matches the pods that an operator marks with the name of their object.
func labelled(label, name string) func(*cluster.Pod) bool {
	return func(pod *cluster.Pod) bool { return name != "" && pod.Labels.Get(label) == name }
}

// isChildName reports whether child is parent with one generated suffix.
func isChildName(child, parent string) bool {
	suffix, ok := strings.CutPrefix(child, parent)
	return ok && strings.LastIndexByte(suffix, '-') == 0
}
