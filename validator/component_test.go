package validator_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/validator"
)

const image = "example.com/validator:v1"

// specOf decodes a spec on top of one that only names the validator's image.
func specOf(t *testing.T, text string) *validator.Spec {
	t.Helper()
	spec := &validator.Spec{}
	spec.Validator.Image = image
	if err := yaml.UnmarshalStrict([]byte(text), spec); err != nil {
		t.Fatal(err)
	}
	return spec
}

// envOf formats a container's env in order, as NAME=value or NAME<field.
func envOf(container corev1.Container) string {
	var words []string
	for _, entry := range container.Env {
		word := entry.Name
		if entry.Value != "" || entry.ValueFrom == nil {
			word += "=" + entry.Value
		}
		if entry.ValueFrom != nil {
			word += "<" + entry.ValueFrom.FieldRef.FieldPath
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func namesOf(containers []corev1.Container) string {
	var names []string
	for _, container := range containers {
		names = append(names, container.Name)
	}
	return strings.Join(names, " ")
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestImageReference(t *testing.T) {
	for _, c := range []struct{ repository, image, version, want, err string }{
		{image: "r.example/v@sha256:ab", want: "r.example/v@sha256:ab"},
		{repository: "r.example", image: "v", version: "1.2", want: "r.example/v:1.2"},
		{repository: "r.example", image: "v", version: "sha256:ab", want: "r.example/v@sha256:ab"},
		{repository: "r.example", image: "v", err: "has no version:"},
		{image: "v", version: "1", err: "has no repository:"},
		{version: "1", err: "has no repository and no image:"},
		{err: "no image is set"},
	} {
		got, err := (&validator.ImageSpec{Repository: c.repository, Image: c.image, Version: c.version}).Reference()
		if got != c.want || (err == nil) != (c.err == "") || !strings.Contains(fmt.Sprint(err), c.err) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestEachComponentGetsItsEnvInOrder(t *testing.T) {
	spec := specOf(t, `
mig: {strategy: mixed}
gds: {enabled: true}
gdrcopy: {enabled: true}
ccManager: {enabled: true}
sandboxWorkloads: {defaultWorkload: vm-vgpu}
validator:
  imagePullPolicy: Always
  imagePullSecrets: [a, b]
  resources: {limits: {memory: 1Gi}}
  env: [{name: MAIN, value: only}]
  driver: {env: [{name: OWN, value: driver}, {name: WITH_WAIT, value: "false"}]}
  toolkit: {env: [{name: OWN, value: toolkit}]}
  cuda: {env: [{name: OWN, value: first}, {name: OWN, value: cuda}]}
  plugin: {env: [{name: OWN, value: plugin}, {name: WITH_WORKLOAD, value: "true"}]}
  vfioPCI: {env: [{name: OWN, value: vfio}]}
  vgpuManager: {env: [{name: DEFAULT_GPU_WORKLOAD_CONFIG, value: mine}]}
  vgpuDevices: {env: [{name: OWN, value: devices}]}`)
	const (
		node      = " NODE_NAME<spec.nodeName"
		namespace = " OPERATOR_NAMESPACE<metadata.namespace"
		testPod   = " VALIDATOR_IMAGE=" + image + " VALIDATOR_IMAGE_PULL_POLICY=Always" +
			" VALIDATOR_IMAGE_PULL_SECRETS=a,b VALIDATOR_RUNTIME_CLASS=gpu"
	)
	want := map[validator.Component]string{
		"driver":    "WITH_WAIT=false COMPONENT=driver" + namespace + " OWN=driver",
		"nvidia-fs": "WITH_WAIT=true COMPONENT=nvidia-fs",
		"gdrcopy":   "WITH_WAIT=true COMPONENT=gdrcopy",
		"toolkit":   "NVIDIA_VISIBLE_DEVICES=all WITH_WAIT=false COMPONENT=toolkit OWN=toolkit",
		"cuda":      "WITH_WAIT=false COMPONENT=cuda" + node + namespace + testPod + " OWN=cuda",
		"plugin": "COMPONENT=plugin WITH_WAIT=false WITH_WORKLOAD=true MIG_STRATEGY=mixed" +
			node + namespace + testPod + " OWN=plugin",
		"cc-manager":   "WITH_WAIT=true COMPONENT=cc-manager" + node,
		"vfio-pci":     "WITH_WAIT=true COMPONENT=vfio-pci" + node + " DEFAULT_GPU_WORKLOAD_CONFIG=vm-vgpu OWN=vfio",
		"vgpu-manager": "WITH_WAIT=true COMPONENT=vgpu-manager" + node + " DEFAULT_GPU_WORKLOAD_CONFIG=mine",
		"vgpu-devices": "WITH_WAIT=true COMPONENT=vgpu-devices" + node + " DEFAULT_GPU_WORKLOAD_CONFIG=vm-vgpu OWN=devices",
	}
	for _, component := range validator.Components() {
		t.Run(string(component), func(t *testing.T) {
			pod := &corev1.PodSpec{RuntimeClassName: new("gpu"), InitContainers: []corev1.Container{component.Container()}}
			if err := validator.TransformComponent(pod, spec, component); err != nil {
				t.Fatal(err)
			}
			got := pod.InitContainers[0]
			equal(t, "env", envOf(got), want[component])
			equal(t, "image", got.Image, image)
			equal(t, "pull policy", got.ImagePullPolicy, corev1.PullAlways)
			equal(t, "memory limit", got.Resources.Limits.Memory().String(), "1Gi")
			equal(t, "user", got.SecurityContext.RunAsUser, new(int64(0)))
			equal(t, "privileged", got.SecurityContext.Privileged, new(true))
		})
	}
}

func TestComponentsThatAreOffLoseOnlyTheirOwnContainer(t *testing.T) {
	for _, c := range []struct {
		component validator.Component
		spec      string
		kept      bool
	}{
		{"plugin", "{}", true},
		{"plugin", "devicePlugin: {enabled: false}", false},
		{"nvidia-fs", "{}", false},
		{"gdrcopy", "gdrcopy: {enabled: false}", false},
		{"cc-manager", "{}", false},
		{"driver", "driver: {enabled: false}", true},
		{"toolkit", "toolkit: {enabled: false}", true},
		{"vfio-pci", "vfioManager: {enabled: false}", true},
	} {
		name := c.component.ContainerName()
		pod := &corev1.PodSpec{InitContainers: []corev1.Container{{Name: "my-" + name}, {Name: name}, {Name: name + "-2"}}}
		if err := validator.TransformComponent(pod, specOf(t, c.spec), c.component); err != nil {
			t.Fatal(err)
		}
		want := []corev1.Container{{Name: "my-" + name}, {Name: name + "-2"}}
		got := pod.InitContainers
		equal(t, name+" kept under "+c.spec, len(got) == 3, c.kept)
		equal(t, "containers with like names", []corev1.Container{got[0], got[len(got)-1]}, want)
	}
}

func TestPullPolicy(t *testing.T) {
	for written, want := range map[string]string{"": "", "Never": "Never", "always": "IfNotPresent"} {
		spec := specOf(t, "{}")
		spec.Validator.ImagePullPolicy = written
		pod := &corev1.PodSpec{InitContainers: []corev1.Container{{Name: "cuda-validation"}}}
		if err := validator.TransformComponent(pod, spec, validator.ComponentCUDA); err != nil {
			t.Fatal(err)
		}
		equal(t, "policy", string(pod.InitContainers[0].ImagePullPolicy), want)
		equal(t, "env", envOf(pod.InitContainers[0]), "VALIDATOR_IMAGE="+image+" VALIDATOR_IMAGE_PULL_POLICY="+want)
	}
}

func TestAValueNeverStandsBesideAFieldRef(t *testing.T) {
	pod := &corev1.PodSpec{InitContainers: []corev1.Container{validator.ComponentCUDA.Container()}}
	spec := specOf(t, "validator: {cuda: {env: [{name: NODE_NAME, value: a}, {name: OPERATOR_NAMESPACE}]}}")
	if err := validator.TransformComponent(pod, spec, validator.ComponentCUDA); err != nil {
		t.Fatal(err)
	}
	if env := envOf(pod.InitContainers[0]); !strings.Contains(env, " NODE_NAME=a OPERATOR_NAMESPACE<metadata.namespace ") {
		t.Errorf("env is %s", env)
	}
}

func TestAnErrorLeavesThePodAlone(t *testing.T) {
	for _, c := range []struct {
		component  validator.Component
		spec, want string
	}{
		{"cuda", "validator: {repository: r.example}", "spec.validator: the image has no version"},
		{"cuda", "validator: {cuda: {env: [{value: a}]}}", "spec.validator.cuda.env[0] has no name"},
		{"kuda", "{}", `there is no component "kuda"`},
	} {
		pod := &validator.Base().Spec.Template.Spec
		err := validator.TransformComponent(pod, specOf(t, c.spec), c.component)
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
		equal(t, "pod", pod, &validator.Base().Spec.Template.Spec)
	}
	err := validator.TransformComponent(&validator.Base().Spec.Template.Spec, &validator.Spec{}, validator.ComponentDriver)
	if !errors.Is(err, validator.ErrNoImage) {
		t.Errorf("got %v, want ErrNoImage", err)
	}
}

func ExampleTransformComponent() {
	var spec validator.Spec
	spec.Validator.Image = "example.com/willrun:v1"
	spec.MIG.Strategy = "single"
	pod := corev1.PodSpec{InitContainers: []corev1.Container{{Name: "plugin-validation"}}}

	if err := validator.TransformComponent(&pod, &spec, validator.ComponentPlugin); err != nil {
		fmt.Println(err)
	}
	for _, env := range pod.InitContainers[0].Env {
		fmt.Printf("%s=%s\n", env.Name, env.Value)
	}
	// Output:
	// VALIDATOR_IMAGE=example.com/willrun:v1
	// VALIDATOR_IMAGE_PULL_POLICY=
	// MIG_STRATEGY=single
}
