// Package gpuoperator holds the rules for the NVIDIA GPU Operator's ClusterPolicy, as of v26.7: what the API server
// or the operator refuses, and what both accept and then does not work.
package gpuoperator

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/validator"
)

// Rules lists the rules of this package.
var Rules = []*rules.Rule{
	missingKey, badValue,
	nriUnusable, partialImage, precompiledConflict, badMaxUnavailable, envOverFieldRef,
	unusedValidatorEnv, misspelledPullPolicy, gpuTaintNotTolerated, ignoredField,
	notTheActivePolicy, unsupported, sharingConflict, gkeSettings,
}

// forSpec adapts a check of a ClusterPolicy's spec.
func forSpec(check func(*rules.Pass, *validator.Spec)) func(*rules.Pass) {
	return rules.For(func(p *rules.Pass, policy *validator.ClusterPolicy) { check(p, &policy.Spec) })
}

// at returns the path of a field below spec, given with dots.
func at(dotted string) *field.Path { return field.NewPath("spec", strings.Split(dotted, ".")...) }

// container is one that the operator builds from a part of the policy.
type container struct {
	key   string
	image *validator.ImageSpec
	env   []validator.EnvVar
	// fieldRefs are the variables that it has from the downward API.
	fieldRefs []string
}

// buildsDriver reports whether the driver's DaemonSet comes from the policy.
func buildsDriver(spec *validator.Spec) bool {
	return !spec.Driver.Off() && !spec.Driver.UseNvidiaDriverCRD
}

// deployed lists the containers that the operator builds. It never reads the rest of the policy.
func deployed(spec *validator.Spec) []container {
	const node, namespace, pod, podNamespace = "NODE_NAME", "NAMESPACE", "POD_NAME", "POD_NAMESPACE"
	var list []container
	add := func(on bool, key string, from *validator.Container, fieldRefs ...string) {
		if on {
			list = append(list, container{key, &from.ImageSpec, from.Env, fieldRefs})
		}
	}
	addManager := func(on bool, key string, from *validator.DriverManager) {
		add(on, key, &validator.Container{ImageSpec: from.ImageSpec, Env: from.Env}, node, "OPERATOR_NAMESPACE")
	}
	driver := buildsDriver(spec)
	sandbox := spec.SandboxWorkloads.On()
	kata := spec.SandboxWorkloads.Mode == "kata"
	vgpu := sandbox && spec.VGPUManager.On() && !spec.Driver.UseNvidiaDriverCRD
	vfio := sandbox && spec.VFIOManager.On()

	add(true, "validator", &spec.Validator.Container)
	add(driver, "driver", &spec.Driver.Container, node, "NODE_IP")
	addManager(driver, "driver.manager", &spec.Driver.Manager)
	add(driver && spec.GDS.On(), "gds", &spec.GDS.Container)
	add(driver && spec.GDRCopy.On(), "gdrcopy", &spec.GDRCopy.Container)
	add(!spec.Toolkit.Off(), "toolkit", &spec.Toolkit.Container)
	add(!spec.DevicePlugin.Off(), "devicePlugin", &spec.DevicePlugin.Container)
	add(!spec.DCGM.Off(), "dcgm", &spec.DCGM.Container)
	add(!spec.DCGMExporter.Off(), "dcgmExporter", &spec.DCGMExporter.Container, node)
	add(!spec.GFD.Off(), "gfd", &spec.GFD.Container, node, namespace, pod)
	add(!spec.MIGManager.Off(), "migManager", &spec.MIGManager.Container, node, pod, podNamespace,
		"DEFAULT_GPU_CLIENTS_NAMESPACE")
	add(spec.NodeStatusExporter.On(), "nodeStatusExporter", &spec.NodeStatusExporter.Container, node, "OPERATOR_NAMESPACE")
	add(vgpu, "vgpuManager", &spec.VGPUManager.Container)
	addManager(vgpu, "vgpuManager.driverManager", &spec.VGPUManager.DriverManager)
	add(vfio, "vfioManager", &spec.VFIOManager.Container)
	addManager(vfio, "vfioManager.driverManager", &spec.VFIOManager.DriverManager)
	add(sandbox && spec.VGPUDeviceManager.On(), "vgpuDeviceManager", &spec.VGPUDeviceManager.Container, node, namespace)
	add(sandbox && !kata && spec.SandboxDevicePlugin.On(),
		"sandboxDevicePlugin", &spec.SandboxDevicePlugin.Container, node, podNamespace)
	add(sandbox && kata && spec.KataSandboxDevicePlugin.On(),
		"kataSandboxDevicePlugin", &spec.KataSandboxDevicePlugin.Container, node, podNamespace)
	add(sandbox && kata && spec.CCManager.On(), "ccManager", &spec.CCManager.Container, node)

	for _, component := range validator.Components() {
		key, env := component.Env(spec)
		if len(env) > 0 && component.Enabled(spec) && (sandbox || !component.Sandbox()) {
			var fieldRefs []string
			for _, entry := range component.Container().Env {
				if entry.ValueFrom != nil {
					fieldRefs = append(fieldRefs, entry.Name)
				}
			}
			add(true, "validator."+key, &validator.Container{Env: env}, fieldRefs...)
		}
	}
	return list
}
