package gpuoperator

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/validator"
)

var notTheActivePolicy = &rules.Rule{
	Name: "clusterpolicy-not-active", Severity: diag.Warning,
	Doc:     "The cluster has an older ClusterPolicy, or a GPUCluster, so the operator does not act on this policy.",
	Example: "kind: ClusterPolicy\nmetadata: {name: second-policy}",
	Check: rules.For(func(p *rules.Pass, policy *validator.ClusterPolicy) {
		// Only stored objects count: checked files are often alternatives, for different clusters.
		for other := range cluster.List[kinds.GPUCluster](p.Cluster, "") {
			if p.Cluster.Stored(kinds.Of(other), "", other.Name) != nil {
				p.Report(nil, "there is also the GPUCluster %q, and the operator acts on neither while both exist", other.Name).
					Helpf("keep one of them")
			}
		}
		for other := range cluster.List[validator.ClusterPolicy](p.Cluster, "") {
			stored := p.Cluster.Stored(p.Kind, "", other.Name)
			if stored != nil && other.Name != policy.Name && (p.Old == nil || older(stored, p.Old)) {
				p.Report(nil, "the operator uses only the oldest ClusterPolicy, and the cluster has the older %q", other.Name).
					Helpf("change that one instead")
				return
			}
		}
	}),
}

func older(a, b kinds.Object) bool {
	byAge := a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time)
	return cmp.Or(byAge, cmp.Compare(a.GetName(), b.GetName())) < 0
}

var unsupported = &rules.Rule{
	Name: "clusterpolicy-unsupported", Severity: diag.Warning,
	Doc:     "The operator accepts these driver settings, and NVIDIA documents that they do not work together.",
	Example: "kind: ClusterPolicy\nspec:\n  driver: {kernelModuleType: proprietary}\n  gds: {enabled: true}",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		if !buildsDriver(spec) {
			return
		}
		driver := &spec.Driver
		license := driver.LicensingConfig
		if driver.UsePrecompiled && license.SecretName+license.ConfigMapName != "" {
			p.Report(at("driver.usePrecompiled"), "precompiled drivers do not support vGPU, which licensingConfig is for").
				Helpf("build a vGPU driver image, and set usePrecompiled to false")
		}
		if spec.GDS.On() && driver.KernelModuleType == "proprietary" {
			p.Report(at("driver.kernelModuleType"),
				"GPUDirect Storage (gds) needs the open kernel modules, not the proprietary ones").
				Helpf("set kernelModuleType to open or auto")
		}
		brokenWithMixedMIG := []string{"570.124.06", "570.133.20", "570.148.08", "570.158.01"}
		if spec.MIG.Strategy == "mixed" && slices.Contains(brokenWithMixedMIG, driver.Version) {
			p.Report(at("driver.version"),
				"with driver %s, pods stay pending on a node that mixes MIG slices and whole GPUs", driver.Version).
				Helpf("use a later driver")
		}
	}),
}

var sharingConflict = &rules.Rule{
	Name: "clusterpolicy-sharing-conflict", Severity: diag.Warning,
	Doc: "The device plugin's ConfigMap shares GPUs through MPS together with time-slicing, " +
		"or under the mixed MIG strategy. Neither works.",
	Example: "kind: ClusterPolicy\nspec:\n  mig: {strategy: mixed}\n  devicePlugin:\n    config: {name: mps}",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		name := spec.DevicePlugin.Config.Name
		if name == "" || spec.DevicePlugin.Off() {
			return
		}
		for configMap := range cluster.List[corev1.ConfigMap](p.Cluster, "") {
			if configMap.Name != name {
				continue
			}
			for _, key := range slices.Sorted(maps.Keys(configMap.Data)) {
				if conflict := mpsConflict(configMap.Data[key], spec.MIG.Strategy); conflict != "" {
					p.Report(at("devicePlugin.config.name"),
						"%q in the ConfigMap %q uses MPS, which does not work with %s", key, name, conflict)
				}
			}
		}
	}),
}

// mpsConflict names the setting of a device plugin configuration that conflicts with its use of MPS, or returns "".
func mpsConflict(text, migStrategy string) string {
	type sharing struct {
		Resources []struct{} `json:"resources"`
	}
	var config struct {
		Sharing struct {
			MPS         sharing `json:"mps"`
			TimeSlicing sharing `json:"timeSlicing"`
		} `json:"sharing"`
	}
	switch {
	case yaml.Unmarshal([]byte(text), &config) != nil, len(config.Sharing.MPS.Resources) == 0:
	case len(config.Sharing.TimeSlicing.Resources) > 0:
		return "time-slicing"
	case migStrategy == "mixed":
		return "the mixed MIG strategy"
	}
	return ""
}

var gkeSettings = &rules.Rule{
	Name: "clusterpolicy-gke", Severity: diag.Warning,
	Doc: "The nodes are GKE's, where the operator does not run on Autopilot, " +
		"and must be told of a driver that Google installs.",
	Example: "kind: ClusterPolicy\nspec:\n  driver: {enabled: false}\n  hostPaths: {driverInstallDir: /run/nvidia/driver}",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		const googleDir = "/home/kubernetes/bin/nvidia"
		var googleDriver bool
		for _, node := range p.Cluster.Nodes {
			if node.Label(cluster.GKEPoolLabel) != "" && strings.HasPrefix(node.Name(), "gk3-") {
				p.Report(nil, "the node %q is of GKE Autopilot, where the GPU Operator is not supported", node.Name())
				return
			}
			// Container-Optimized OS can have no other driver.
			googleDriver = googleDriver || node.Label(cluster.GKEAcceleratorLabel) != "" &&
				node.Label("cloud.google.com/gke-os-distribution") == "cos"
		}
		if !googleDriver {
			return
		}
		if buildsDriver(spec) {
			p.Report(at("driver.enabled"),
				"GKE's Container-Optimized OS nodes use Google's driver, and the operator's cannot be installed on them").
				Helpf("set driver.enabled to false")
		}
		inGoogleDir := func(key, dir string) {
			if dir != googleDir {
				p.Report(at(key), "with Google's driver on GKE, %s must be %s", key, googleDir)
			}
		}
		inGoogleDir("hostPaths.driverInstallDir", spec.HostPaths.DriverInstallDir)
		if !spec.Toolkit.Off() {
			inGoogleDir("toolkit.installDir", spec.Toolkit.InstallDir)
		}
		if cluster.Known[corev1.ResourceQuota](p.Cluster, "") && !hasCriticalQuota(p.Cluster) {
			p.Report(nil, "GKE admits pods of the class system-node-critical only under a ResourceQuota for it, "+
				"and no namespace but its own has one").
				Helpf("add a ResourceQuota with a PriorityClass scope for system-node-critical and system-cluster-critical to " +
					"the operator's namespace")
		}
	}),
}

func hasCriticalQuota(view *cluster.View) bool {
	for quota := range cluster.List[corev1.ResourceQuota](view, "") {
		if selector := quota.Spec.ScopeSelector; selector != nil && quota.Namespace != "kube-system" &&
			slices.ContainsFunc(selector.MatchExpressions, func(r corev1.ScopedResourceSelectorRequirement) bool {
				return r.ScopeName == corev1.ResourceQuotaScopePriorityClass
			}) {
			return true
		}
	}
	return false
}
