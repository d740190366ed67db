package placement

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/autoscaler"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var rolloutNeedsRoom = &rules.Rule{
	Name: "rollout-needs-spare-room", Severity: diag.Warning,
	Doc: "A rolling update that may take no pod down must first start one more. " +
		"Where that pod fits nowhere, the update waits for ever on the GPU that the old pod holds.",
	Example: "kind: Deployment\nspec:\n  replicas: 1  # on the only GPU, with the default strategy",
	Check: rules.For(func(p *rules.Pass, deployment *appsv1.Deployment) {
		set, strategy := p.Workload.Sets[0], deployment.Spec.Strategy
		unavailable := intstr.FromString("25%")
		if update := strategy.RollingUpdate; update != nil {
			if update.MaxUnavailable != nil {
				unavailable = *update.MaxUnavailable
			}
			if update.MaxSurge != nil {
				if surge, _ := intstr.GetScaledValueFromIntOrPercent(update.MaxSurge, int(set.Count), true); surge == 0 {
					return
				}
			}
		}
		down, _ := intstr.GetScaledValueFromIntOrPercent(&unavailable, int(set.Count), false)
		if strategy.Type == appsv1.RecreateDeploymentStrategyType || down > 0 || set.Count == 0 ||
			p.Workload.Scheduler != "" {
			return
		}
		request := newRequest(p, Demand{Set: set, Count: int(set.Count) + 1})
		if MaxPlaceable(p.Context, request, false)[0] != int(set.Count) {
			return
		}
		result := Place(p.Context, request)
		growth := autoscaler.GrowthOf(p.Cluster, p.Policy)
		mayScaleUp := len(growth.Assumptions) > 0 || slices.ContainsFunc(growth.Pools, createsPools)
		if !result.ProvedNever() && (result.Outcome != WaitsForCapacity || mayScaleUp) {
			return
		}
		p.Report(workload.SpecPath.Child("strategy"),
			"a rolling update must start one more pod before it stops an old one, and no node has room for it").
			Helpf("set strategy.rollingUpdate.maxUnavailable to 1, or strategy.type to Recreate")
	}),
}
