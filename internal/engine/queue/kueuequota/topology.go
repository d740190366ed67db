package kueuequota

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	podresource "k8s.io/component-helpers/resource"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	kueuerules "github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/workload"
)

// levelMismatch returns nil when the flavor's topology has each level that a set names, and in that order.
// Mirrors HasLevel and buildSliceSizeAtLevel, sigs.k8s.io/kueue@v0.19.2 pkg/cache/scheduler.
func (f *flavor) levelMismatch(set *podSet) *mismatch {
	annotations := set.Template.Annotations
	mismatchAt := func(key, format string, args ...any) *mismatch {
		return &mismatch{inPod: workload.AnnotationPath(key).String(), why: func() string {
			return fmt.Sprintf(format, args...)
		}}
	}
	const missing = "has no topology level %s, only %s"
	above := -1
	for _, key := range []string{api.PodSetRequiredTopologyAnnotation, api.PodSetPreferredTopologyAnnotation} {
		if level, ok := annotations[key]; ok {
			above = slices.Index(f.levels, level)
			if above < 0 {
				return mismatchAt(key, missing, level, diag.List(f.levels))
			}
		}
	}
	layers, key := kueuerules.SliceLayers(annotations)
	for i, layer := range layers {
		at := slices.Index(f.levels, layer.Topology)
		if at < 0 {
			return mismatchAt(key, missing, layer.Topology, diag.List(f.levels))
		}
		if at < above || at == above && i > 0 {
			return mismatchAt(key, "has a topology in which %s is not below %s, as these slices need",
				layer.Topology, f.levels[above])
		}
		above = at
	}
	return nil
}

// levelsTo returns the labels that name a domain of one level. Kueue tells apart racks of one name in two blocks.
func (f *flavor) levelsTo(level string) []string {
	at := slices.Index(f.levels, level)
	if at < 0 || level == corev1.LabelHostname {
		return []string{level}
	}
	return f.levels[: at+1 : at+1]
}

// requireDomains adds to a demand the domains that its set's pods must share on a flavor with a topology.
// Slices are counted as in fillInCountsHelper, of the same package.
func (w *pendingWorkload) requireDomains(demand *placement.Demand, set *podSet, f *flavor) {
	annotations := set.Template.Annotations
	if level := annotations[api.PodSetRequiredTopologyAnnotation]; level != "" {
		keys := f.levelsTo(level)
		demand.TopologyKey, demand.ParentKeys = level, keys[:len(keys)-1]
		if slices.ContainsFunc(w.sets, set.isGroupedWith) {
			demand.TopologyGroup = set.group + 1
		}
	}
	layers, _ := kueuerules.SliceLayers(annotations)
	for _, layer := range layers {
		demand.Slices = append(demand.Slices, placement.Slice{Keys: f.levelsTo(layer.Topology), Size: int(layer.Size)})
	}
	if len(layers) > 0 {
		demand.Count -= demand.Count % int(layers[0].Size)
	}
}

// isGroupedWith reports whether Kueue finds nodes for two sets as one.
func (s *podSet) isGroupedWith(other *podSet) bool { return other != s && other.group == s.group }

func topologyFlavors(flavors []*flavor) (names []string) {
	for _, f := range flavors {
		if f.hasTopology() {
			names = append(names, f.Name)
		}
	}
	return names
}

// withoutOneTopology returns the first set that needs a topology and has none or several among its flavors, or -1.
// Mirrors onlyTASFlavor, sigs.k8s.io/kueue@v0.19.2 pkg/scheduler/flavorassigner.
func (w *pendingWorkload) withoutOneTopology(result *assignment) int {
	for i, set := range w.sets {
		needsOne := set.topologyMode() != "" || w.onlyTopology && len(w.flavors) > 0
		// A claim's devices may be charged to a flavor too.
		if needsOne && len(set.spec.ResourceClaims) == 0 && len(topologyFlavors(result.flavors[i])) != 1 {
			return i
		}
	}
	return -1
}

func (p *prediction) reportWithoutOneTopology(i int, result *assignment) {
	set, names := p.sets[i], topologyFlavors(result.flavors[i])
	why := "ClusterQueue " + p.queue.Name + " places all pods by a topology"
	if set.topologyMode() != "" {
		why = "the " + set.role() + "pods ask for a topology"
	}
	if len(names) > 1 {
		p.report(noFlavor, "%s, and Kueue cannot choose between those of the flavors %s", why, diag.List(names)).
			Helpf(askAdministrator)
		return
	}
	who := "the " + set.role() + "pods"
	if set.topologyMode() != "" {
		who = "they"
	}
	finding := p.report(noFlavor, "%s, and %s request nothing that a flavor with a topology covers", why, who).
		Helpf("request a resource of such a flavor")
	finding.Path = set.Locate("spec.containers[0].resources")
	if !p.config.ResourcesStated() && p.config.Unreadable != "" {
		p.assume(diag.RunsHere, "%s, and it may transform a request", p.config.Unreadable)
	}
}

// doubtAboutTopology says why the nodes that Kueue picks for a set may not be enough, or returns "".
func (p *prediction) doubtAboutTopology(i int, start *assignment) string {
	set := p.sets[i]
	if !slices.ContainsFunc(start.flavors[i], (*flavor).hasTopology) {
		return ""
	}
	// TASFlavorSnapshot.Fits counts no room for such a pod, although flavor assignment provides for it.
	if len(podresource.PodRequests(&corev1.Pod{Spec: *set.spec}, podresource.PodResourcesOptions{})) == 0 {
		return fmt.Sprintf("its %spods request nothing, and Kueue 0.19.2 never admits such pods to a topology: "+
			"any request avoids that", set.role())
	}
	if layers, _ := kueuerules.SliceLayers(set.Template.Annotations); len(layers) > 0 {
		left := start.counts[i] % layers[0].Size
		if whole := start.counts[i] - left; left > 0 && whole < max(min(set.Needed, start.counts[i]), 1) {
			return fmt.Sprintf("Kueue finds nodes only for whole slices of %d, which leaves out %d of its %s",
				layers[0].Size, left, diag.Count(start.counts[i], set.role()+"pod"))
		}
	}
	// NextFlavorToTryForPodSetResource looks up one of the group's resources in its first set, which may lack it.
	asksForMore := func(other *podSet) bool {
		return set.isGroupedWith(other) && other.each.Any(func(name corev1.ResourceName) bool {
			_, named := set.charge(name)
			return !named
		})
	}
	if start.resumed && slices.ContainsFunc(p.sets, asksForMore) {
		return "the first flavor has no nodes for its pod set group, and Kueue may try no other, " +
			"as the sets request different resources"
	}
	asksForOtherNodes := func(other *podSet) bool {
		return set.isGroupedWith(other) && !cluster.SameNodes(set.spec, other.spec)
	}
	if slices.ContainsFunc(p.sets, asksForOtherNodes) {
		return "Kueue picks the nodes of a pod set group by the workers' selector and tolerations, and the leader's differ"
	}
	return ""
}
