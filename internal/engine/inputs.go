package engine

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
)

// AboutToExist returns the checked objects that the others are judged beside. A LimitRange or ResourceQuota that
// the API server would refuse is left out. Other invalid objects stay, or all that name one would get an error too.
func AboutToExist(set *manifest.Set, namespace string) cluster.Inputs {
	inputs := set.Inputs(namespace)
	return func(kind *kinds.Kind) []kinds.Object {
		if kind != kinds.For[corev1.LimitRange]() && kind != kinds.For[corev1.ResourceQuota]() {
			return inputs(kind)
		}
		return slices.DeleteFunc(inputs(kind), func(object kinds.Object) bool {
			return Engine{}.Check(Request{Kind: kind, Object: object}).Verdict.Blocks()
		})
	}
}
