package validator

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Options are what the operator knows and a ClusterPolicy does not say.
type Options struct {
	// Namespace is the operator's. When it is empty, a DaemonSet keeps its own, and otherwise gets gpu-operator.
	Namespace string
	// DefaultImage is used when the policy names no image, as the operator uses its VALIDATOR_IMAGE.
	DefaultImage string
	// CRIO is set when every GPU node runs CRI-O.
	CRIO bool
}

// Transform returns a copy of a validator DaemonSet with the policy applied. Its first container is taken as the
// main one, and it is taken as the sandbox validator when it has that name or only sandbox components.
//
// Mirrors TransformValidator and TransformSandboxValidator,
// github.com/NVIDIA/gpu-operator@v26.7.0 controllers/object_controls.go.
func Transform(base *appsv1.DaemonSet, policy *Spec, options Options) (*appsv1.DaemonSet, error) {
	spec := *policy
	if _, err := spec.Validator.Reference(); errors.Is(err, ErrNoImage) {
		spec.Validator.Image = options.DefaultImage
	}
	set := base.DeepCopy()
	set.Namespace = cmp.Or(options.Namespace, set.Namespace, "gpu-operator")
	template := &set.Spec.Template
	pod := &template.Spec

	if err := spec.DaemonSets.applyTo(set); err != nil {
		return nil, err
	}
	spec.HostPaths.applyTo(pod)
	if err := spec.Validator.applyTo(pod); err != nil {
		return nil, err
	}
	if !isSandbox(set) {
		chooseRuntime(template, &spec, options.CRIO)
	}
	for _, component := range Components() {
		if err := TransformComponent(pod, &spec, component); err != nil {
			return nil, err
		}
	}
	spec.DaemonSets.label(set)
	return set, nil
}

func isSandbox(set *appsv1.DaemonSet) bool {
	has := func(sandbox bool) bool {
		return slices.ContainsFunc(Components(), func(c Component) bool {
			return c.Sandbox() == sandbox && initContainer(&set.Spec.Template.Spec, c) != nil
		})
	}
	return set.Name == SandboxName || has(true) && !has(false)
}

func initContainer(pod *corev1.PodSpec, component Component) *corev1.Container {
	at := slices.IndexFunc(pod.InitContainers, func(c corev1.Container) bool {
		return c.Name == component.ContainerName()
	})
	if at < 0 {
		return nil
	}
	return &pod.InitContainers[at]
}

// MaxUnavailable returns how many nodes an update may take at once, or nil when the policy leaves that alone.
// A value that the operator or the API server would refuse is an error.
func (d *DaemonSets) MaxUnavailable() (*intstr.IntOrString, error) {
	written := d.RollingUpdate.MaxUnavailable
	if written == "" || d.UpdateStrategy == string(appsv1.OnDeleteDaemonSetStrategyType) {
		return nil, nil
	}
	digits, percent := strings.CutSuffix(written, "%")
	n, err := strconv.ParseInt(digits, 10, 32)
	switch {
	case err != nil, percent && digits[0] == '+':
		return nil, fmt.Errorf("maxUnavailable %q is neither a whole number nor a percentage", written)
	case n < 1, percent && n > 100:
		return nil, fmt.Errorf("maxUnavailable %q must be at least 1, or from 1%% to 100%%", written)
	case percent:
		return new(intstr.FromString(written)), nil
	}
	return new(intstr.FromInt32(int32(n))), nil
}

// ToleratesGPUTaint reports whether the tolerations tolerate a NoSchedule taint with the key nvidia.com/gpu,
// for at least one value.
func ToleratesGPUTaint(tolerations []corev1.Toleration) bool {
	gpu := GPUToleration()
	return slices.ContainsFunc(tolerations, func(t corev1.Toleration) bool {
		return (t.Key == gpu.Key || t.Key == "" && t.Operator == corev1.TolerationOpExists) &&
			(t.Effect == "" || t.Effect == gpu.Effect)
	})
}

// Mirrors applyCommonDaemonsetConfig and applyUpdateStrategyConfig,
// github.com/NVIDIA/gpu-operator@v26.7.0 controllers/object_controls.go.
func (d *DaemonSets) applyTo(set *appsv1.DaemonSet) error {
	switch maxUnavailable, err := d.MaxUnavailable(); {
	case err != nil:
		return fmt.Errorf("spec.daemonsets.rollingUpdate: %w", err)
	case maxUnavailable != nil:
		set.Spec.UpdateStrategy = appsv1.DaemonSetUpdateStrategy{
			Type:          appsv1.RollingUpdateDaemonSetStrategyType,
			RollingUpdate: &appsv1.RollingUpdateDaemonSet{MaxUnavailable: maxUnavailable},
		}
	case d.UpdateStrategy == string(appsv1.OnDeleteDaemonSetStrategyType):
		set.Spec.UpdateStrategy = appsv1.DaemonSetUpdateStrategy{Type: appsv1.OnDeleteDaemonSetStrategyType}
	}

	pod := &set.Spec.Template.Spec
	pod.PriorityClassName = cmp.Or(d.PriorityClassName, pod.PriorityClassName)
	if d.PodSecurityContext != nil {
		pod.SecurityContext = d.PodSecurityContext.DeepCopy()
	}
	if len(d.Tolerations) > 0 {
		wouldLoseGPUNodes := ToleratesGPUTaint(pod.Tolerations) && !ToleratesGPUTaint(d.Tolerations)
		pod.Tolerations = nil
		for _, toleration := range d.Tolerations {
			pod.Tolerations = append(pod.Tolerations, *toleration.DeepCopy())
		}
		if wouldLoseGPUNodes {
			pod.Tolerations = append(pod.Tolerations, GPUToleration())
		}
	}
	return nil
}

