package validator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Component is a part of a node's GPU software that one init container validates.
type Component string

// The components of the validator DaemonSet, then those of the sandbox validator.
const (
	ComponentDriver   Component = "driver"
	ComponentNvidiaFS Component = "nvidia-fs"
	ComponentGDRCopy  Component = "gdrcopy"
	ComponentToolkit  Component = "toolkit"
	ComponentCUDA     Component = "cuda"
	ComponentPlugin   Component = "plugin"

	ComponentCCManager   Component = "cc-manager"
	ComponentVFIOPCI     Component = "vfio-pci"
	ComponentVGPUManager Component = "vgpu-manager"
	ComponentVGPUDevices Component = "vgpu-devices"
)

// Components returns every component, in the order in which they are validated.
func Components() []Component {
	return []Component{
		ComponentDriver, ComponentNvidiaFS, ComponentGDRCopy, ComponentToolkit, ComponentCUDA, ComponentPlugin,
		ComponentCCManager, ComponentVFIOPCI, ComponentVGPUManager, ComponentVGPUDevices,
	}
}

// ContainerName returns the name of the component's init container.
func (c Component) ContainerName() string { return string(c) + "-validation" }

// Sandbox reports whether the component belongs to the sandbox validator.
func (c Component) Sandbox() bool {
	return c == ComponentCCManager || c == ComponentVFIOPCI || c == ComponentVGPUManager || c == ComponentVGPUDevices
}

// Enabled reports whether the policy keeps the component's container. The driver and the toolkit are validated
// even when the operator does not install them.
func (c Component) Enabled(spec *Spec) bool {
	switch c {
	case ComponentPlugin:
		return !spec.DevicePlugin.Off()
	case ComponentNvidiaFS:
		return spec.GDS.On()
	case ComponentGDRCopy:
		return spec.GDRCopy.On()
	case ComponentCCManager:
		return spec.CCManager.On()
	}
	return true
}

// Env returns the env that the policy gives the component, and its key under spec.validator.
// The key is empty for a component that has none.
func (c Component) Env(spec *Spec) (key string, env []EnvVar) {
	switch v := &spec.Validator; c {
	case ComponentDriver:
		return "driver", v.Driver.Env
	case ComponentToolkit:
		return "toolkit", v.Toolkit.Env
	case ComponentCUDA:
		return "cuda", v.CUDA.Env
	case ComponentPlugin:
		return "plugin", v.Plugin.Env
	case ComponentVFIOPCI:
		return "vfioPCI", v.VFIOPCI.Env
	case ComponentVGPUManager:
		return "vgpuManager", v.VGPUManager.Env
	case ComponentVGPUDevices:
		return "vgpuDevices", v.VGPUDevices.Env
	}
	return "", nil
}

// TransformComponent applies the policy to the init container named exactly [Component.ContainerName].
//
// A component that is off loses its container. Otherwise the container gets the validator's image, pull policy
// and resources, runs as root, and has its env set: first what the component needs, then the policy's own entries.
// Set the pod's runtime class beforehand, since cuda and plugin pass it on to their test pods.
//
// A pod without that container is left alone, and so is any pod when there is an error.
// The pod shares no memory with the policy afterwards.
//
// Mirrors TransformValidatorComponent, github.com/NVIDIA/gpu-operator@v26.7.0 controllers/object_controls.go.
func TransformComponent(pod *corev1.PodSpec, spec *Spec, component Component) error {
	if !slices.Contains(Components(), component) {
		return fmt.Errorf("there is no component %q: the components are %v", component, Components())
	}
	named := func(c corev1.Container) bool { return c.Name == component.ContainerName() }
	if !component.Enabled(spec) {
		pod.InitContainers = slices.DeleteFunc(pod.InitContainers, named)
		return nil
	}
	at := slices.IndexFunc(pod.InitContainers, named)
	if at < 0 {
		return nil
	}
	container := pod.InitContainers[at].DeepCopy()
	if err := applyValidator(container, &spec.Validator); err != nil {
		return err
	}

	switch component {
	case ComponentCUDA:
		describeTestPod(container, pod, &spec.Validator)
	case ComponentPlugin:
		describeTestPod(container, pod, &spec.Validator)
		setEnv(container, "MIG_STRATEGY", spec.MIG.Strategy)
	case ComponentVFIOPCI, ComponentVGPUManager, ComponentVGPUDevices:
		setEnv(container, "DEFAULT_GPU_WORKLOAD_CONFIG", cmp.Or(spec.SandboxWorkloads.DefaultWorkload, WorkloadContainer))
	}
	key, env := component.Env(spec)
	if err := setPolicyEnv(container, "spec.validator."+key+".env", env); err != nil {
		return err
	}
	pod.InitContainers[at] = *container
	return nil
}

// applyValidator gives a container what all of the validator's containers share.
func applyValidator(container *corev1.Container, validator *Validator) error {
	image, err := validator.Reference()
	if err != nil {
		return fmt.Errorf("spec.validator: %w", err)
	}
	container.Image = image
	if validator.ImagePullPolicy != "" {
		container.ImagePullPolicy = validator.PullPolicy()
	}
	if resources := validator.Resources; resources != nil {
		container.Resources.Limits = resources.Limits.DeepCopy()
		container.Resources.Requests = resources.Requests.DeepCopy()
	}
	if container.SecurityContext == nil {
		container.SecurityContext = &corev1.SecurityContext{}
	}
	container.SecurityContext.RunAsUser = new(int64(0))
	return nil
}

// describeTestPod tells a validation how to make the pod in which it runs a GPU program.
func describeTestPod(container *corev1.Container, pod *corev1.PodSpec, validator *Validator) {
	setEnv(container, "VALIDATOR_IMAGE", container.Image)
	pullPolicy := ""
	if validator.ImagePullPolicy != "" {
		// Passed on unchanged, a misspelled policy would get the test pod refused.
		pullPolicy = string(validator.PullPolicy())
	}
	setEnv(container, "VALIDATOR_IMAGE_PULL_POLICY", pullPolicy)
	if len(validator.ImagePullSecrets) > 0 {
		setEnv(container, "VALIDATOR_IMAGE_PULL_SECRETS", strings.Join(validator.ImagePullSecrets, ","))
	}
	if pod.RuntimeClassName != nil {
		setEnv(container, "VALIDATOR_RUNTIME_CLASS", *pod.RuntimeClassName)
	}
}

func setPolicyEnv(container *corev1.Container, path string, env []EnvVar) error {
	for i, entry := range env {
		if entry.Name == "" {
			return fmt.Errorf("%s[%d] has no name", path, i)
		}
		setEnv(container, entry.Name, entry.Value)
	}
	return nil
}

// setEnv sets a variable where it stands, or appends it. Every entry of the name is set, because the kubelet
// takes the last. A value replaces a valueFrom, since the API server refuses both together; an empty one leaves it.
func setEnv(container *corev1.Container, name, value string) {
	found := false
	for i := range container.Env {
		if entry := &container.Env[i]; entry.Name == name {
			found = true
			entry.Value = value
			if value != "" {
				entry.ValueFrom = nil
			}
		}
	}
	if !found {
		container.Env = append(container.Env, corev1.EnvVar{Name: name, Value: value})
	}
}
