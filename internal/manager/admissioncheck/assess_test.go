package admissioncheck

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/manager/mirror"
)

// A model may be split over the pods of a LeaderWorkerSet or a Ray cluster, and their Workloads do not show that.
func TestARaisedWarningRefusesOnlyWhatTheAuthorWrote(t *testing.T) {
	policy := &v1alpha1.PolicySpec{Rules: map[string]v1alpha1.Level{"model-split-above-gpus": v1alpha1.LevelError}}
	r := newReservations(&mirror.State{View: cluster.NewStore().View(), Policy: policy}, nil, nil, time.Now())
	server := corev1.Container{
		Name: "server", Image: "vllm/vllm-openai", Command: []string{"vllm", "serve", "model", "--tensor-parallel-size=16"},
		Resources: corev1.ResourceRequirements{Limits: corev1.ResourceList{"nvidia.com/gpu": resource.MustParse("8")}},
	}
	for owner, want := range map[string]outcome{"Job": refused, "LeaderWorkerSet": undecided, "RayCluster": undecided} {
		w := &kueue.Workload{ObjectMeta: metav1.ObjectMeta{
			Namespace: "ml", Name: "serve", OwnerReferences: []metav1.OwnerReference{{APIVersion: "example.com/v1", Kind: owner, Name: "serve", UID: "1"}},
		}}
		w.Spec.PodSets = []kueue.PodSet{{Name: "main", Count: 2, Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{server}}}}}
		if found := r.assess(&candidate{Workload: w}); found.outcome != want {
			t.Errorf("%s: outcome %d: %s", owner, found.outcome, found.reason)
		}
	}
}
