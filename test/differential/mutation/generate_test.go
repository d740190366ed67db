//go:build integration

package mutation

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/kinds"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func encode(value any) []byte { return must(json.Marshal(value)) }

// documents returns those of a YAML file, as JSON.
func documents(file string) (all [][]byte) {
	for document := range strings.SplitSeq(string(must(os.ReadFile(file))), "\n---\n") {
		all = append(all, must(yaml.YAMLToJSON([]byte(document))))
	}
	return all
}

func kindOf(manifest []byte) *kinds.Kind {
	var header metav1.TypeMeta
	must(0, json.Unmarshal(manifest, &header))
	return kinds.Find(header.APIVersion, header.Kind)
}

func decode(manifest []byte) kinds.Object {
	object := kindOf(manifest).New()
	return must(object, json.Unmarshal(manifest, object))
}

// podOf returns where an object describes its pods, or nil.
func podOf(object kinds.Object) (*metav1.ObjectMeta, *corev1.PodSpec) {
	var template *corev1.PodTemplateSpec
	switch object := object.(type) {
	case *corev1.Pod:
		return &object.ObjectMeta, &object.Spec
	case *batchv1.CronJob:
		template = &object.Spec.JobTemplate.Spec.Template
	case *batchv1.Job, *appsv1.Deployment, *appsv1.ReplicaSet, *appsv1.StatefulSet, *appsv1.DaemonSet:
		spec := reflect.ValueOf(object).Elem().FieldByName("Spec")
		template = spec.FieldByName("Template").Addr().Interface().(*corev1.PodTemplateSpec)
	default:
		return nil, nil
	}
	return &template.ObjectMeta, &template.Spec
}

// generator makes objects that are valid, unless two of their features happen to clash.
type generator struct{ objects, features [][]byte }

func (g generator) object(random *rand.Rand) kinds.Object {
	object := decode(pick(random, g.objects...))
	meta, spec := podOf(object)
	if spec == nil {
		return object
	}
	template := encode(corev1.PodTemplateSpec{ObjectMeta: *meta, Spec: *spec})
	feature := g.features[0]
	for range 2 + random.IntN(3) {
		template = must(strategicpatch.StrategicMergePatch(template, feature, corev1.PodTemplateSpec{}))
		feature = pick(random, g.features[1:]...)
	}
	var merged corev1.PodTemplateSpec
	must(0, json.Unmarshal(template, &merged))
	*meta, *spec = merged.ObjectMeta, merged.Spec
	return object
}
