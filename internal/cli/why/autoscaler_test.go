package why_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheAutoscalersWordStands(t *testing.T) {
	const (
		// The node has 8 GPUs, so only a new one holds a pod of 16.
		wide = `{containers: [{name: c, image: i, resources: {limits: {nvidia.com/gpu: 16}}}],
  tolerations: [{operator: Exists}]}`
		suitedPool = `[{name: a2, config: {machineType: a2-megagpu-16g}, autoscaling: {enabled: true, maxNodeCount: 2}}]`
		unseenPool = "{apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-status}}"
	)
	event := func(pod, source, reason string, minute int) string {
		return fmt.Sprintf(`{apiVersion: v1, kind: Event, metadata: {name: %s.%s.%s},
  involvedObject: {kind: Pod, name: %[1]s},
  source: {component: %[2]s}, reason: %[3]s, message: words of %[2]s, lastTimestamp: "2026-03-01T12:%02[4]d:00Z"}`,
			pod, source, reason, minute)
	}
	triggered := event("p", "cluster-autoscaler", "TriggeredScaleUp", 10)
	scheduler := event("p", "default-scheduler", "FailedScheduling", 12)
	for name, test := range map[string]struct {
		objects []string
		// verdict is the Job's, and says is part of the text.
		verdict, says string
	}{
		"no event": {nil, "never", "16 nvidia.com/gpu"},
		"a node is on its way": {
			[]string{triggered, scheduler}, "unknown", "but the cluster autoscaler says of pod p: words of cluster-autoscaler",
		},
		"from a pool that cannot be seen": {
			[]string{unseenPool, event("p", "karpenter", "Nominated", 10)}, "waits", "= Karpenter says of pod p",
		},
		"long ago": {
			[]string{triggered, event("p", "default-scheduler", "FailedScheduling", 40)}, "never",
			"Pod/p TriggeredScaleUp from the cluster autoscaler",
		},
		"for only one of two pods": {[]string{triggered, pod("q", ownedBy("Job", "j"), wide, "")}, "never", "16"},
		"none comes": {
			[]string{suitedPool, event("p", "cluster-autoscaler", "NotTriggerScaleUp", 10)}, "unknown",
			"seems to match it, but the cluster autoscaler says",
		},
		"it came to nothing": {
			[]string{suitedPool, triggered, event("p", "cluster-autoscaler", "FailedScaleUp", 11)}, "unknown",
			"a node pool seems to match it, but the cluster autoscaler says",
		},
		"Karpenter fails beside the scheduler": {
			[]string{suitedPool, event("p", "karpenter", "FailedScheduling", 10), scheduler}, "unknown",
			"FailedScheduling from Karpenter",
		},
		"the scheduler is no autoscaler": {[]string{suitedPool, scheduler}, "waits", "will start 1 a2-megagpu-16g"},
		"one of two autoscalers is enough": {
			[]string{suitedPool, triggered, event("p", "karpenter", "FailedScheduling", 11)}, "waits", "will start",
		},
	} {
		report, err := ask(t, "job/j", append(test.objects, pod("p", ownedBy("Job", "j"), wide, ""))...)
		if err != nil {
			t.Fatal(err)
		}
		text := report.Text(false)
		if report.Objects[0].Verdict.String() != test.verdict || !strings.Contains(text, test.says) ||
			strings.Contains(text, "error:") && test.verdict != "never" {
			t.Errorf("%s: want %s and %q, got\n%s", name, test.verdict, test.says, text)
		}
	}
}
