//go:build integration

// Package karpenter compares willrun's verdicts with those of the real Karpenter, on random NodePools.
// Karpenter runs with its kwok provider, which needs no cloud.
//
// The real verdict is "waits" if every pod gets a NodeClaim, at once or after the pool's nodes are gone. No node
// registers and no pod is bound. willrun gets a default EC2NodeClass, and no other node class is tested.
// Karpenter's metrics and health ports are open on all interfaces during the test: its flags cannot change that.
package karpenter

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/testing/differential"
	"github.com/willrun/willrun/internal/testing/testbed"
)

var atOnce = flag.Int("at-once", 20, "how many scenarios to play at the same time")

// No node ever registers. The pool allows none either: Karpenter reports on pods only while some pool is ready.
const common = `
apiVersion: karpenter.kwok.sh/v1alpha1
kind: KWOKNodeClass
metadata: {name: default}
spec: {nodeRegistrationDelay: 24h}
---
apiVersion: karpenter.kwok.sh/v1alpha1
kind: KWOKNodeClass
metadata: {name: broken}
spec: {}
status:
  conditions:
  - {type: Ready, status: "False", reason: SubnetsNotFound, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: nowhere}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}
      requirements: [{key: topology.kubernetes.io/zone, operator: DoesNotExist}]
`

// controlPlane is an API server and Karpenter. It has no scheduler, since no node has room.
type controlPlane struct {
	*testbed.Bed
	played int
}

func startControlPlane(t *testing.T) *controlPlane {
	bed, folder := differential.Start(t, "Karpenter", testbed.Options{})
	err := bed.ApplyFolder(t.Context(), folder)
	types, typesErr := kwokTypes()
	path := filepath.Join(bed.Dir, "instance-types.json")
	err = errors.Join(err, typesErr, os.WriteFile(path, types, 0o600), bed.Apply(t.Context(), common),
		// Its two ports can neither be turned off nor bound to loopback. With 0 it takes any that are free.
		bed.Run(filepath.Join(folder, "karpenter"), "--instance-types-file-path="+path, "--metrics-port=0",
			"--health-probe-port=0", "--disable-leader-election=true", "--disable-cluster-state-observability=true",
			"--feature-gates=NodeOverlay=true", "--batch-idle-duration=500ms", "--batch-max-duration=30s",
			"--kube-client-qps=1000", "--kube-client-burst=1000"))
	if err != nil {
		t.Fatal(err)
	}
	return &controlPlane{Bed: bed}
}

// outcome is what both sides said about the scenario of a seed.
type outcome struct {
	seed      uint64
	real      *trial
	predicted *prediction
	replayed  bool
}

func (o *outcome) disagrees() bool {
	return o.real.err != nil || o.predicted.verdict != o.real.verdict && o.predicted.verdict != diag.Unknown
}

func (o *outcome) describe() string {
	if o.real.err != nil {
		return o.real.err.Error()
	}
	return fmt.Sprintf("%s, and willrun says %s\n  %.900s\n  %s",
		o.real.verdict, o.predicted.verdict, o.real.evidence, o.predicted.reasons)
}

func (p *controlPlane) newTrial(seed uint64) *trial {
	p.played++
	return &trial{scenario: generate(seed, fmt.Sprint("s", p.played))}
}

// play asks Karpenter, in waves of some size, and then willrun.
func (p *controlPlane) play(t *testing.T, outcomes []*outcome, size int) {
	var first, emptied []*trial
	for _, o := range outcomes {
		o.real = p.newTrial(o.seed)
		first = append(first, o.real)
	}
	p.observeAll(t, first, size)
	for _, o := range outcomes {
		var err error
		if o.predicted, err = o.real.predict(); err != nil {
			t.Fatal(err)
		}
		// Karpenter removes a node once its pods have finished, which frees its share of the limits.
		if o.real.verdict == diag.Never && len(o.real.nodes) > 0 {
			o.real = &trial{scenario: generate(o.seed, o.real.name)}
			o.real.nodes = nil
			emptied = append(emptied, o.real)
		}
	}
	p.observeAll(t, emptied, size)
}

func (p *controlPlane) observeAll(t *testing.T, trials []*trial, size int) {
	var waves [][]*trial
	var together []*trial
	for i, trial := range trials {
		// Karpenter spreads pods over the zones of all pools, which would include those of other scenarios.
		if trial.pod.Spec.TopologySpreadConstraints != nil {
			waves = append(waves, trials[i:i+1])
		} else {
			together = append(together, trial)
		}
	}
	for _, wave := range slices.AppendSeq(waves, slices.Chunk(together, size)) {
		if err := p.observe(t.Context(), wave); err != nil {
			t.Fatal(err)
		}
	}
}

func TestKarpenter(t *testing.T) {
	p := startControlPlane(t)
	var outcomes []*outcome
	for _, seed := range differential.Seeds(t) {
		outcomes = append(outcomes, &outcome{seed: seed})
	}
	p.play(t, outcomes, *atOnce)
	var tally differential.Tally
	for _, o := range outcomes {
		// If willrun disagrees, the scenario is played again alone, and that counts.
		if before := o.real; o.disagrees() && *atOnce > 1 {
			p.play(t, []*outcome{o}, 1)
			o.replayed = true
			if before.verdict != o.real.verdict {
				t.Logf("seed %d came out otherwise at first: %.300s %v", o.seed, before.evidence, before.err)
			}
		}
		tally.Add(t, differential.Outcome{
			Seed: o.seed, Real: o.real.verdict, Predicted: o.predicted.verdict,
			Description: o.describe(), Replayed: o.replayed, Err: o.real.err,
		})
		if o.real.err == nil && o.real.verdict != o.predicted.verdict && *differential.Keep != "" {
			o.save(t)
		}
	}
	tally.Conclude(t)
	logTypes(t, "single pods", outcomes, func(pods int) bool { return pods == 1 })
	logTypes(t, "gangs", outcomes, func(pods int) bool { return pods > 1 })
}

func (o *outcome) save(t *testing.T) {
	workload := o.real.workload()
	if err := (differential.Case{
		Seed: o.seed, Cluster: o.predicted.cluster, Input: differential.Documents(workload),
		Objects: []string{kinds.Of(workload).Kind + "/" + workload.GetName()},
		Verdict: o.real.verdict, Evidence: o.real.evidence,
	}).Save(); err != nil {
		t.Error(err)
	}
}

// logTypes says how often the NodeClaims allow the types that willrun names, where both sides start nodes.
func logTypes(t *testing.T, what string, outcomes []*outcome, ofSize func(pods int) bool) {
	var waits, named, allowed int
	for _, o := range outcomes {
		if o.real.verdict != diag.Waits || o.predicted.verdict != diag.Waits || !ofSize(o.real.pods) {
			continue
		}
		waits++
		if len(o.predicted.types) == 0 {
			continue
		}
		named++
		if o.real.allowed.HasAll(o.predicted.types...) {
			allowed++
		} else {
			t.Logf("seed %d: willrun names %v; %s", o.seed, o.predicted.types, o.real.evidence)
		}
	}
	t.Logf("%s: both say waits for %d, willrun names types for %d, and the NodeClaims allow those for %d",
		what, waits, named, allowed)
}
