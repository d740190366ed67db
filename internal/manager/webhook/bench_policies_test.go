//go:build linux

package webhook

import (
	"bytes"
	"fmt"
	"net/http"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster/snapshot"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manager/mirror"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/testing/synthetic"
)

// BenchmarkPolicies sets the webhook beside itself with 20 ValidatingAdmissionPolicies that all match the Job's pods.
func BenchmarkPolicies(b *testing.B) {
	var text bytes.Buffer
	if err := synthetic.New(*seed).Cluster(&text, 1000, 10_000, true); err != nil {
		b.Fatal(err)
	}
	view, err := snapshot.ReadSet(manifest.FromBytes("cluster.json", text.Bytes()))
	if err != nil {
		b.Fatal(err)
	}
	for _, count := range []int{0, 20} {
		objects := podPolicies(count)
		state := mirror.State{Policy: &v1alpha1.PolicySpec{}}
		state.View = view.With(func(kind *kinds.Kind) []kinds.Object { return objects[kind] })
		b.Run(fmt.Sprint(count), func(b *testing.B) { load(b, Validator(fixedState{&state}, nil)) })
	}
}

type fixedState struct{ state *mirror.State }

func (f fixedState) State() *mirror.State    { return f.state }
func (fixedState) Ready(*http.Request) error { return nil }
func (fixedState) Lag() time.Duration        { return 0 }

func podPolicies(count int) map[*kinds.Kind][]kinds.Object {
	expressions := []string{
		"object.spec.containers.all(c, !c.image.endsWith(':old%d'))",
		"!has(object.spec.volumes) || object.spec.volumes.all(v, !has(v.hostPath) || v.name == 'allowed%d')",
		"!has(object.metadata.labels) || !('banned%d' in object.metadata.labels)",
		"object.spec.containers.all(c, int(c.resources.?limits[?'nvidia.com/gpu'].orValue('0')) <= 10%d)",
	}
	rule := admissionv1.NamedRuleWithOperations{}
	rule.Operations = []admissionv1.OperationType{admissionv1.Create}
	rule.Rule = admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods"}}
	objects := map[*kinds.Kind][]kinds.Object{}
	for i := range count {
		meta := metav1.ObjectMeta{Name: fmt.Sprint("policy-", i)}
		policy := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: meta, Spec: admissionv1.ValidatingAdmissionPolicySpec{
			MatchConstraints: &admissionv1.MatchResources{ResourceRules: []admissionv1.NamedRuleWithOperations{rule}},
			Validations:      []admissionv1.Validation{{Expression: fmt.Sprintf(expressions[i%len(expressions)], i)}},
		}}
		binding := &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: meta}
		binding.Spec.PolicyName, binding.Spec.ValidationActions = meta.Name, []admissionv1.ValidationAction{admissionv1.Deny}
		for _, object := range []kinds.Object{policy, binding} {
			objects[kinds.Of(object)] = append(objects[kinds.Of(object)], object)
		}
	}
	return objects
}
