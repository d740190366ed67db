package validator_test

import (
	"fmt"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/willrun/willrun/validator"
)

func transform(t *testing.T, base *appsv1.DaemonSet, spec string, options validator.Options) *appsv1.DaemonSet {
	t.Helper()
	set, err := validator.Transform(base, specOf(t, spec), options)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func podOf(t *testing.T, base *appsv1.DaemonSet, spec string) corev1.PodSpec {
	t.Helper()
	return transform(t, base, spec, validator.Options{}).Spec.Template.Spec
}

func TestMainContainer(t *testing.T) {
	base := validator.Base()
	base.Spec.Template.Spec.ImagePullSecrets = []corev1.LocalObjectReference{{Name: "b"}}
	pod := podOf(t, base,
		"validator: {args: [sleep 1], env: [{name: A, value: b}], imagePullSecrets: [a, b, a], hostNetwork: true}")
	equal(t, "args", pod.Containers[0].Args, []string{"sleep 1"})
	equal(t, "env", envOf(pod.Containers[0]), "A=b")
	equal(t, "pull policy", pod.Containers[0].ImagePullPolicy, corev1.PullIfNotPresent)
	equal(t, "secrets", pod.ImagePullSecrets, []corev1.LocalObjectReference{{Name: "b"}, {Name: "a"}})
	equal(t, "host network", pod.HostNetwork, true)
	equal(t, "DNS", pod.DNSPolicy, corev1.DNSClusterFirstWithHostNet)
	equal(t, "init containers", namesOf(pod.InitContainers),
		"driver-validation toolkit-validation cuda-validation plugin-validation")
	equal(t, "an init container's args", pod.InitContainers[0].Args, []string{"nvidia-validator"})
}

func TestRuntime(t *testing.T) {
	renamed := validator.SandboxBase()
	renamed.Name = "mine"
	nri := map[string]string{"nvidia.cdi.k8s.io/container.toolkit-validation": "management.nvidia.com/gpu=all"}
	for _, c := range []struct {
		base        *appsv1.DaemonSet
		spec        string
		crio        bool
		class       *string
		annotations map[string]string
	}{
		{base: validator.Base(), spec: "{}", class: new("nvidia")},
		{base: validator.Base(), spec: "operator: {runtimeClass: gpu}", crio: true, class: new("gpu")},
		{base: validator.Base(), spec: "cdi: {enabled: false}", class: new("nvidia")},
		{base: validator.Base(), spec: "cdi: {enabled: false}", crio: true},
		{base: validator.Base(), spec: "cdi: {nriPluginEnabled: true}", annotations: nri},
		{base: validator.SandboxBase(), spec: "cdi: {nriPluginEnabled: true}"},
		{base: renamed, spec: "{}"},
	} {
		template := transform(t, c.base, c.spec, validator.Options{CRIO: c.crio}).Spec.Template
		equal(t, c.spec, template.Spec.RuntimeClassName, c.class)
		equal(t, c.spec, template.Annotations, c.annotations)
		equal(t, "class passed on",
			strings.Contains(envOf(template.Spec.InitContainers[2]), "VALIDATOR_RUNTIME_CLASS"), c.class != nil)
	}
}

func TestUpdateStrategy(t *testing.T) {
	for written, want := range map[string]intstr.IntOrString{"3": intstr.FromInt32(3), "25%": intstr.FromString("25%")} {
		spec := fmt.Sprintf("daemonsets: {rollingUpdate: {maxUnavailable: %q}}", written)
		set := transform(t, validator.Base(), spec, validator.Options{})
		equal(t, written, *set.Spec.UpdateStrategy.RollingUpdate.MaxUnavailable, want)
	}
	for _, written := range []string{"one", "%", "1.5", "0", "0%", "-1", "+5%", "101%", "99999999999"} {
		spec := fmt.Sprintf("daemonsets: {rollingUpdate: {maxUnavailable: %q}}", written)
		if _, err := validator.Transform(validator.Base(), specOf(t, spec), validator.Options{}); err == nil {
			t.Errorf("maxUnavailable %q was accepted", written)
		}
	}
	set := transform(t, validator.Base(),
		"daemonsets: {updateStrategy: OnDelete, rollingUpdate: {maxUnavailable: one}}", validator.Options{})
	equal(t, "OnDelete", set.Spec.UpdateStrategy, appsv1.DaemonSetUpdateStrategy{Type: "OnDelete"})
}

func TestSharedPodSettings(t *testing.T) {
	base := validator.Base()
	base.Spec.Selector.MatchLabels["tier"], base.Spec.Template.Labels["tier"] = "gpu", "gpu"
	set := transform(t, base, `
daemonsets:
  labels: {app: x, app.kubernetes.io/part-of: x, tier: x, team: ml}
  annotations: {a: b}
  priorityClassName: high
  podSecurityContext: {fsGroup: 7}
  tolerations: [{key: dedicated, operator: Exists}]`, validator.Options{})
	equal(t, "the DaemonSet's labels", set.Labels,
		map[string]string{"app": "x", "app.kubernetes.io/part-of": "x", "tier": "x", "team": "ml"})
	equal(t, "the DaemonSet's annotations", set.Annotations, map[string]string{"a": "b"})
	template := set.Spec.Template
	equal(t, "metadata", template.ObjectMeta, metav1.ObjectMeta{
		Labels: map[string]string{
			"app":                       validator.Name,
			"app.kubernetes.io/part-of": "gpu-operator",
			"tier":                      "gpu",
			"team":                      "ml",
		},
		Annotations: map[string]string{"a": "b"},
	})
	equal(t, "priority", template.Spec.PriorityClassName, "high")
	equal(t, "security", template.Spec.SecurityContext, &corev1.PodSecurityContext{FSGroup: new(int64(7))})
	equal(t, "tolerations", template.Spec.Tolerations,
		[]corev1.Toleration{{Key: "dedicated", Operator: "Exists"}, validator.GPUToleration()})
	equal(t, "a toleration of all", podOf(t, base, "daemonsets: {tolerations: [{operator: Exists}]}").Tolerations,
		[]corev1.Toleration{{Operator: "Exists"}})
}

func TestHostPaths(t *testing.T) {
	const spec = "hostPaths: {rootFS: /sysroot, driverInstallDir: /opt/nvidia}"
	paths := func(pod corev1.PodSpec) (paths []string) {
		for _, volume := range pod.Volumes[1:] {
			paths = append(paths, volume.HostPath.Path)
		}
		return paths
	}
	pod := podOf(t, validator.Base(), spec)
	equal(t, "volumes", paths(pod), []string{"/opt/nvidia", "/sysroot", "/sysroot/dev/char"})
	equal(t, "driver env", envOf(pod.InitContainers[0]),
		"WITH_WAIT=true COMPONENT=driver OPERATOR_NAMESPACE<metadata.namespace "+
			"HOST_ROOT=/sysroot DRIVER_INSTALL_DIR=/opt/nvidia DRIVER_INSTALL_DIR_CTR_PATH=/opt/nvidia")
	equal(t, "driver mount", pod.InitContainers[0].VolumeMounts[1].MountPath, "/opt/nvidia")
	equal(t, "main env", envOf(pod.Containers[0]), "HOST_ROOT=/sysroot")
	equal(t, "sandbox volumes", paths(podOf(t, validator.SandboxBase(), spec)), []string{"/opt/nvidia", "/sysroot"})
	equal(t, "defaults written out",
		podOf(t, validator.Base(), "hostPaths: {rootFS: /, driverInstallDir: /run/nvidia/driver}"),
		podOf(t, validator.Base(), "{}"))
}

func TestTransformIsIdempotentAndLeavesItsInputs(t *testing.T) {
	const text = "{hostPaths: {rootFS: /h}, " +
		"validator: {imagePullSecrets: [a], resources: {limits: {cpu: 1}}, cuda: {env: [{name: A, value: b}]}}}"
	base, spec := validator.Base(), specOf(t, text)
	once, err := validator.Transform(base, spec, validator.Options{})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "a second pass", transform(t, once, text, validator.Options{}), once)
	clear(once.Spec.Template.Spec.Containers[0].Resources.Limits)
	equal(t, "base", base, validator.Base())
	equal(t, "spec", spec, specOf(t, text))
}

