//go:build integration

package manager_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/testing/testbed"
)

// sharing returns a fixture for another team, whose queue has the same flavor and so the same nodes.
func (f fixture) sharing(name string) fixture {
	other := newFixture(f.TB, name)
	other.setQueue([]string{checkName}, f.name)
	return other
}

// runOn starts a Job on one node.
func (f fixture) runOn(node, name string, gpus int64) *batchv1.Job {
	f.Helper()
	job := f.job(name, 1, gpus)
	job.Spec.Template.Spec.NodeSelector = map[string]string{corev1.LabelHostname: node}
	f.awaitPods(f.submit(job), 1)
	return job
}

func TestRoomIsGivenOnce(t *testing.T) {
	reset(t, "")
	f := newFixture(t, "reserved", 8, 8)
	// The second check keeps the pods from being made, so that only the reservation holds their room.
	addForeignCheck(t, "slow", "example.com/slow")
	f.setQueue([]string{checkName, "slow"}, f.name)
	first := f.submit(f.gang("first", 2, 6))
	f.awaitEntry(first, "Ready: 2 pods fit")
	second := f.submit(f.job("second", 1, 4))
	awaitEvent(t, second, "PreflightPending: .*reserved for Workloads ahead")
	f.awaitEntry(f.submit(f.job("small", 1, 2)), "Ready: 1 pod fits")

	w, err := f.workloadOf(first)
	must(t, errors.Join(err, bed.Remove(t.Context(), first)))
	must(t, bed.Remove(t.Context(), w))
	f.awaitEntry(second, "Ready: 1 pod fits")
}

func TestAJobWhosePodsWillBeRefusedReservesNothing(t *testing.T) {
	reset(t, "")
	f := newFixture(t, "typo", 8, 8, 8, 8)
	other := f.sharing("careful")
	job := f.gang("typo", 4, 8)
	job.Spec.Template.Spec.ServiceAccountName = "nope"
	f.awaitEntry(f.submit(job), "Ready: let through, though its pods will be refused")

	good := other.submit(other.job("good", 1, 1))
	// The first answer counts: a Pending would become a Ready too, after a while.
	w := other.awaitEntry(good, "(Ready|Pending): .")
	if !admission.AllChecksReady(w) {
		t.Fatalf("it is held: %v", w.Status.AdmissionChecks)
	}
	other.awaitPods(good, 1)
}

// Small jobs keep coming, one for each that ends, and their own wait has run out as soon as they come.
func TestAGangGetsItsNodesAgainstAStreamOfSmallJobs(t *testing.T) {
	reset(t, "")
	f := newFixture(t, "stream", 4, 4)
	var running []*batchv1.Job
	for i := range 8 {
		running = append(running, f.runOn(fmt.Sprint("stream-", i%2), fmt.Sprint("early-", i), 1))
	}
	setPolicy(t, "admissionCheck: {maxWaitSeconds: 0}")
	gang := f.submit(f.gang("gang", 2, 4))
	f.awaitEntry(gang, "Ready: let through")

	var later []*batchv1.Job
	for i, job := range running {
		later = append(later, f.submit(f.job(fmt.Sprint("later-", i), 1, 1)))
		f.awaitEntry(later[i], "Pending: waits for room.*reserved for a Workload ahead")
		if i == 3 {
			restart(t)
		}
		f.finish(job)
	}
	f.awaitPods(gang, 2)
	f.finish(gang)
	for _, job := range later {
		f.awaitPods(job, 1)
	}
}

func TestAGangReservesOnlyItsNodesAndOnlyInItsCohort(t *testing.T) {
	reset(t, "")
	f := newFixture(t, "pool", 8, 8, 8, 8)
	partner, stranger := f.sharing("partner"), f.sharing("stranger")
	f.joinCohort("research")
	partner.joinCohort("research")
	var running []*batchv1.Job
	for i, gpus := range []int64{6, 1, 6, 2} {
		running = append(running, f.runOn(fmt.Sprint("pool-", i), fmt.Sprint("early-", i), gpus))
	}
	setPolicy(t, "admissionCheck: {maxWaitSeconds: 0}")
	gang := f.submit(f.gang("gang", 2, 8))
	f.awaitEntry(gang, "Ready: let through")

	for i := range 3 {
		job := partner.submit(partner.job(fmt.Sprint("small-", i), 1, 1))
		partner.awaitEntry(job, "Ready: .*pins it there, as pool-1 and pool-3 are reserved")
		if node := partner.awaitPods(job, 1)[0].Spec.NodeName; !slices.Contains([]string{"pool-0", "pool-2"}, node) {
			t.Fatalf("a later job of the cohort landed on %s", node)
		}
	}
	held := partner.submit(partner.job("held", 1, 4))
	partner.awaitEntry(held, "Pending: .*pool-1 and pool-3 are reserved")
	outside := stranger.submit(stranger.job("outside", 1, 3))
	stranger.awaitEntry(outside, "Ready: 1 pod fits now[^;]*$")
	stranger.awaitPods(outside, 1)

	stranger.finish(outside)
	f.finish(running[1])
	f.finish(running[3])
	f.awaitPods(gang, 2)
	f.finish(running[2])
	partner.awaitPods(held, 1)
}

func TestAPinnedJobLeavesANodeThatHasGone(t *testing.T) {
	reset(t, "")
	f := newFixture(t, "pinned", 8, 8, 8)
	for i, gpus := range []int64{1, 4, 4} {
		f.runOn(fmt.Sprint("pinned-", i), fmt.Sprint("early-", i), gpus)
	}
	setPolicy(t, "admissionCheck: {maxWaitSeconds: 0}")
	f.awaitEntry(f.submit(f.job("large", 1, 8)), "Ready: let through")
	job := f.submit(f.job("small", 1, 1))
	f.awaitEntry(job, "Ready: .*on pinned-1.*pins it there")

	pod := f.awaitPods(job, 1)[0]
	must(t, errors.Join(bed.Remove(t.Context(), testbed.Node("pinned-1", 0, nil)), bed.Remove(t.Context(), &pod)))
	awaitEvent(t, job, "Warning PreflightRetry: back to the queue, as pinned-1")
	until(t, "the Job runs on another node", func() error {
		if err := bed.SyncPods(t.Context()); err != nil {
			return err
		}
		pods, err := f.boundPods(job)
		if err == nil && (len(pods) != 1 || pods[0].Spec.NodeName != "pinned-2") {
			return fmt.Errorf("%d pods are bound", len(pods))
		}
		return err
	})
}
