package gpuoperator

import (
	"encoding/json"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/enum"
	"github.com/willrun/willrun/validator"
)

// The rules of this file mirror the schema of the ClusterPolicy CRD, github.com/NVIDIA/gpu-operator@v26.7.0.

var missingKey = &rules.Rule{
	Name: "clusterpolicy-missing-key", Severity: diag.Error,
	Doc: "A ClusterPolicy lacks a key that its CRD requires, so the API server refuses it. " +
		"Nine keys of its spec must be there even when they are empty.",
	Example: "kind: ClusterPolicy\nspec:\n  driver: {enabled: false}",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		// Our type cannot tell an empty key from an absent one.
		var written struct {
			Spec map[string]*json.RawMessage `json:"spec"`
		}
		if json.Unmarshal(p.JSON, &written) == nil && written.Spec != nil {
			for _, key := range []string{"operator", "daemonsets", "driver", "toolkit",
				"devicePlugin", "dcgm", "dcgmExporter", "gfd", "nodeStatusExporter"} {
				if written.Spec[key] == nil {
					p.Report(at(key), "spec.%s is required", key).Helpf("add \"%s: {}\" to take its defaults", key)
				}
			}
		}
		for _, c := range deployed(spec) {
			for i, entry := range c.env {
				if entry.Name == "" {
					p.Report(at(c.key+".env").Index(i).Child("name"), "an env entry of %s has no name", c.key)
				}
			}
		}
	}),
}

var badValue = &rules.Rule{
	Name: "clusterpolicy-bad-value", Severity: diag.Error,
	Doc: "A field of a ClusterPolicy is outside the choices or the range that its CRD allows, " +
		"so the API server refuses it.",
	Example: "kind: ClusterPolicy\nspec:\n  mig: {strategy: Mixed}",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		oneOf := func(key, value string, allowed ...string) { rules.OneOfOrEmpty(p, at(key), value, allowed...) }
		oneOf("mig.strategy", spec.MIG.Strategy, "none", "single", "mixed")
		oneOf("daemonsets.updateStrategy", spec.DaemonSets.UpdateStrategy, "RollingUpdate", "OnDelete")
		oneOf("driver.kernelModuleType", spec.Driver.KernelModuleType, "auto", "open", "proprietary")
		oneOf("migManager.config.default", spec.MIGManager.Config.Default, "all-disabled")
		enum.Check(p, at("sandboxWorkloads.defaultWorkload"), spec.SandboxWorkloads.DefaultWorkload,
			validator.WorkloadContainer, validator.WorkloadPassthrough, validator.WorkloadVGPU)
		enum.Check(p, at("sandboxWorkloads.mode"), spec.SandboxWorkloads.Mode, "kubevirt", "kata")
		enum.Check(p, at("ccManager.defaultMode"), spec.CCManager.DefaultMode, "on", "off", "devtools")

		checkProbe(p, "driver.startupProbe", spec.Driver.StartupProbe)
		checkProbe(p, "driver.livenessProbe", spec.Driver.LivenessProbe)
		checkProbe(p, "driver.readinessProbe", spec.Driver.ReadinessProbe)
		const key = "driver.upgradePolicy"
		upgrade := &spec.Driver.UpgradePolicy
		rules.AtLeast(p, at(key), "maxParallelUpgrades", upgrade.MaxParallelUpgrades, 0)
		rules.AtLeast(p, at(key+".drain"), "timeoutSeconds", upgrade.Drain.TimeoutSeconds, 0)
		rules.AtLeast(p, at(key+".podDeletion"), "timeoutSeconds", upgrade.PodDeletion.TimeoutSeconds, 0)
		rules.AtLeast(p, at(key+".waitForCompletion"), "timeoutSeconds", upgrade.WaitForCompletion.TimeoutSeconds, 0)
	}),
}

func checkProbe(p *rules.Pass, key string, probe validator.Probe) {
	rules.AtLeast(p, at(key), "timeoutSeconds", probe.TimeoutSeconds, 1)
	rules.AtLeast(p, at(key), "periodSeconds", probe.PeriodSeconds, 1)
	rules.AtLeast(p, at(key), "successThreshold", probe.SuccessThreshold, 1)
	rules.AtLeast(p, at(key), "failureThreshold", probe.FailureThreshold, 1)
}