func TestOwnBases(t *testing.T) {
	if _, err := validator.Transform(&appsv1.DaemonSet{}, specOf(t, "{}"), validator.Options{}); err == nil {
		t.Error("a DaemonSet with no container was accepted")
	}
	base := &appsv1.DaemonSet{ObjectMeta: metav1.ObjectMeta{Namespace: "mine"}}
	base.Spec.Template.Spec = corev1.PodSpec{
		Containers: []corev1.Container{{Name: "main"}},
		Volumes:    []corev1.Volume{{Name: "host-root"}},
	}
	set := transform(t, base,
		"{hostPaths: {rootFS: /h, driverInstallDir: /d}, daemonsets: {labels: {a: b}}}", validator.Options{})
	equal(t, "namespace", set.Namespace, "mine")
	equal(t, "image", set.Spec.Template.Spec.Containers[0].Image, image)
}

func TestRender(t *testing.T) {
	objects, err := validator.Render(specOf(t, `{validator: {image: ""}, sandboxWorkloads: {enabled: true}}`),
		validator.Options{Namespace: "ops", DefaultImage: "fallback"})
	if err != nil {
		t.Fatal(err)
	}
	var got, want []string
	for _, object := range objects {
		meta := object.(metav1.Object)
		got = append(got, object.GetObjectKind().GroupVersionKind().Kind+" "+meta.GetNamespace()+"/"+meta.GetName())
	}
	for _, name := range []string{validator.Name, validator.SandboxName} {
		for _, kind := range []string{
			"ServiceAccount ops/",
			"Role ops/",
			"ClusterRole /",
			"RoleBinding ops/",
			"ClusterRoleBinding /",
			"DaemonSet ops/",
		} {
			want = append(want, kind+name)
		}
	}
	equal(t, "objects", got, want)
	sandbox := objects[len(objects)-1].(*appsv1.DaemonSet).Spec.Template.Spec
	equal(t, "sandbox containers", namesOf(sandbox.InitContainers),
		"vfio-pci-validation vgpu-manager-validation vgpu-devices-validation")
	equal(t, "image", sandbox.InitContainers[0].Image, "fallback")
}
