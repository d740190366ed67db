//go:build integration

// Package scenario compares willrun's verdicts with those of the real scheduler and the real Kueue, on random
// small clusters.
//
// willrun judges the objects as they are read back, before the workload is submitted. One that does not start is
// "waits" if it starts in one of these rounds, and else "never":
//
//  1. If Kueue admitted it and had a choice of flavors or counts, it stays while the other workloads are removed.
//  2. It is submitted again to the emptied cluster.
//  3. If its pod affinity selects running pods, it is submitted once more with those pods back.
//     Where they use up a ResourceQuota, each is tried alone.
//
// A scenario in which the two differ is played again with longer waits. If they still differ, it is shrunk and saved.
package scenario

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/testing/differential"
	"github.com/willrun/willrun/internal/testing/testbed"
)

var (
	atOnce = flag.Int("at-once", 16, "how many scenarios to play at the same time")
	within = flag.Duration("within", 0, "start no more scenarios after this long")
)

const (
	// waitTimeout bounds each wait. It is only reached when something is broken.
	waitTimeout = 2 * time.Minute
	// A scenario runs with a short settle time. If willrun disagrees, it runs again with a long one, and that counts.
	shortSettle, longSettle = 400 * time.Millisecond, 4 * time.Second
)

// controlPlane is the control plane that all scenarios share.
type controlPlane struct {
	*testbed.Bed
	cache cache.Cache
	// classes are the cluster-wide objects that any scenario may name.
	classes []client.Object
	played  atomic.Int64
}

const common = `
{apiVersion: v1, kind: Namespace, metadata: {name: kube-system}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: neighbours}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: -10}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 500}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: patient}, value: 500, preemptionPolicy: Never}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: sandbox
overhead: {podFixed: {cpu: 1}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: low}, value: 10}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: normal}, value: 100}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: high}, value: 1000}
`

func startControlPlane(t *testing.T) *controlPlane {
	log.SetLogger(logr.Discard())
	ctx := t.Context()
	t.Setenv("GOGC", "400") // The programs inherit it, and then spend their time on scenarios.
	bed, err := testbed.Start(ctx, testbed.Options{
		Scheduler: true, Controllers: true, Kueue: true, KueueConfig: kueueSettings(),
		// Neither bears on a verdict, and both take time: no pod gets ready here, and no request needs protecting.
		KueueFeatureGates: map[string]bool{"DisableWaitForPodsReady": true},
		APIServerFlags:    []string{"--enable-priority-and-fairness=false"},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(bed.Stop)
	p := &controlPlane{Bed: bed}
	p.cache, err = cache.New(bed.Config, cache.Options{
		Scheme: bed.Client.Scheme(), DefaultTransform: cache.TransformStripManagedFields(),
	})
	if err != nil {
		t.Fatal(err)
	}
	byScenario := func(pod client.Object) []string { return []string{pod.GetLabels()[scenarioLabel]} }
	err = errors.Join(
		bed.Apply(ctx, "# common\n"+common+deviceClasses),
		p.cache.IndexField(ctx, &corev1.Pod{}, scenarioLabel, byScenario),
		p.readClasses(ctx),
	)
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = p.cache.Start(ctx) }() // A failure shows as a cache that does not sync.
	if !p.cache.WaitForCacheSync(ctx) {
		t.Fatal("the watch caches did not start")
	}
	return p
}

// outcome is what both sides said about a scenario.
type outcome struct {
	real     diag.Verdict
	evidence string
	*prediction
}

func (o outcome) disagrees() bool { return o.verdict != o.real && o.verdict != diag.Unknown }

func (o outcome) describe(err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%s, and willrun says %s\n  %s\n  %s", o.real, o.verdict, o.evidence, o.reasons)
}

// play builds a scenario, without the parts that are left out, and asks willrun and then the control plane.
func (p *controlPlane) play(
	ctx context.Context, seed uint64, without []int, settleTime time.Duration,
) (o outcome, err error) {
	s := &fixture{
		controlPlane: p,
		scenario:     generate(seed, fmt.Sprint("s", p.played.Add(1))),
		ctx:          ctx,
		settleTime:   settleTime,
	}
	s.leaveOut(without)
	defer func() { err = errors.Join(err, s.cleanup()) }()
	if err := s.build(); err != nil {
		return o, err
	}
	o.prediction, s.predicted = s.predict(), true
	o.real, o.evidence, err = s.verdict()
	return o, err
}

func TestScenarios(t *testing.T) { compare(t, differential.Seeds(t)) }

func compare(t *testing.T, seeds []uint64) {
	p := startControlPlane(t)
	var (
		mu    sync.Mutex
		tally differential.Tally
		group errgroup.Group
	)
	group.SetLimit(*atOnce)
	began := time.Now()
	for _, seed := range seeds {
		if *within > 0 && time.Since(began) > *within {
			break
		}
		group.Go(func() error {
			o, err := p.play(t.Context(), seed, nil, shortSettle)
			again := err != nil || o.disagrees()
			if again {
				t.Logf("seed %d is played again: %s", seed, o.describe(err))
				o, err = p.play(t.Context(), seed, nil, longSettle)
			}
			if err == nil && o.verdict != o.real && *differential.Keep != "" {
				if err := p.shrink(t.Context(), seed, o).save(seed); err != nil {
					t.Error(err)
				}
			}
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				tally.Add(t, differential.Outcome{Seed: seed, Replayed: again, Err: err})
				return nil
			}
			tally.Add(t, differential.Outcome{
				Seed: seed, Real: o.real, Predicted: o.verdict, Description: o.describe(nil), Replayed: again,
			})
			return nil
		})
	}
	_ = group.Wait() // No scenario stops the others.
	tally.Conclude(t)
}
