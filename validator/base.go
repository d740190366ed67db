package validator

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Names and paths that the operator and its operands rely on.
const (
	// Name and SandboxName are those of the DaemonSets, their ServiceAccounts and their roles.
	Name        = "nvidia-operator-validator"
	SandboxName = "nvidia-sandbox-validator"
	// Program is what each init container runs.
	Program = "nvidia-validator"
	// StatusDir holds a file for each validation that has passed.
	StatusDir = "/run/nvidia/validations"
	// ReadySuffix, after a component's name, names its file there. FailedSuffix names the file in which
	// willrun-node says why a validation failed.
	ReadySuffix  = "-ready"
	FailedSuffix = "-failed"
	// DefaultDriverDir is where a driver container shows its root on the host.
	DefaultDriverDir = "/run/nvidia/driver"
	// HostMount and DevCharMount are where a container finds the host's root and its /dev/char.
	HostMount    = "/host"
	DevCharMount = "/host-dev-char"
	// WorkloadLabel says what a node's GPUs are used for.
	WorkloadLabel = "nvidia.com/gpu.workload.config"
)

const (
	statusVolume        = "run-nvidia-validations"
	hostRootVolume      = "host-root"
	devCharVolume       = "host-dev-char"
	driverVolume        = "driver-install-dir"
	sandboxDriverVolume = "driver-install-path"

	appLabel    = "app"
	partOfLabel = "app.kubernetes.io/part-of"
)

// GPUToleration lets a pod onto nodes that are kept for GPU work.
func GPUToleration() corev1.Toleration {
	return corev1.Toleration{
		Key:      "nvidia.com/gpu",
		Operator: corev1.TolerationOpExists,
		Effect:   corev1.TaintEffectNoSchedule,
	}
}

// NRIAnnotation returns the pod annotation that has the operator's NRI plugin give a container every GPU.
func NRIAnnotation(container string) (key, value string) {
	return "nvidia.cdi.k8s.io/container." + container, "management.nvidia.com/gpu=all"
}

// Base returns the validator DaemonSet before any policy is applied. It has no images yet.
//
// Mirrors github.com/NVIDIA/gpu-operator@v26.7.0 assets/state-operator-validation/0500_daemonset.yaml.
func Base() *appsv1.DaemonSet {
	return base(Name, "nvidia.com/gpu.deploy.operator-validator", "*"+ReadySuffix, false,
		hostVolume(driverVolume, DefaultDriverDir), hostVolume(hostRootVolume, "/"), hostVolume(devCharVolume, "/dev/char"))
}

// SandboxBase is [Base] for the nodes that give their GPUs to virtual machines.
//
// Mirrors github.com/NVIDIA/gpu-operator@v26.7.0 assets/state-sandbox-validation/0500_daemonset.yaml.
func SandboxBase() *appsv1.DaemonSet {
	return base(SandboxName, "nvidia.com/gpu.deploy.sandbox-validator", "*", true,
		hostVolume(sandboxDriverVolume, DefaultDriverDir), hostVolume(hostRootVolume, "/"))
}

func base(name, nodeLabel, statusFiles string, sandbox bool, volumes ...corev1.Volume) *appsv1.DaemonSet {
	status := hostVolume(statusVolume, StatusDir)
	status.HostPath.Type = new(corev1.HostPathDirectoryOrCreate)

	sleeper := shellContainer(name, "echo all validations are successful; while true; do sleep 86400; done")
	sleeper.Lifecycle = &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{
		Exec: &corev1.ExecAction{Command: []string{"sh", "-c", "rm -f " + StatusDir + "/" + statusFiles}},
	}}
	pod := corev1.PodSpec{
		NodeSelector:       map[string]string{nodeLabel: "true"},
		Tolerations:        []corev1.Toleration{GPUToleration()},
		PriorityClassName:  "system-node-critical",
		ServiceAccountName: name,
		Containers:         []corev1.Container{sleeper},
		Volumes:            append([]corev1.Volume{status}, volumes...),
	}
	for _, component := range Components() {
		if component.Sandbox() == sandbox {
			pod.InitContainers = append(pod.InitContainers, component.Container())
		}
	}
	labels := func() map[string]string { return map[string]string{appLabel: name, partOfLabel: "gpu-operator"} }
	return &appsv1.DaemonSet{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apps/v1", Kind: "DaemonSet"},
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels()},
		Spec: appsv1.DaemonSetSpec{
			Selector: &metav1.LabelSelector{MatchLabels: labels()},
			Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels()}, Spec: pod},
		},
	}
}

