//go:build integration

package manager_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
)

// This file comes last, as the controllers take a while to recover from it, and its Jobs a while to remove.

// Every Job fits, and the policy is at its strictest and quickest: any rejection or denial is a wrong one.
func TestFailuresLeaveNoWorkloadStuckOrRejected(t *testing.T) {
	begin(t, "webhook: {mode: DenyNever}, admissionCheck: {graceSeconds: 0}")
	t.Cleanup(func() {
		for _, replica := range manager.Replicas()[1:] {
			replica.Terminate()
		}
	})
	a := newArena(t, "chaos", 80, 80, 80)
	submitted := 0
	submit := func(count int) {
		for range count {
			a.submit(a.job(fmt.Sprintf("job-%d", submitted), 1, 1))
			submitted++
		}
	}
	addReplica := func() {
		_, err := manager.StartReplica(t.Context())
		must(t, err)
	}
	awaitAll := func() {
		until(t, "all are admitted", func() error {
			// A leader that could not renew its lease has ended, and a kubelet would start it again.
			if len(manager.Replicas()) == 0 {
				addReplica()
			}
			var list kueue.WorkloadList
			if err := bed.Client.List(t.Context(), &list, client.InNamespace(a.name)); err != nil {
				return err
			}
			admitted := 0
			for _, w := range list.Items {
				if !admission.IsActive(&w) || w.Status.SchedulingStats != nil {
					t.Fatalf("%s was rejected or evicted: %v", w.Name, w.Status)
				}
				if meta.IsStatusConditionTrue(w.Status.Conditions, kueue.WorkloadAdmitted) {
					admitted++
				}
			}
			if admitted < submitted {
				return fmt.Errorf("%d of %d are", admitted, submitted)
			}
			return nil
		})
	}

	// The only replica dies with answers under way, and for a while there is none.
	submit(60)
	manager.Replicas()[0].Kill()
	submit(40)
	addReplica()
	submit(40)
	awaitAll()

	// The leader dies, and the other replica takes over.
	addReplica()
	submit(20)
	manager.Replicas()[0].Kill()
	submit(40)
	awaitAll()

	// Nodes that join just after the API server is back must count, however far behind the watches are.
	submit(10)
	must(t, bed.RestartAPIServer(t.Context()))
	must(t, bed.AddNode(t.Context(), "chaos-large", 160, map[string]string{"pool": a.name}))
	until(t, "Kueue's webhook answers again", func() error {
		err := bed.Client.Create(t.Context(), a.job("large", 1, 100))
		if err != nil && strings.Contains(err.Error(), "willrun") {
			t.Fatal(err)
		}
		return client.IgnoreAlreadyExists(err)
	})
	submitted++
	submit(10)
	awaitAll()
	until(t, "the watches are up again", func() error { return leaderMetric("willrun_mirror_lag_seconds 0") })
}
