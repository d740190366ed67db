//go:build integration

// Package volcano compares willrun's verdicts with those of the real Volcano, on random queues, jobs and settings.
// willrun reads a snapshot of the cluster, which is taken just before the workloads are submitted.
//
// Many scenarios run at once, each with its own kind of GPU. Their queues change each other's shares, so one on which
// the two differ is played again alone. Operators' jobs, Kueue in front, subgroups and coscheduling are not played.
package volcano

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/live"
	"github.com/willrun/willrun/internal/cluster/snapshot"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/testing/differential"
)

var atOnce = flag.Int("at-once", 45, "how many scenarios to play at the same time")

// outcome is what both sides said, with the case that would repeat it.
type outcome struct {
	differential.Outcome
	kept differential.Case
}

func TestVolcano(t *testing.T) {
	p, bySettings := startControlPlane(t), map[settings][]uint64{}
	for _, seed := range differential.Seeds(t) {
		bySettings[settingsOf(seed)] = append(bySettings[settingsOf(seed)], seed)
	}
	var tally differential.Tally
	for _, seeds := range bySettings {
		for together := range slices.Chunk(seeds, *atOnce) {
			for _, o := range p.play(t, together) {
				// If willrun disagrees, the scenario is played again alone, and that counts.
				if o.Disagrees() && len(together) > 1 {
					t.Logf("seed %d is played again: %s", o.Seed, o.Description)
					o = p.play(t, []uint64{o.Seed})[0]
					o.Replayed = true
				}
				if tally.Add(t, o.Outcome); o.Predicted != o.Real && *differential.Keep != "" {
					if err := o.kept.Save(); err != nil {
						t.Error(err)
					}
				}
			}
		}
	}
	tally.Conclude(t)
}

// play asks both sides about scenarios that have the same settings.
func (p *controlPlane) play(t *testing.T, seeds []uint64) (outcomes []outcome) {
	ctx, w := t.Context(), &wave{controlPlane: p, namespace: p.newName("wave")}
	for _, seed := range seeds {
		w.trials = append(w.trials, &trial{scenario: generate(seed, w.namespace, p.newName("s"))})
	}
	if err := w.prepare(ctx); err != nil {
		t.Fatal(seeds, err, p.Log("scheduler"))
	}
	text, view, err := p.snapshot(ctx)
	if err := errors.Join(err, w.observe(ctx), w.clear(ctx)); err != nil {
		t.Fatal(seeds, err)
	}
	for i, trial := range w.trials {
		kept := differential.Case{Seed: seeds[i], Cluster: text, Verdict: trial.verdict, Evidence: trial.evidence}
		kept.Input = differential.Documents(trial.input...)
		last := trial.input[len(trial.input)-1]
		kept.Objects = []string{kinds.Of(last).Kind + "/" + last.GetName()}
		result, err := differential.Predict(view, kept.Input)
		outcomes = append(outcomes, outcome{kept.Outcome(result, err), kept})
	}
	return outcomes
}

func (p *controlPlane) snapshot(ctx context.Context) ([]byte, *cluster.View, error) {
	client, err := live.Connect(ctx, live.Flags{Kubeconfig: p.Kubeconfig})
	if err != nil {
		return nil, nil, err
	}
	var text bytes.Buffer
	writer := snapshot.NewWriter(time.Now(), "")
	if err := errors.Join(client.Read(ctx, live.Scope{}, writer), writer.Encode(&text, false)); err != nil {
		return nil, nil, err
	}
	view, err := differential.ReadCluster(text.Bytes())
	return text.Bytes(), view, err
}