// Container returns the component's init container before any policy is applied.
func (c Component) Container() corev1.Container {
	var (
		which     = corev1.EnvVar{Name: "COMPONENT", Value: string(c)}
		wait      = corev1.EnvVar{Name: "WITH_WAIT", Value: "true"}
		once      = corev1.EnvVar{Name: "WITH_WAIT", Value: "false"}
		node      = fieldEnv("NODE_NAME", "spec.nodeName")
		namespace = fieldEnv("OPERATOR_NAMESPACE", "metadata.namespace")
		hostRoot  = corev1.VolumeMount{
			Name: hostRootVolume, MountPath: HostMount, ReadOnly: true,
			MountPropagation: new(corev1.MountPropagationHostToContainer),
		}
		driver = corev1.VolumeMount{
			Name: driverVolume, MountPath: DefaultDriverDir,
			MountPropagation: new(corev1.MountPropagationHostToContainer),
		}
	)
	container := shellContainer(c.ContainerName(), Program)
	status := container.VolumeMounts[0]
	switch c {
	case ComponentDriver:
		container.Env = []corev1.EnvVar{wait, which, namespace}
		container.VolumeMounts = []corev1.VolumeMount{
			hostRoot, driver, status, {Name: devCharVolume, MountPath: DevCharMount},
		}
	case ComponentNvidiaFS, ComponentGDRCopy:
		container.Env = []corev1.EnvVar{wait, which}
	case ComponentToolkit:
		container.Env = []corev1.EnvVar{{Name: "NVIDIA_VISIBLE_DEVICES", Value: "all"}, once, which}
	case ComponentCUDA:
		container.Env = []corev1.EnvVar{once, which, node, namespace}
	case ComponentPlugin:
		container.Env = []corev1.EnvVar{
			which,
			once,
			{Name: "WITH_WORKLOAD", Value: "false"},
			{Name: "MIG_STRATEGY"},
			node,
			namespace,
		}
	default:
		container.Env = []corev1.EnvVar{wait, which, node}
	}
	switch c {
	case ComponentVFIOPCI:
		container.VolumeMounts = []corev1.VolumeMount{hostRoot, status}
	case ComponentVGPUManager:
		driver.Name = sandboxDriverVolume
		container.VolumeMounts = []corev1.VolumeMount{hostRoot, driver, status}
	}
	switch c {
	case ComponentDriver, ComponentCCManager, ComponentVFIOPCI, ComponentVGPUManager:
		container.SecurityContext.SELinuxOptions = &corev1.SELinuxOptions{Level: "s0"}
	}
	return container
}

func shellContainer(name, script string) corev1.Container {
	return corev1.Container{
		Name: name, Command: []string{"sh", "-c"}, Args: []string{script},
		SecurityContext: &corev1.SecurityContext{Privileged: new(true)},
		VolumeMounts: []corev1.VolumeMount{{Name: statusVolume, MountPath: StatusDir,
			MountPropagation: new(corev1.MountPropagationBidirectional)}},
	}
}

func fieldEnv(name, path string) corev1.EnvVar {
	return corev1.EnvVar{
		Name:      name,
		ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: path}},
	}
}

func hostVolume(name, path string) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: path}}}
}
