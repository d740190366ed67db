package adapters

import (
	"slices"

	"github.com/willrun/willrun/internal/apis/kserve"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// ServingRuntime looks up the runtime that a model names, or else the one that KServe picks for it.
// Mirrors GetServingRuntime and reconcileModel, github.com/kserve/kserve@v0.20.0 pkg/controller/v1beta1.
func ServingRuntime(
	ctx workload.Context, model *kserve.Model, multiNode bool,
) (*kserve.ServingRuntime, cluster.Presence) {
	view := ctx.Cluster
	pick := func(runtimes []*kserve.ServingRuntime) *kserve.ServingRuntime {
		if model.Runtime == "" {
			return kserve.Select(runtimes, model, multiNode)
		}
		if i := slices.IndexFunc(runtimes, func(r *kserve.ServingRuntime) bool { return r.Name == model.Runtime }); i >= 0 {
			return runtimes[i]
		}
		return nil
	}
	if found := pick(ownRuntimes(ctx)); found != nil {
		return found, cluster.Present
	}
	if view.Hidden(kinds.For[kserve.ServingRuntime](), ctx.Namespace) {
		return nil, cluster.NotKnown
	}
	switch found := pick(clusterRuntimes(ctx)); {
	case found != nil:
		return found, cluster.Present
	case cluster.Known[kserve.ServingRuntime](view, ctx.Namespace) &&
		cluster.Known[kserve.ClusterServingRuntime](view, ""):
		return nil, cluster.Absent
	}
	return nil, cluster.NotKnown
}

// MayUseModelMesh reports whether an InferenceService may be served by pods that it shares with others.
func MayUseModelMesh(object *kserve.InferenceService, ctx workload.Context) bool {
	if mode := kserveSettingsFor(object, ctx).mode; mode != "" {
		return mode == modelMesh
	}
	isShared := func(runtime *kserve.ServingRuntime) bool { return runtime.Spec.MultiModel }
	return slices.ContainsFunc(ownRuntimes(ctx), isShared) || slices.ContainsFunc(clusterRuntimes(ctx), isShared)
}

func ownRuntimes(ctx workload.Context) []*kserve.ServingRuntime {
	return slices.Collect(cluster.List[kserve.ServingRuntime](ctx.Cluster, ctx.Namespace))
}

func clusterRuntimes(ctx workload.Context) (runtimes []*kserve.ServingRuntime) {
	for runtime := range cluster.List[kserve.ClusterServingRuntime](ctx.Cluster, "") {
		runtimes = append(runtimes, (*kserve.ServingRuntime)(runtime))
	}
	return runtimes
}
