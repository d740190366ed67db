package engine

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
)

// AboutToExist returns the checked objects that the others are judged beside. A LimitRange or ResourceQuota that
// the API server would refuse limits nobody. Other invalid objects stay, or each would also be missed by all that name it.
func AboutToExist(set *manifest.Set, namespace string) cluster.Inputs {
	inputs := set.Inputs(namespace)
	return func(kind *kinds.Kind) []kinds.Object {
		if kind != kinds.For[corev1.LimitRange]() && kind != kinds.For[corev1.ResourceQuota]() {
			return inputs(kind)
		}
		return slices.DeleteFunc(inputs(kind), func(object kinds.Object) bool {
			return Check(Input{Kind: kind, Object: object}).Verdict.Blocks()
		})
	}
}
