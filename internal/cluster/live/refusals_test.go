package live

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/kinds"
)

func TestRefusalsShareALine(t *testing.T) {
	got := JoinRefusals([]string{
		"could not list pods: timeout",
		forbidden("list", query{kind: kinds.For[corev1.LimitRange]()}),
		forbidden("list", query{kind: kinds.For[corev1.Node]()}),
		forbidden("list", query{kind: kinds.For[corev1.ResourceQuota]()}),
		forbidden("list", query{kind: kinds.For[corev1.Pod](), namespace: "ml"}),
	})
	want := []string{
		"could not list pods: timeout",
		"no permission to list these kinds in all namespaces: limitranges, resourcequotas",
		"no permission to list these kinds of the cluster: nodes",
		"no permission to list these kinds in namespace ml: pods",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
