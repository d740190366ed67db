package strip_test

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/appwrapper"
	"github.com/willrun/willrun/internal/apis/argo"
	"github.com/willrun/willrun/internal/apis/lws"
	"github.com/willrun/willrun/internal/apis/ray"
	"github.com/willrun/willrun/internal/apis/spark"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/strip"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/adapters"
)

// fill gives every text within a value its own path as content.
func fill(value reflect.Value, path string, within []reflect.Type) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(path)
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(value.Elem(), path, within)
	case reflect.Slice:
		if value.Type().Elem().Kind() == reflect.Uint8 {
			value.SetBytes([]byte(path))
			return
		}
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fill(value.Index(0), path, within)
	case reflect.Map:
		item := reflect.New(value.Type().Elem()).Elem()
		fill(item, path, within)
		value.Set(reflect.MakeMap(value.Type()))
		value.SetMapIndex(reflect.Zero(value.Type().Key()), item)
	case reflect.Struct:
		for field, inner := range value.Fields() {
			if field.IsExported() && !slices.Contains(within, value.Type()) {
				fill(inner, path+"."+field.Name, append(within, value.Type()))
			}
		}
	}
}

func texts(value reflect.Value, found *[]string) {
	switch value.Kind() {
	case reflect.String:
		*found = append(*found, value.String())
	case reflect.Pointer:
		texts(value.Elem(), found)
	case reflect.Slice, reflect.Map:
		if value.Type() == reflect.TypeFor[[]byte]() {
			*found = append(*found, string(value.Bytes()))
			return
		}
		for _, item := range value.Seq2() {
			texts(item, found)
		}
	case reflect.Struct:
		for _, field := range value.Fields() {
			texts(field, found)
		}
	}
}

// secretive matches the places where people are known to put secrets.
var secretive = regexp.MustCompile(`\.(Command|Args|Envs?\.Value|Annotations|Message|Data|BinaryData|StringData|` +
	`SparkConf|PodSpecPatch|When|WithItems|WithParam|URI|Parameters\.(Value|Default)|` +
	`Parameters|Options|VolumeAttributes|Entrypoint|RuntimeEnvYAML|ServeConfigV2|RayStartParams|` +
	`RedisPassword\.Value|RedisAddress|StorageURI|Repository|Plugins|RdzvConf\.Value|URL|CABundle)$|` +
	`Probe\.|\.Lifecycle\.|\.ManagedFields\.|\.Status\.Raw$`)

// keptMessages are written for the users of a cluster to read.
var keptMessages = []string{
	"Workload.Status.AdmissionChecks.Message", "ValidatingAdmissionPolicy.Spec.Validations.Message",
}

func TestNoKindKeepsASecret(t *testing.T) {
	for _, kind := range kinds.All() {
		if !kind.Is(kinds.Listed|kinds.Workload|kinds.RetainedFromFile) || kind.Upgrade != nil {
			continue
		}
		object := kind.New()
		fill(reflect.ValueOf(object).Elem(), kind.Kind, nil)
		var before, after []string
		texts(reflect.ValueOf(object), &before)
		strip.Object(object)
		texts(reflect.ValueOf(object), &after)

		if !slices.ContainsFunc(before, secretive.MatchString) || !strings.HasSuffix(object.GetName(), ".Name") {
			t.Errorf("%s had no secret to lose, or lost its name", kind.Kind)
		}
		for _, path := range after {
			// Argo's entrypoint is the name of a template, and no command as Ray's is.
			isName := kind.Group == "argoproj.io" && strings.HasSuffix(path, ".Entrypoint")
			if secretive.MatchString(path) && !isName && !slices.Contains(keptMessages, path) {
				t.Errorf("%s is kept", path)
			}
		}
	}
}

func parse[T any](t *testing.T, text string) *T {
	object := new(T)
	if err := yaml.UnmarshalStrict([]byte(strings.ReplaceAll(text, "\t", " ")), object); err != nil {
		t.Fatal(err)
	}
	return object
}

