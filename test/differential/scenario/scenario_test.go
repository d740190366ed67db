//go:build integration

// Package scenario compares willrun's verdicts with those of the real scheduler and the real Kueue, on random
// small clusters.
package scenario

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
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
	"github.com/willrun/willrun/internal/testing/testbed"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first scenario; the others count up from it")
	scenarios = flag.Int("scenarios", 48, "how many scenarios to play")
	only      = flag.String("only", "", "play just these seeds, separated by commas")
	atOnce    = flag.Int("at-once", 16, "how many scenarios to play at the same time")
	within    = flag.Duration("within", 0, "start no more scenarios after this long")
	keep      = flag.String("keep", "", "a folder in which to save each disagreement, shrunk, as a case")
	agreement = flag.Float64("agreement", 100, "the least share of the decided scenarios, in percent, that must agree")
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

func seeds(t *testing.T) (list []uint64) {
	for text := range strings.FieldsFuncSeq(*only, func(r rune) bool { return r == ',' }) {
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, seed)
	}
	for i := 0; *only == "" && i < *scenarios; i++ {
		list = append(list, *firstSeed+uint64(i))
	}
	return list
}

func TestScenarios(t *testing.T) {
	p := startControlPlane(t)
	var (
		mu    sync.Mutex
		tally = tally{pairs: map[[2]diag.Verdict]int{}}
		group errgroup.Group
	)
	group.SetLimit(*atOnce)
	began := time.Now()
	for _, seed := range seeds(t) {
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
			if err == nil && o.verdict != o.real && *keep != "" {
				if err := p.shrink(t.Context(), seed, o).save(seed); err != nil {
					t.Error(err)
				}
			}
			mu.Lock()
			defer mu.Unlock()
			tally.add(t, seed, o, again, err)
			return nil
		})
	}
	_ = group.Wait() // No scenario stops the others.
	tally.conclude(t)
}

// tally counts the scenarios by the real verdict and willrun's.
type tally struct {
	pairs                                  map[[2]diag.Verdict]int
	all, agreed, unknown, replayed, unseen int
}

func (c *tally) add(t *testing.T, seed uint64, o outcome, replayed bool, err error) {
	c.all++
	if replayed {
		c.replayed++
	}
	if c.all%200 == 0 {
		t.Logf("%d scenarios played", c.all)
	}
	if err != nil {
		c.unseen++
		t.Logf("seed %d: the control plane came to no verdict: %v", seed, err)
		return
	}
	c.pairs[[2]diag.Verdict{o.real, o.verdict}]++
	switch {
	case o.verdict == o.real:
		c.agreed++
		return
	case o.verdict == diag.Unknown:
		c.unknown++
	case o.verdict.Blocks() && !o.real.Blocks():
		t.Errorf("seed %d: a false %s", seed, o.verdict)
	}
	t.Logf("seed %d: %s", seed, o.describe(nil))
}

func (c *tally) conclude(t *testing.T) {
	byVerdicts := func(a, b [2]diag.Verdict) int { return slices.Compare(a[:], b[:]) }
	for _, pair := range slices.SortedFunc(maps.Keys(c.pairs), byVerdicts) {
		t.Logf("really %-7s willrun %-7s %5d", pair[0], pair[1], c.pairs[pair])
	}
	decided := c.all - c.unseen - c.unknown
	share := 100 * float64(c.agreed) / float64(decided)
	t.Logf("%d scenarios: %d agree (%.2f%% of the decided), %d disagree, %d unknown, "+
		"%d without a real verdict; %d were played twice",
		c.all, c.agreed, share, decided-c.agreed, c.unknown, c.unseen, c.replayed)
	if share < *agreement || decided == 0 {
		t.Errorf("fewer than %v%% agree", *agreement)
	}
	if undecided := c.unknown + c.unseen; undecided > 1 && 50*undecided > c.all {
		t.Errorf("%d scenarios are undecided, which is more than 2%%", undecided)
	}
}
