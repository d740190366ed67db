package admissioncheck

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// passCase is a cluster of 1,000 nodes with 10 pods each, in which 500 Workloads wait.
type passCase struct {
	name string
	// Each node has freeGPUs, and the Workloads ask for the numbers of gpus in turn.
	freeGPUs int64
	gpus     []int64
	// starvedGang adds a gang that was let through, and that waits for 4 nodes.
	starvedGang, resourceQuota bool
	minReady                   int
}

func (c passCase) fixture() *fixture {
	f := newFixture(1000)
	for node := range 1000 {
		f.occupy(node, 8-c.freeGPUs, "Job")
		for range 9 {
			f.occupy(node, 0, "ReplicaSet")
		}
	}
	if c.resourceQuota {
		quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: "a", Name: "pods"}}
		quota.Spec.Hard = corev1.ResourceList{"pods": resource.MustParse("1000")}
		quota.Status.Used = corev1.ResourceList{"pods": resource.MustParse("0")}
		f.store.Put(quota)
	}
	if c.starvedGang {
		f.submit("a", "gang", 4, 8, f.admitted)
		f.addPods("a", "gang", 8, "", "", "", "")
	}
	for i := range 500 {
		f.submit("a", fmt.Sprint("job-", i), 1, c.gpus[i%len(c.gpus)])
	}
	return f
}

// BenchmarkPass decides on all waiting Workloads once, and writes nothing.
func BenchmarkPass(b *testing.B) {
	for _, c := range []passCase{
		{name: "all-fit", freeGPUs: 4, gpus: []int64{4}, minReady: 500},
		{name: "all-fit-a-resource-quota", freeGPUs: 4, gpus: []int64{4}, resourceQuota: true, minReady: 500},
		{name: "all-wait", freeGPUs: 2, gpus: []int64{4}},
		{name: "mixed", freeGPUs: 2, gpus: []int64{2, 4, 1, 16}, minReady: 250},
		{name: "behind-a-gang", freeGPUs: 2, gpus: []int64{2, 4}, starvedGang: true},
	} {
		b.Run(c.name, func(b *testing.B) {
			f := c.fixture()
			b.ReportAllocs()
			for b.Loop() {
				decisions := newController().pass(b.Context(), f.state(), ourNames, f.now)
				ready := 0
				for _, d := range decisions {
					if d.answer.state == kueue.CheckStateReady {
						ready++
					}
				}
				if len(decisions) != 500 || ready < c.minReady {
					b.Fatalf("%d answers, of which %d are Ready", len(decisions), ready)
				}
			}
		})
	}
}
