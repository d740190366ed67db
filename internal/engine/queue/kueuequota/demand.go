package kueuequota

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	podresource "k8s.io/component-helpers/resource"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/rules"
	kueuerules "github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/workload"
)

// podSet is a pod set as Kueue sees it.
type podSet struct {
	*workload.PodSet
	// minCount is the fewest pods that Kueue may admit. Without partial admission it is Queued.
	minCount int32
	// each is what one pod is charged. A request of 0 is listed too, as it gets a flavor.
	each cluster.Amounts
	// spec has the selector and tolerations that Kueue matches with flavors, without those that admission adds later.
	spec *corev1.PodSpec
	// group is the index of the first set with which this one must share its flavors.
	group int
	// deviceProblems are what keeps its DRA devices from being charged.
	deviceProblems []deviceProblem
}

// podSetsOf returns the sets that Kueue admits as one unit.
func podSetsOf(ctx workload.Context, w *workload.Workload, config *kueuerules.Configuration) (sets []*podSet) {
	asPods := w.QueueMode == workload.QueuedAsPods
	for _, set := range w.Sets {
		if set.Queued <= 0 {
			continue
		}
		seen := &podSet{PodSet: set, minCount: set.Queued, spec: &set.Pod.Spec}
		if !asPods {
			seen.spec = adjustResources(ctx, set)
		}
		requests := podresource.PodRequests(&corev1.Pod{Spec: *seen.spec}, podresource.PodResourcesOptions{})
		seen.each = charges(requests, &config.Resources)
		if set.MinQueued > 0 {
			seen.minCount = min(set.MinQueued, set.Queued)
		}
		groupName := set.Template.Annotations[api.PodSetGroupName]
		sets = append(sets, seen)
		seen.group = slices.IndexFunc(sets, func(other *podSet) bool {
			return other == seen || asPods && sameRole(seen, other) ||
				groupName != "" && groupName == other.Template.Annotations[api.PodSetGroupName]
		})
	}
	chargeDevices(ctx, config, sets, asPods)
	return sets
}

// defaultCounts gives one pod to each set of a Workload whose count is left out, which its type cannot tell from 0.
func defaultCounts(p *rules.Pass, w *workload.Workload) {
	none := func(set *workload.PodSet) bool { return set.Count == 0 }
	if _, ok := p.Object.(*api.Workload); !ok || !slices.ContainsFunc(w.Sets, none) {
		return
	}
	var written struct {
		Spec struct{ PodSets []struct{ Count *int32 } }
	}
	if json.Unmarshal(p.JSON, &written) != nil || len(written.Spec.PodSets) != len(w.Sets) {
		return
	}
	for i, set := range w.Sets {
		if written.Spec.PodSets[i].Count == nil {
			set.Count, set.Needed, set.Queued = 1, 1, 1
		}
	}
}

// sameRole reports whether Kueue puts two pods of a group in one pod set.
func sameRole(a, b *podSet) bool {
	same := equality.Semantic.DeepEqual
	return slices.Equal(a.each, b.each) && maps.Equal(a.spec.NodeSelector, b.spec.NodeSelector) &&
		same(a.spec.Priority, b.spec.Priority) && same(a.spec.Affinity, b.spec.Affinity) &&
		same(a.spec.Tolerations, b.spec.Tolerations) &&
		same(a.spec.TopologySpreadConstraints, b.spec.TopologySpreadConstraints) &&
		slices.Equal(cluster.HostPorts(a.spec), cluster.HostPorts(b.spec))
}

// adjustResources returns a template's spec with the requests that Kueue expects its pods to get. Unlike the API
// server, Kueue lets a LimitRange's default request win over a container's own limit.
// Mirrors AdjustResources, sigs.k8s.io/kueue@v0.19.2 pkg/workload.
func adjustResources(ctx workload.Context, set *workload.PodSet) *corev1.PodSpec {
	spec := set.Template.Spec
	queued := set.QueuedPod()
	spec.Overhead, spec.Resources = queued.Spec.Overhead, queued.Spec.Resources
	spec.InitContainers = spec.InitContainers[:len(queued.Spec.InitContainers)]
	for limitRange := range cluster.List[corev1.LimitRange](ctx.Cluster, ctx.Namespace) {
		workload.ApplyLimitRange(&spec, limitRange)
	}
	cluster.DefaultRequests(&spec)
	return &spec
}

// charges turns a pod's requests into the quota that it takes.
// Mirrors dropExcludedResources and applyResourceTransformations, of the same package.
func charges(requests corev1.ResourceList, settings *v1alpha1.KueueResources) cluster.Amounts {
	maps.DeleteFunc(requests, func(name corev1.ResourceName, _ resource.Quantity) bool {
		return slices.ContainsFunc(settings.ExcludeResourcePrefixes, func(prefix string) bool {
			return strings.HasPrefix(string(name), prefix)
		})
	})
	var each, made cluster.Amounts
	for name, quantity := range requests {
		i := slices.IndexFunc(settings.Transformations, func(t v1alpha1.KueueTransformation) bool { return t.Input == name })
		if i < 0 || settings.Transformations[i].Strategy != "Replace" {
			each = each.Add(cluster.AmountOf(name, quantity))
		}
		if i < 0 {
			continue
		}
		if by, ok := requests[settings.Transformations[i].MultiplyBy]; ok {
			quantity = product(quantity, by)
		}
		for output, factor := range settings.Transformations[i].Outputs {
			made = made.Add(cluster.AmountOf(output, product(quantity, factor)))
		}
	}
	for _, amount := range made {
		each = each.Add(cluster.Amount{Name: amount.Name, Value: max(0, amount.Value)})
	}
	return each
}

func product(a, b resource.Quantity) resource.Quantity {
	a, b = a.DeepCopy(), b.DeepCopy()
	value := a.AsDec()
	return *resource.NewDecimalQuantity(*value.Mul(value, b.AsDec()), a.Format)
}

// topologyModes are the annotations by which a set asks for topology-aware scheduling.
var topologyModes = []string{
	api.PodSetRequiredTopologyAnnotation, api.PodSetPreferredTopologyAnnotation, api.PodSetSliceRequiredTopologyAnnotation,
	api.PodSetSliceRequiredTopologyConstraintsAnnotation, api.PodSetUnconstrainedTopologyAnnotation,
}

// topologyMode returns the annotation by which the set asks for topology-aware scheduling, or "".
func (s *podSet) topologyMode() string {
	for _, key := range topologyModes {
		if _, ok := s.Template.Annotations[key]; ok {
			return key
		}
	}
	return ""
}