// label adds the policy's labels and annotations to the DaemonSet and its pods. The pods keep the labels that select
// them: a selector cannot change.
// Mirrors DaemonSet and applyCommonDaemonsetMetadata,
// github.com/NVIDIA/gpu-operator@v26.7.0 controllers/object_controls.go.
func (d *DaemonSets) label(set *appsv1.DaemonSet) {
	meta := &set.Spec.Template.ObjectMeta
	selector := cmp.Or(set.Spec.Selector, &metav1.LabelSelector{})
	for key, value := range d.Labels {
		metav1.SetMetaDataLabel(&set.ObjectMeta, key, value)
		if _, selects := selector.MatchLabels[key]; !selects && key != appLabel && key != partOfLabel {
			metav1.SetMetaDataLabel(meta, key, value)
		}
	}
	for key, value := range d.Annotations {
		metav1.SetMetaDataAnnotation(&set.ObjectMeta, key, value)
		metav1.SetMetaDataAnnotation(meta, key, value)
	}
}

func (h *HostPaths) applyTo(pod *corev1.PodSpec) {
	if h.RootFS != "" && h.RootFS != "/" {
		setHostRoot(pod, h.RootFS)
	}
	if h.DriverInstallDir != "" && h.DriverInstallDir != DefaultDriverDir {
		setDriverInstallDir(pod, h.DriverInstallDir)
	}
}

// Mirrors transformForHostRoot, github.com/NVIDIA/gpu-operator@v26.7.0 controllers/object_controls.go.
func setHostRoot(pod *corev1.PodSpec, root string) {
	moveVolume(pod, devCharVolume, path.Join(root, "dev/char"))
	mountsRoot := moveVolume(pod, hostRootVolume, root)
	if !mountsRoot {
		return
	}
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			setEnv(&containers[i], "HOST_ROOT", root)
		}
	}
}

// Mirrors transformForDriverInstallDir, github.com/NVIDIA/gpu-operator@v26.7.0 controllers/object_controls.go.
func setDriverInstallDir(pod *corev1.PodSpec, dir string) {
	// This volume's mount stays where it is: NVIDIA's vgpu-manager validation looks nowhere else.
	moveVolume(pod, sandboxDriverVolume, dir)
	mountsDriver := moveVolume(pod, driverVolume, dir)
	container := initContainer(pod, ComponentDriver)
	if !mountsDriver || container == nil {
		return
	}
	setEnv(container, "DRIVER_INSTALL_DIR", dir)
	setEnv(container, "DRIVER_INSTALL_DIR_CTR_PATH", dir)
	for i := range container.VolumeMounts {
		if mount := &container.VolumeMounts[i]; mount.Name == driverVolume {
			mount.MountPath = dir
		}
	}
}

// moveVolume points a hostPath volume at another folder, and reports whether the pod has it.
func moveVolume(pod *corev1.PodSpec, name, dir string) bool {
	for _, volume := range pod.Volumes {
		if volume.Name == name && volume.HostPath != nil {
			volume.HostPath.Path = dir
			return true
		}
	}
	return false
}

// Mirrors TransformValidatorShared, github.com/NVIDIA/gpu-operator@v26.7.0 controllers/object_controls.go.
func (v *Validator) applyTo(pod *corev1.PodSpec) error {
	if len(pod.Containers) == 0 {
		return errors.New("the DaemonSet has no container")
	}
	main := &pod.Containers[0]
	if err := applyValidator(main, v); err != nil {
		return err
	}
	main.ImagePullPolicy = v.PullPolicy()
	if len(v.Args) > 0 {
		main.Args = slices.Clone(v.Args)
	}
	for _, name := range v.ImagePullSecrets {
		if secret := (corev1.LocalObjectReference{Name: name}); !slices.Contains(pod.ImagePullSecrets, secret) {
			pod.ImagePullSecrets = append(pod.ImagePullSecrets, secret)
		}
	}
	if v.HostNetwork {
		pod.HostNetwork = true
		pod.DNSPolicy = corev1.DNSClusterFirstWithHostNet
	}
	return setPolicyEnv(main, "spec.validator.env", v.Env)
}

// chooseRuntime arranges for the driver to be injected into the pod: by the NRI plugin, by CRI-O's hook, or else
// by a runtime class.
// Mirrors setRuntimeClassName and setNRIPluginAnnotation,
// github.com/NVIDIA/gpu-operator@v26.7.0 controllers/object_controls.go.
func chooseRuntime(template *corev1.PodTemplateSpec, spec *Spec, crio bool) {
	switch {
	case spec.CDI.NRIPluginEnabled:
		if toolkit := initContainer(&template.Spec, ComponentToolkit); toolkit != nil {
			key, value := NRIAnnotation(toolkit.Name)
			metav1.SetMetaDataAnnotation(&template.ObjectMeta, key, value)
		}
	case crio && spec.CDI.Off():
	default:
		template.Spec.RuntimeClassName = new(cmp.Or(spec.Operator.RuntimeClass, "nvidia"))
	}
}
