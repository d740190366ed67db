package rules

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// LookUp finds an object in the pods' namespace, and reports one that is proved absent.
func LookUp[T any](p *PodPass, inPod *field.Path, name string) *T {
	if p.Workload.Creates(kinds.For[T]().Kind, name) {
		return nil
	}
	object, presence := cluster.Get[T](p.Cluster, p.Namespace, name)
	if presence == cluster.Absent {
		p.Report(inPod, "namespace %s has no %s %q", p.Namespace, kinds.For[T]().Kind, name).
			SuggestCreating().
			Suggest(name, cluster.Names[T](p.Cluster, p.Namespace))
	}
	return object
}
