//go:build integration

package manager_test

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
)

var workloads = flag.Int("workloads", 1000, "how many Workloads BenchmarkThroughKueue submits")

// BenchmarkThroughKueue times Jobs from their submission until Kueue has admitted all, with a check that answers
// Ready at once and with ours. The webhook and the mirror run in both, so that only the check differs.
func BenchmarkThroughKueue(b *testing.B) {
	// Each goes twice, and in both orders, as the control plane slows down with use.
	for i, check := range []string{"instant", checkName, checkName, "instant"} {
		b.Run(check, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				reset(b, "")
				f := newFixture(b, fmt.Sprint("bench-", i), slices.Repeat([]int64{8}, *workloads/8+1)...)
				addForeignCheck(b, "instant", "example.com/instant")
				f.setQueue([]string{check}, f.name)
				b.StartTimer()
				admitAll(f)
			}
		})
	}
	must(b, bed.Wipe(b.Context()))
}

const submitters = 8

func submitShare(ctx context.Context, f fixture, first int) error {
	for i := first; i < *workloads; i += submitters {
		if err := bed.Client.Create(ctx, f.job(fmt.Sprint("job-", i), 1, 1)); err != nil {
			return err
		}
	}
	return nil
}

func admitAll(f fixture) {
	ctx, cancel := context.WithTimeout(f.Context(), 20*time.Minute)
	defer cancel()
	watcher, err := client.NewWithWatch(bed.Config, client.Options{Scheme: bed.Client.Scheme()})
	must(f, err)

	var submitting, answering errgroup.Group
	answering.SetLimit(16)
	for first := range submitters {
		submitting.Go(func() error {
			err := submitShare(ctx, f, first)
			if err != nil {
				cancel()
			}
			return err
		})
	}
	admitted := map[string]bool{}
	// The API server drops a watcher that falls behind. A new one begins with all that exists.
	for len(admitted) < *workloads {
		changes, err := watcher.Watch(ctx, &kueue.WorkloadList{}, client.InNamespace(f.name))
		if err != nil {
			f.Fatal(err, submitting.Wait())
		}
		for change := range changes.ResultChan() {
			if change.Type != watch.Added && change.Type != watch.Modified {
				continue
			}
			w := change.Object.(*kueue.Workload)
			entry := admission.FindCheck(w, "instant")
			if entry != nil && entry.State == kueue.CheckStatePending && admission.AwaitsChecks(w) {
				entry.State, entry.LastTransitionTime = kueue.CheckStateReady, metav1.Now()
				// After a conflict, the watch brings the newer version.
				answering.Go(func() error { _ = bed.Client.Status().Update(ctx, w); return nil })
			} else if meta.IsStatusConditionTrue(w.Status.Conditions, kueue.WorkloadAdmitted) {
				admitted[w.Name] = true
				if len(admitted) == *workloads {
					break
				}
			}
		}
		changes.Stop()
	}
	must(f, submitting.Wait())
	must(f, answering.Wait())
}
