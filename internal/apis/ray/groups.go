package ray

import (
	"iter"
	"math"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

const (
	// ClusterLabel names the RayCluster of a pod.
	ClusterLabel = "ray.io/cluster"
	// Operator is how managedBy names KubeRay.
	Operator = "ray.io/kuberay-operator"
)

// ClusterOf returns the cluster that a RayCluster, RayJob or RayService makes and where it is written, or nil.
func ClusterOf(object metav1.Object) (*ClusterSpec, *field.Path) {
	switch object := object.(type) {
	case *Cluster:
		return &object.Spec, field.NewPath("spec")
	case *Service:
		return &object.Spec.RayClusterConfig, field.NewPath("spec", "rayClusterConfig")
	case *Job:
		if len(object.Spec.ClusterSelector) == 0 {
			return object.Spec.RayClusterSpec, field.NewPath("spec", "rayClusterSpec")
		}
	}
	return nil, nil
}

// Groups yields the head and then each worker group, with its path below that of the spec.
func (s *ClusterSpec) Groups(at *field.Path) iter.Seq2[*Group, *field.Path] {
	return func(yield func(*Group, *field.Path) bool) {
		more := yield(&s.HeadGroupSpec.Group, at.Child("headGroupSpec"))
		for i := 0; more && i < len(s.WorkerGroupSpecs); i++ {
			more = yield(&s.WorkerGroupSpecs[i].Group, at.Child("workerGroupSpecs").Index(i))
		}
	}
}

// Name returns the group's name, which may be empty.
func (g *WorkerGroup) Name() string { return ptr.Deref(g.GroupName, "") }

// Desired returns how many replicas the operator makes, and the field that decides it.
func (g *WorkerGroup) Desired() (int32, string) {
	switch replicas := ptr.Deref(g.Replicas, 0); {
	case g.Suspend:
		return 0, "suspend"
	case g.MaxReplicas != nil && *g.MaxReplicas < g.MinReplicas:
		// KubeRay 1.5 takes this.
		return max(*g.MaxReplicas, 0), "maxReplicas"
	case replicas < g.MinReplicas:
		return g.MinReplicas, "minReplicas"
	case replicas > ptr.Deref(g.MaxReplicas, math.MaxInt32):
		return *g.MaxReplicas, "maxReplicas"
	default:
		return replicas, "replicas"
	}
}
