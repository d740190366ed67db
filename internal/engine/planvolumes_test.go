package engine_test

import (
	"fmt"
	"testing"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/manifest"
)

const podWithClaim = `
---
apiVersion: v1
kind: Pod
metadata: {name: last, namespace: ml}
spec:
  priorityClassName: %q
  containers: [{name: main, image: "trainer:1"}]
  volumes:
  - name: scratch
    ephemeral:
      volumeClaimTemplate:
        spec: {storageClassName: %s, accessModes: [ReadWriteOnce], resources: {requests: {storage: %s}}}
`

func TestAPlanTakesStorageFromLaterWorkloads(t *testing.T) {
	for _, c := range []struct {
		folder, priority, class, size string
		want                          diag.Verdict
		victims                       int
	}{
		{folder: "local-disks", class: "local", size: "10Gi", want: diag.Waits},
		{folder: "storage-capacity", class: "fast", size: "50Gi", want: diag.Waits},
		{folder: "storage-quota", class: "slow", size: "11Gi", want: diag.Waits},
		{folder: "storage-quota", class: "slow", size: "10Gi", want: diag.Runs},
		{folder: "attach-limits", class: "fast", size: "1Gi", want: diag.Waits},
		// The other team's pod is reprieved first, so the four that share one volume go.
		{folder: "attach-limits", priority: "high", class: "fast", size: "1Gi", want: diag.Runs, victims: 4},
	} {
		s := readScenario(t, "../../testdata/cases/volumes/"+c.folder)
		s.input = fmt.Appendf(s.input, podWithClaim, c.priority, c.class, c.size)
		alone := s.check(t, s.view)
		if got := alone[len(alone)-1].Verdict; got != diag.Runs {
			t.Errorf("%+v: alone it is %s", c, got)
		}

		set := manifest.FromBytes("input.yaml", s.input)
		view := s.view.With(engine.AboutToExist(set, "default"))
		var last engine.Result
		err := manifest.Each(set, func(object *manifest.Object) *manifest.Object { return object }, func(o *manifest.Object) {
			last = engine.Engine{Cluster: view}.CheckSource(o, engine.Request{Operation: engine.Apply})
			if last.Verdict == diag.Runs {
				view = view.Apply(last.Plan.Changes()...)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		if last.Verdict != c.want || last.Verdict == diag.Runs && len(last.Plan.Victims) != c.victims {
			t.Errorf("%+v: after the others it is %s: %+v", c, last.Verdict, last.Findings)
		}
	}
}
