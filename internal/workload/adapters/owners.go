package adapters

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// ownedBy matches the pods of one controller.
func ownedBy(kind, name string) func(*cluster.Pod) bool {
	return func(pod *cluster.Pod) bool { return pod.OwnerKind == kind && pod.OwnerName == name }
}

// labeled matches the pods that an operator marks with the name of their object.
func labeled(label, name string) func(*cluster.Pod) bool {
	return func(pod *cluster.Pod) bool { return name != "" && pod.Labels.Get(label) == name }
}

func both(a, b func(*cluster.Pod) bool) func(*cluster.Pod) bool {
	return func(pod *cluster.Pod) bool { return a(pod) && b(pod) }
}

// ownedThrough matches the pods of the objects of a kind that a parent controls, such as a CronJob's Jobs.
// Where the cluster does not show such an object, parentOf tells by its generated name.
func ownedThrough(
	kind *kinds.Kind, parent string, parentOf func(name string) string, ctx workload.Context,
) func(*cluster.Pod) bool {
	return func(pod *cluster.Pod) bool {
		if pod.OwnerKind != kind.Kind || parent == "" || !strings.HasPrefix(pod.OwnerName, parent) {
			return false
		}
		if child := ctx.Cluster.Stored(kind, pod.Namespace, pod.OwnerName); child != nil {
			controller := metav1.GetControllerOfNoCopy(child)
			return controller != nil && controller.Name == parent
		}
		return parentOf(pod.OwnerName) == parent
	}
}
