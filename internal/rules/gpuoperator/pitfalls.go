package gpuoperator

import (
	"slices"
	"strconv"
	"strings"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/validator"
)

var unusedValidatorEnv = &rules.Rule{
	Name: "clusterpolicy-env-unused", Severity: diag.Warning,
	Doc: "validator.env reaches only the container that sleeps after all validations, " +
		"so a validation's setting does nothing there.",
	Example: "kind: ClusterPolicy\nspec:\n  validator:\n    env: [{name: WITH_WORKLOAD, value: \"false\"}]",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		for i, entry := range spec.Validator.Env {
			var belongs string
			switch entry.Name {
			case "WITH_WORKLOAD":
				belongs = "validator.cuda.env or validator.plugin.env"
			case "DISABLE_DEV_CHAR_SYMLINK_CREATION", "DRIVER_VALIDATION_SKIP_GPU_INIT":
				belongs = "validator.driver.env"
			case "WITH_WAIT", "SLEEP_INTERVAL_SECONDS":
				belongs = "the env of one validation, such as validator.driver.env"
			default:
				continue
			}
			p.Report(at("validator.env").Index(i), "%s does nothing in validator.env, which reaches no validation", entry.Name).
				Helpf("move it to %s", belongs)
		}
	}),
}

var misspelledPullPolicy = &rules.Rule{
	Name: "clusterpolicy-pull-policy", Severity: diag.Warning,
	Doc: "An imagePullPolicy is misspelt. The operator takes it as IfNotPresent, " +
		"but hands the validator's to its test pods as written, and those are refused.",
	Example: "kind: ClusterPolicy\nspec:\n  validator: {imagePullPolicy: always}",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		policies := []string{"Always", "IfNotPresent", "Never"}
		for _, c := range deployed(spec) {
			written := c.image.ImagePullPolicy
			if written == "" || slices.Contains(policies, written) {
				continue
			}
			outcome := "the operator takes it as IfNotPresent"
			if c.key == "validator" {
				outcome = "NVIDIA's validator cannot create its test pods"
			}
			finding := p.Report(at(c.key+".imagePullPolicy"),
				"imagePullPolicy %q is not %s, so %s", written, diag.Choice(policies), outcome).
				Suggest(written, policies)
			meant := slices.IndexFunc(policies, func(policy string) bool { return strings.EqualFold(policy, written) })
			if meant >= 0 {
				finding.Repair(diag.Edit{Path: finding.Path, JSON: strconv.Quote(policies[meant])})
			}
		}
	}),
}

var gpuTaintNotTolerated = &rules.Rule{
	Name: "clusterpolicy-gpu-toleration", Severity: diag.Warning,
	Doc: "daemonsets.tolerations replaces the operator's own list, and lacks nvidia.com/gpu. " +
		"No driver or device plugin starts on a node with that taint.",
	Example: "kind: ClusterPolicy\nspec:\n  daemonsets:\n    tolerations: [{key: dedicated, operator: Exists}]",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		if own := spec.DaemonSets.Tolerations; len(own) > 0 && !validator.ToleratesGPUTaint(own) {
			p.Report(at("daemonsets.tolerations"),
				"these tolerations replace the one for nvidia.com/gpu, so the operator's pods stay off nodes with that taint").
				Helpf("add {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}")
		}
	}),
}

var ignoredField = &rules.Rule{
	Name: "clusterpolicy-ignored-field", Severity: diag.Warning,
	Doc:     "The policy turns on something that the operator still accepts and no longer acts on.",
	Example: "kind: ClusterPolicy\nspec:\n  driver: {useOpenKernelModules: true}",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		ignored := func(set bool, key, help string) {
			if set {
				p.Report(at(key), "GPU Operator v26.7 ignores %s", key).Helpf("%s", help)
			}
		}
		// Older CRDs fill in docker, so the author did not choose it.
		ignored(spec.Operator.DefaultRuntime != "" && spec.Operator.DefaultRuntime != "docker", "operator.defaultRuntime",
			"remove it: the runtime is read from the nodes")
		ignored(spec.CDI.Default, "cdi.default", "remove it: cdi.enabled decides")
		ignored(spec.Driver.UseOpenKernelModules && spec.Driver.KernelModuleType != "open", "driver.useOpenKernelModules",
			"set driver.kernelModuleType to open")
		ignored(spec.KataManager.On(), "kataManager.enabled",
			"install Kata apart from the operator, and set sandboxWorkloads.mode to kata")
	}),
}
