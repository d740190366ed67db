package willrun_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun"
	"github.com/willrun/willrun/api/v1alpha1"
)

func TestACheckerWithNoPolicyFollowsTheClusters(t *testing.T) {
	cluster, err := willrun.NewCluster(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "a"}}, &v1alpha1.Policy{
		ObjectMeta: metav1.ObjectMeta{Name: "default"},
		Spec:       v1alpha1.PolicySpec{Rules: map[string]v1alpha1.Level{"small-shared-memory": v1alpha1.LevelError}},
	})
	if err != nil {
		t.Fatal(err)
	}
	const pod = `apiVersion: v1
kind: Pod
metadata: {name: a}
spec: {containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 2}}}]}`
	for own, wantInvalid := range map[*v1alpha1.PolicySpec]bool{nil: true, {}: false} {
		results, err := willrun.Checker{Cluster: cluster, Policy: own}.Check([]byte(pod))
		if err != nil || (results[0].Verdict == willrun.Invalid) != wantInvalid {
			t.Errorf("with the policy %v: %v, %v", own, results, err)
		}
	}
}
