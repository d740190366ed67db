package why

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/manifest/redact"
)

// recent is how long an autoscaler's event counts. It is the time that both give a new node to register.
const recent = 15 * time.Minute

// autoscalerOf names the autoscaler that wrote an event about a pod, or returns "", and whether a node is coming.
func autoscalerOf(event *corev1.Event) (name string, coming bool) {
	source := cmp.Or(event.Source.Component, event.ReportingController)
	switch event.Reason {
	case "TriggeredScaleUp", "NotTriggerScaleUp", "FailedScaleUp":
		return "the cluster autoscaler", event.Reason == "TriggeredScaleUp"
	case "Nominated", "FailedScheduling":
		// The scheduler writes the second too.
		if strings.Contains(source, "karpenter") || strings.HasPrefix(source, "eks-auto-mode") {
			return "Karpenter", event.Reason == "Nominated"
		}
	}
	return "", false
}

// whenEventsWereRead takes a dump, which records no time, to be as old as its latest event.
func whenEventsWereRead(q Question) (read time.Time) {
	if q.Live {
		return q.Cluster.Now()
	}
	read = q.Cluster.SnapshotTime
	for event := range cluster.List[corev1.Event](q.Cluster, "") {
		if seen := lastSeen(event); seen.After(read) {
			read = seen
		}
	}
	return read
}

// latestOfAutoscalers returns the last that an autoscaler has said of a pod, if that is recent. Where Karpenter and the
// cluster autoscaler both run, it is enough that one starts a node.
func (e *examiner) latestOfAutoscalers(pod *node) (decisive *corev1.Event) {
	latest := map[string]*corev1.Event{}
	for _, event := range pod.events {
		name, _ := autoscalerOf(event)
		if seen := lastSeen(event); name != "" && !seen.Before(e.eventsRead.Add(-recent)) &&
			(latest[name] == nil || !seen.Before(lastSeen(latest[name]))) {
			latest[name] = event
		}
	}
	for _, name := range slices.Sorted(maps.Keys(latest)) {
		if _, coming := autoscalerOf(latest[name]); coming || decisive == nil {
			decisive = latest[name]
		}
	}
	return decisive
}

// scaleUp returns what autoscalers say of a workload's unscheduled pods. It is nil where nodes come for only some:
// a gang that is too large gets those too.
func (e *examiner) scaleUp(family []*node, missingPods int) *engine.ScaleUp {
	var coming, refused *engine.ScaleUp
	allComing := missingPods == 0
	for _, n := range family {
		if n.pod == nil || n.pod.Pending == nil || n.pod.Terminating {
			continue
		}
		event := e.latestOfAutoscalers(n)
		if event == nil {
			allComing = false
			continue
		}
		name, isComing := autoscalerOf(event)
		said := &engine.ScaleUp{
			Coming: isComing, Quote: fmt.Sprintf("%s says of pod %s: %s", name, n.name, redact.Passwords(event.Message)),
		}
		if isComing {
			coming = cmp.Or(coming, said)
		} else {
			refused, allComing = cmp.Or(refused, said), false
		}
	}
	if allComing {
		return coming
	} else if coming == nil {
		return refused
	}
	return nil
}
