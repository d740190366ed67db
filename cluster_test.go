package willrun_test

import (
	"os"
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

func TestAPreemptedJobIsJudgedAgainAtItsLines(t *testing.T) {
	const folder = "testdata/cases/together/preempted-twice/"
	cluster, err := willrun.ReadCluster(folder + "cluster.yaml")
	if err != nil {
		t.Fatal(err)
	}
	jobs, err := os.ReadFile(folder + "input.yaml")
	if err != nil {
		t.Fatal(err)
	}
	results, err := willrun.Checker{Cluster: cluster}.Check(jobs)
	if err != nil || len(results) != 4 {
		t.Fatal(results, err)
	}
	// Line 12 has its request.
	if low := results[0]; low.Verdict != willrun.Waits || low.Findings[len(low.Findings)-1].Line != 12 {
		t.Errorf("got %+v", low)
	}
}
