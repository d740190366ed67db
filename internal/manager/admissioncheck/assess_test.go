package admissioncheck

import (
	"strings"
	"testing"

	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/rules"
)

// A model may be split over the pods of a LeaderWorkerSet or a Ray cluster, and their Workloads do not show that.
func TestARaisedWarningRefusesOnlyWhatTheAuthorWrote(t *testing.T) {
	for owner, want := range map[string]string{"Job": "Rejected", "LeaderWorkerSet": "Ready", "RayCluster": "Ready"} {
		f := newFixture(2)
		f.policy.Rules = map[string]v1alpha1.Level{"model-split-above-gpus": v1alpha1.LevelError}
		f.submit("a", "serve", 2, 8, func(w *kueue.Workload) {
			w.OwnerReferences[0].Kind = owner
			server := &w.Spec.PodSets[0].Template.Spec.Containers[0]
			server.Image = "vllm/vllm-openai"
			server.Command = []string{"vllm", "serve", "model", "--tensor-parallel-size=16"}
		})
		f.expect(t, newController(), map[string]string{"serve": want})
	}
}

func TestAResultWithAnInternalErrorProvesNothing(t *testing.T) {
	found := classify(engine.Result{Verdict: diag.Never, Findings: []diag.Finding{
		{Rule: "no-node-matches", Severity: diag.Error, Verdict: diag.Never},
		{Rule: rules.InternalError.Name, Message: "private", Notes: []string{"in a function"}},
	}})
	if found.outcome != undecided || strings.Contains(found.reason, "private") || found.fault == nil ||
		!strings.Contains(found.fault.Error(), "in a function") {
		t.Errorf("%+v", found)
	}
}
