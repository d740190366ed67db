//go:build integration

package manager_test

import (
	"fmt"
	"os"
	"path/filepath"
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
	reset(t, "webhook: {mode: DenyNever}, admissionCheck: {graceSeconds: 0}")
	t.Cleanup(func() {
		for _, replica := range manager.Replicas()[1:] {
			replica.Terminate()
		}
	})
	f := newFixture(t, "chaos", 80, 80, 80)
	submitted := 0
	submit := func(count int) {
		for range count {
			f.submit(f.job(fmt.Sprintf("job-%d", submitted), 1, 1))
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
			return f.allAdmitted(submitted)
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
	must(t, bed.AddNode(t.Context(), "chaos-large", 160, map[string]string{"pool": f.name}))
	until(t, "Kueue's webhook answers again", func() error {
		err := bed.Client.Create(t.Context(), f.job("large", 1, 100))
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

func TestNoReplicaHasMetAFaultInWillrun(t *testing.T) {
	logs, err := filepath.Glob(filepath.Join(bed.Dir, "willrun-manager-*.log"))
	if err != nil || len(logs) == 0 {
		t.Fatal("there are no logs", err)
	}
	for _, path := range logs {
		log, err := os.ReadFile(path)
		must(t, err)
		for line := range strings.Lines(string(log)) {
			if strings.Contains(line, "fault in willrun") || strings.Contains(line, "panic") {
				t.Errorf("logged %s", line)
			}
		}
	}
}

// allAdmitted fails the test at once if a Workload was rejected or evicted.
func (f fixture) allAdmitted(submitted int) error {
	var list kueue.WorkloadList
	if err := bed.Client.List(f.Context(), &list, client.InNamespace(f.name)); err != nil {
		return err
	}
	admitted := 0
	for _, w := range list.Items {
		if !admission.IsActive(&w) || w.Status.SchedulingStats != nil {
			f.Fatalf("%s was rejected or evicted: %v", w.Name, w.Status)
		}
		if meta.IsStatusConditionTrue(w.Status.Conditions, kueue.WorkloadAdmitted) {
			admitted++
		}
	}
	if admitted < submitted {
		return fmt.Errorf("%d of %d are", admitted, submitted)
	}
	return nil
}
