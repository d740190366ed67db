package gpuoperator

import (
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/validator"
)

// Mirrors validateClusterPolicySpec, github.com/NVIDIA/gpu-operator@v26.7.0 controllers.
var nriUnusable = &rules.Rule{
	Name: "clusterpolicy-nri-unusable", Severity: diag.Error,
	Doc: "The NRI plugin is on while CDI or the container toolkit is off. " +
		"The operator refuses the policy when it starts.",
	Example: "kind: ClusterPolicy\nspec:\n  cdi: {enabled: false, nriPluginEnabled: true}",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		needs := func(off bool, what, key string) {
			if off && spec.CDI.NRIPluginEnabled {
				p.Report(at("cdi.nriPluginEnabled"), "the NRI plugin needs %s, and %s.enabled is false", what, key).
					Helpf("set %s.enabled to true, or nriPluginEnabled to false", key)
			}
		}
		needs(spec.CDI.Off(), "CDI", "cdi")
		needs(spec.Toolkit.Off(), "the container toolkit", "toolkit")
	}),
}

var partialImage = &rules.Rule{
	Name: "clusterpolicy-partial-image", Severity: diag.Error,
	Doc: "A component that the operator deploys has only some of repository, image and version. " +
		"The operator stops there, and does not fall back to its own image.",
	Example: "kind: ClusterPolicy\nspec:\n  validator: {repository: nvcr.io/nvidia, image: gpu-operator}",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		for _, c := range deployed(spec) {
			// The name of a precompiled driver is put together without this check.
			missing := c.image.Missing()
			if len(missing) > 0 && (c.key != "driver" || !spec.Driver.UsePrecompiled) {
				p.Report(at(c.key).Child(missing[0]), "the image of %s has no %s, so the operator cannot name it",
					c.key, strings.Join(missing, " and no ")).
					Helpf("set repository, image and version, or put the whole reference in image alone")
			}
		}
	}),
}

var precompiledConflict = &rules.Rule{
	Name: "clusterpolicy-precompiled-conflict", Severity: diag.Error,
	Doc: "GPUDirect Storage or GDRCopy is on together with precompiled drivers. " +
		"The operator refuses to build the driver's DaemonSet.",
	Example: "kind: ClusterPolicy\nspec:\n  driver: {usePrecompiled: true}\n  gds: {enabled: true}",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		conflicts := func(on bool, what, key string) {
			if on && spec.Driver.UsePrecompiled && buildsDriver(spec) {
				p.Report(at(key+".enabled"), "%s cannot be used with precompiled drivers", what).
					Helpf("set %s.enabled or driver.usePrecompiled to false", key)
			}
		}
		conflicts(spec.GDS.On(), "GPUDirect Storage", "gds")
		conflicts(spec.GDRCopy.On(), "GDRCopy", "gdrcopy")
	}),
}

var badMaxUnavailable = &rules.Rule{
	Name: "clusterpolicy-max-unavailable", Severity: diag.Error,
	Doc: "maxUnavailable is not a count or a percentage that a DaemonSet can have, " +
		"so the operator's DaemonSets are not made.",
	Example: "kind: ClusterPolicy\nspec:\n  daemonsets:\n    rollingUpdate: {maxUnavailable: \"one\"}",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		if _, err := spec.DaemonSets.MaxUnavailable(); err != nil {
			p.Report(at("daemonsets.rollingUpdate.maxUnavailable"), "%v", err).Helpf(`write it as "1" or "25%%"`)
		}
	}),
}

var envOverFieldRef = &rules.Rule{
	Name: "clusterpolicy-env-over-field", Severity: diag.Error,
	Doc: "The policy gives a value to a variable that the container takes from the downward API. " +
		"The operator leaves both in place, and the API server refuses the DaemonSet.",
	Example: "kind: ClusterPolicy\nspec:\n  validator:\n    cuda:\n      env: [{name: NODE_NAME, value: gpu-1}]",
	Check: forSpec(func(p *rules.Pass, spec *validator.Spec) {
		for _, c := range deployed(spec) {
			for _, name := range c.fieldRefs {
				// The last entry of a name is the one that counts.
				if i := lastIndex(c.env, name); i >= 0 && c.env[i].Value != "" {
					p.Report(at(c.key+".env").Index(i),
						"%s gets %s from its pod, and a DaemonSet that also gives it a value is refused", c.key, name).
						Helpf("remove this entry")
				}
			}
		}
	}),
}

func lastIndex(env []validator.EnvVar, name string) int {
	for i, entry := range slices.Backward(env) {
		if entry.Name == name {
			return i
		}
	}
	return -1
}