func TestAPodKeepsWhatPlacesIt(t *testing.T) {
	const placing = `
  nodeSelector: {pool: h100}
  tolerations: [{key: gpu, value: shared, effect: NoSchedule}]
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: a}}}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: corpus}}]
  containers:
  - name: main
    image: train:1
    resources: {limits: {nvidia.com/gpu: 8}}
    ports: [{containerPort: 80, hostPort: 80, protocol: UDP}]`
	pod := parse[corev1.Pod](t, `
metadata: {name: a, labels: {app: a}, annotations: {kueue.x-k8s.io/workload: job-a, note: hunter2}}
status: {conditions: [{type: PodScheduled, message: 0/3 nodes}, {type: Ready, message: hunter2}]}
spec:`+placing+`
    args: [--token=hunter2]
    env: [{name: TOKEN, value: hunter2}]
    livenessProbe: {httpGet: {port: 80, path: "/?token=hunter2"}}`)
	want := parse[corev1.Pod](t, `
metadata: {name: a, labels: {app: a}, annotations: {kueue.x-k8s.io/workload: job-a}}
status: {conditions: [{type: PodScheduled, message: 0/3 nodes}, {type: Ready}]}
spec:`+placing+`
    env: [{name: TOKEN}]`)
	strip.Object(pod)
	if diff := cmp.Diff(want, pod); diff != "" {
		t.Error(diff)
	}
}

func TestAnOperatorsStatusStillShowsTheEnd(t *testing.T) {
	job := parse[ray.Job](t, `status: {jobStatus: FAILED, message: "Traceback: hunter2"}`)
	strip.Object(job)
	if got := string(job.Status.Raw); workload.StatusOf(job).End() != "FAILED" || strings.Contains(got, "hunter2") {
		t.Errorf("the status is %s", got)
	}
}

func TestAnExclusiveTopologyIsKept(t *testing.T) {
	for _, annotation := range []string{lws.ExclusiveAnnotation, lws.SubGroupExclusiveAnnotation} {
		set := parse[lws.LeaderWorkerSet](t, `metadata: {annotations: {`+annotation+`: rack}}`)
		strip.Object(set)
		if set.Annotations[annotation] != "rack" {
			t.Errorf("the annotation %s is lost", annotation)
		}
	}
}

// An update is compared with the stored object, so it must lose just what that lost.
func TestACopyIsStrippedAsTheStoredObjectWas(t *testing.T) {
	const written = `
metadata: {annotations: {scheduling.k8s.io/group-name: gang}}
spec: {containers: [{image: "ada:hunter2@example.com/train"}]}`
	pod, stored := parse[corev1.Pod](t, written), &corev1.Pod{}
	current := strip.Copy(pod, stored).(*corev1.Pod)
	if len(current.Annotations) != 1 || current.Spec.Containers[0].Image != "example.com/train" {
		t.Errorf("the present format gives %v", current)
	}
	cluster.Annotate(stored, cluster.RedactedAnnotation, cluster.RedactedByFormat1)
	old := strip.Copy(pod, stored).(*corev1.Pod)
	if len(old.Annotations) != 0 || old.Spec.Containers[0].Image != pod.Spec.Containers[0].Image {
		t.Errorf("format 1 gives %v", old)
	}
}

func TestOperatorsKindsKeepTheirPodsAndNoSecret(t *testing.T) {
	const container = `{name: main, image: a, args: [hunter2], resources: {limits: {cpu: 3}}}`
	for name, c := range map[string]struct {
		object kinds.Object
		// cpu is that of the last set's first container, or 0 where the pods are not known any more.
		cpu int64
	}{
		"sparkConf": {parse[spark.Application](t,
			`spec: {sparkConf: {spark.executor.cores: "3", spark.hadoop.fs.s3a.secret.key: hunter2}}`), 3},
		"a component": {parse[appwrapper.AppWrapper](t, `spec: {components: [
			{template: {apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {key: hunter2}}},
			{template: {apiVersion: v1, kind: Pod, spec: {containers: [`+container+`]}}}]}`), 3},
		"a parameter": {parse[argo.Workflow](t, `spec: {entrypoint: a, arguments: {parameters: [{name: a, value: hunter2}]},
			templates: [{name: a, container: `+container+`}]}`), 3},
		"a patch": {parse[argo.Workflow](t, `spec: {entrypoint: a, templates: [{name: a, container: `+container+`,
			podSpecPatch: "hostname: hunter2"}]}`), 0},
	} {
		strip.Object(c.object)
		if text, _ := yaml.Marshal(c.object); strings.Contains(string(text), "hunter2") {
			t.Errorf("%s: a secret is kept in %s", name, text)
		}
		w := adapters.Convert(c.object, workload.Context{Cluster: cluster.None(), Policy: &v1alpha1.PolicySpec{}})
		var cpu int64
		if !diag.Weakened(w.Assumptions).Overlaps(diag.Starts) {
			resources := w.Sets[len(w.Sets)-1].Template.Spec.Containers[0].Resources
			cpu = max(resources.Requests.Cpu().Value(), resources.Limits.Cpu().Value())
		}
		if cpu != c.cpu {
			t.Errorf("%s: the pod has %d cpu, want %d", name, cpu, c.cpu)
		}
	}
}
