package operators

import (
	"strconv"
	"time"

	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/ray"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/enum"
	"github.com/willrun/willrun/internal/workload"
)

// Mirrors ValidateRayServiceMetadata and ValidateRayServiceSpec,
// github.com/ray-project/kuberay/ray-operator@v1.7.3 controllers/ray/utils.
func checkRayService(p *rules.Pass, service *ray.Service) {
	const timeout, incremental = "ray.io/initializing-timeout", "NewClusterWithIncrementalUpgrade"
	if text := service.Annotations[timeout]; text != "" && !isPositiveTime(text) {
		p.Report(workload.AnnotationPath(timeout), "%q is not a duration above 0", text).Helpf("write seconds, or such as 5m")
	}
	spec := &service.Spec
	if head := spec.RayClusterConfig.HeadGroupSpec.HeadService; head != nil && head.Name != "" {
		p.Report(specPath.Child("rayClusterConfig", "headGroupSpec", "headService", "metadata", "name"),
			"a RayService cannot name the head's Service").Helpf("leave the name out")
	}
	rules.AtLeast(p, specPath, "rayClusterDeletionDelaySeconds", spec.RayClusterDeletionDelaySeconds, 0)
	if spec.UpgradeStrategy == nil {
		return
	}
	at := specPath.Child("upgradeStrategy")
	enum.Check(p, at.Child("type"), spec.UpgradeStrategy.Type, "NewCluster", incremental, "None")
	if spec.UpgradeStrategy.Type == incremental && !canUpgradeInSteps(spec) {
		mayBeRefused(p, at, "KubeRay refuses this upgrade in steps where the gate RayServiceIncrementalUpgrade is on").
			Helpf("turn the autoscaler on, and give clusterUpgradeOptions a gatewayClassName, " +
				"intervalSeconds above 0, and a stepSizePercent of at most maxSurgePercent, which is at most 100")
	}
}

func isPositiveTime(text string) bool {
	if duration, err := time.ParseDuration(text); err == nil {
		return duration > 0
	}
	seconds, err := strconv.Atoi(text)
	return err == nil && seconds > 0
}

// Mirrors ValidateClusterUpgradeOptions, github.com/ray-project/kuberay/ray-operator@v1.7.3 controllers/ray/utils.
func canUpgradeInSteps(spec *ray.ServiceSpec) bool {
	options := ptr.Deref(spec.UpgradeStrategy.ClusterUpgradeOptions, ray.ClusterUpgradeOptions{})
	step, surge := ptr.Deref(options.StepSizePercent, -1), ptr.Deref(options.MaxSurgePercent, 100)
	return spec.RayClusterConfig.EnableInTreeAutoscaling && options.GatewayClassName != "" &&
		ptr.Deref(options.IntervalSeconds, 0) > 0 && 0 <= step && step <= surge && surge <= 100
}
