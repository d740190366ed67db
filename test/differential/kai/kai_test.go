//go:build integration

// Package kai compares willrun's verdicts with those of the real KAI Scheduler, on random queues and workloads.
// Fair shares depend on all that a scheduler sees, so each scenario that is played at once has a shard to itself.
//
// No operator and no binder runs: the test makes the pods, and takes a BindRequest as a start. Grove, Dynamo,
// hand-written PodGroups and settings other than the default ones are not played.
package kai

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/testing/differential"
)

var atOnce = flag.Int("at-once", 16, "how many scenarios to play at the same time, each with a scheduler of its own")

func TestKAI(t *testing.T) {
	seeds := differential.Seeds(t)
	p := startControlPlane(t, min(*atOnce, len(seeds)))
	todo, outcomes := make(chan uint64, len(seeds)), make(chan differential.Outcome)
	for _, seed := range seeds {
		todo <- seed
	}
	close(todo)
	var lanes sync.WaitGroup
	for _, lane := range p.lanes {
		lanes.Go(func() {
			for seed := range todo {
				outcomes <- lane.compare(t.Context(), seed)
			}
		})
	}
	go func() {
		lanes.Wait()
		close(outcomes)
	}()
	var tally differential.Tally
	for outcome := range outcomes {
		tally.Add(t, outcome)
	}
	tally.Conclude(t)
}

// compare plays a scenario. If willrun disagrees, it is played again, and that counts.
func (l *lane) compare(ctx context.Context, seed uint64) differential.Outcome {
	outcome, kept := l.play(ctx, seed)
	if outcome.Disagrees() {
		first := outcome
		outcome, kept = l.play(ctx, seed)
		outcome.Replayed = true
		if first.Real != outcome.Real {
			fmt.Printf("seed %d came out otherwise at first: %s %v\n", seed, first.Real, first.Err)
		}
	}
	if outcome.Err == nil && outcome.Predicted != outcome.Real && *differential.Keep != "" {
		outcome.Err = kept.Save()
	}
	return outcome
}

func (l *lane) play(ctx context.Context, seed uint64) (differential.Outcome, differential.Case) {
	l.played++
	s := generate(seed, l.name, fmt.Sprint(l.name, "-", l.played))
	kept := differential.Case{
		Seed: seed, Cluster: s.cluster(), Input: []byte(s.manifest()), Objects: []string{s.Kind + "/" + s.metadata.Name},
	}
	result, err := predict(kept)
	var observeErr error
	kept.Verdict, kept.Evidence, observeErr = l.observe(ctx, s)
	return kept.Outcome(result, errors.Join(err, observeErr, l.clear(ctx, s))), kept
}

// cluster returns what willrun is given. KAI's operator does not run, so its Config and shards are only here.
func (s *scenario) cluster() []byte {
	documents := []string{common, fmt.Sprintf(`apiVersion: kai.scheduler/v1
kind: SchedulingShard
metadata: {name: %s}
spec: {partitionLabelValue: %[1]s}
---
apiVersion: kai.scheduler/v1
kind: Config
metadata: {name: kai-config}`, s.lane)}
	for _, object := range s.objects() {
		documents = append(documents, asJSON(object))
	}
	return []byte(strings.Join(documents, "\n---\n") + "\n")
}

func predict(c differential.Case) (result engine.Result, err error) {
	view, err := differential.ReadCluster(c.Cluster)
	if err != nil {
		return result, err
	}
	return differential.Predict(view, c.Input)
}
