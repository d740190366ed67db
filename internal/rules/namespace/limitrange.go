package namespace

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	podresource "k8s.io/component-helpers/resource"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// Mirrors PodValidateLimitFunc, k8s.io/kubernetes@v1.36.3 plugin/pkg/admission/limitranger.
var limitRangeBounds = &rules.Rule{
	Name: "outside-limit-range", Severity: diag.Error,
	Doc: "A container or pod is below the minimum, " +
		"above the maximum or above the limit-to-request ratio of a LimitRange, " +
		"so each pod is refused.",
	Example: "limits:\n  memory: 128Gi  # the namespace's LimitRange has max: {memory: 64Gi}",
	CheckPods: onCreate(func(p *rules.PodPass) {
		for limitRange := range cluster.List[corev1.LimitRange](p.Cluster, p.Namespace) {
			for i := range limitRange.Spec.Limits {
				checkItem(p, limitRange.Name, &limitRange.Spec.Limits[i])
			}
		}
	}),
}

func checkItem(p *rules.PodPass, limitRange string, item *corev1.LimitRangeItem) {
	switch pod := p.Set.Pod; item.Type {
	case corev1.LimitTypeContainer:
		for container := range workload.Containers(&pod.Spec) {
			name := fmt.Sprintf("container %q", container.Name)
			subject := bounded{p, limitRange, name, container.Resources, container.ResourcePath}
			subject.check(item)
		}
	case corev1.LimitTypePod:
		options := podresource.PodResourcesOptions{ExcludeOverhead: true}
		sums := corev1.ResourceRequirements{
			Requests: podresource.PodRequests(pod, options), Limits: podresource.PodLimits(pod, options),
		}
		path := func(_ string, name corev1.ResourceName) *field.Path { return p.Set.RequestPath(name) }
		subject := bounded{p, limitRange, "the pod", sums, path}
		subject.check(item)
	default:
	}
}

// bounded is a container or a whole pod under one LimitRange.
type bounded struct {
	pods       *rules.PodPass
	limitRange string
	name       string
	corev1.ResourceRequirements
	path func(list string, name corev1.ResourceName) *field.Path
}

func (b bounded) check(item *corev1.LimitRangeItem) {
	b.checkMin(item)
	b.checkMax(item)
	b.checkRatio(item)
}

// Mirrors minConstraint.
func (b bounded) checkMin(item *corev1.LimitRangeItem) {
	for _, name := range slices.Sorted(maps.Keys(item.Min)) {
		least := item.Min[name]
		request, requested := b.Requests[name]
		if limit, limited := b.Limits[name]; !requested {
			b.reportMissing("requests", name, "has no request for %s").demands("a request of at least %s", &least)
		} else if request.Cmp(least) < 0 {
			b.report("requests", name, "requests %s %s", &request, name).demands("at least %s", &least)
		} else if limited && limit.Cmp(least) < 0 {
			b.report("limits", name, "has a limit of %s %s", &limit, name).demands("at least %s", &least)
		}
	}
}

// Mirrors maxConstraint.
func (b bounded) checkMax(item *corev1.LimitRangeItem) {
	for _, name := range slices.Sorted(maps.Keys(item.Max)) {
		most, request := item.Max[name], b.Requests[name]
		if limit, limited := b.Limits[name]; !limited {
			b.reportMissing("limits", name, "has no limit for %s").demands("a limit of at most %s", &most)
		} else if limit.Cmp(most) > 0 {
			b.report("limits", name, "has a limit of %s %s", &limit, name).demands("at most %s", &most)
		} else if request.Cmp(most) > 0 {
			b.report("requests", name, "requests %s %s", &request, name).demands("at most %s", &most)
		}
	}
}

// Mirrors limitRequestRatioConstraint.
func (b bounded) checkRatio(item *corev1.LimitRangeItem) {
	for _, name := range slices.Sorted(maps.Keys(item.MaxLimitRequestRatio)) {
		ratio, request, limit := item.MaxLimitRequestRatio[name], b.Requests[name], b.Limits[name]
		if request.IsZero() || limit.IsZero() {
			b.reportMissing("limits", name, "lacks a request or a limit for %s").
				demands("both, in a ratio of at most %s", &ratio)
		} else if exceedsRatio(request, limit, ratio) {
			b.report("limits", name, "has a limit of %s %s on a request of %s", &limit, name, &request).
				demands("a ratio of at most %s", &ratio)
		}
	}
}

// exceedsRatio computes in floats and thousandths as the admission plugin does, so that both round alike.
// Mirrors limitRequestRatioConstraint, k8s.io/kubernetes@v1.36.3 plugin/pkg/admission/limitranger.
func exceedsRatio(request, limit, ratio resource.Quantity) bool {
	asked, allowed := request.Value(), limit.Value()
	if max(asked, allowed) <= resource.MaxMilliValue {
		asked, allowed = request.MilliValue(), limit.MilliValue()
	}
	return float64(allowed)/float64(asked)*1000 > float64(ratio.MilliValue())
}

// violation is the first half of a finding: what the pod has. demands adds the bound, and reports it.
type violation struct {
	bounded
	at      *field.Path
	has     string
	restsOn diag.Premise
}

// report starts a finding about an amount that is there. A webhook may adjust those of CPU and memory.
func (b bounded) report(list string, name corev1.ResourceName, format string, args ...any) violation {
	v := violation{bounded: b, at: b.path(list, name), has: fmt.Sprintf(format, args...)}
	if name == corev1.ResourceCPU || name == corev1.ResourceMemory {
		v.restsOn = diag.CPUAndMemory
	}
	return v
}

// reportMissing starts a finding about an amount that is left out, and that a webhook may add.
func (b bounded) reportMissing(list string, name corev1.ResourceName, format string) violation {
	return violation{b, b.path(list, name), fmt.Sprintf(format, name), diag.StatedAmounts}
}

func (b violation) demands(format string, bound *resource.Quantity) {
	b.pods.Report(b.at, "%s %s, and LimitRange %s requires %s", b.name, b.has, b.limitRange, fmt.Sprintf(format, bound)).
		Resting(b.restsOn)
}

// Mirrors mergePodResourceRequirements, k8s.io/kubernetes@v1.36.3 plugin/pkg/admission/limitranger.
var limitRangeDefault = &rules.Rule{
	Name: "request-above-default-limit", Severity: diag.Error, RestsOn: diag.StatedAmounts,
	Doc: "A container sets a request and no limit, " +
		"and the limit that a LimitRange fills in is lower, so each pod is refused. " +
		"A LimitRange's max is its default limit too.",
	Example: "requests:\n  cpu: 8  # the namespace's LimitRange has default: {cpu: 2}",
	CheckPods: onCreate(func(p *rules.PodPass) {
		names := cluster.Names[corev1.LimitRange](p.Cluster, p.Namespace)
		if len(names) == 0 {
			return
		}
		for container := range workload.Containers(&p.Set.Pod.Spec) {
			written := container.In(&p.Set.Template.Spec)
			for _, name := range slices.Sorted(maps.Keys(container.Resources.Limits)) {
				request, limit := container.Resources.Requests[name], container.Resources.Limits[name]
				_, own := written.Resources.Limits[name]
				if !own && request.Cmp(limit) > 0 && !anyDefaultCovers(p, name, request) {
					p.Report(container.ResourcePath("requests", name),
						"container %q requests %s %s, above the default limit of %s that LimitRange %s gives it",
						container.Name, &request, name, &limit, diag.List(names)).
						Helpf("set a limit of at least %s", &request)
				}
			}
		}
	}),
}

// anyDefaultCovers reports whether some LimitRange's default limit is high enough.
// Of several, the API server may take any.
func anyDefaultCovers(p *rules.PodPass, name corev1.ResourceName, request resource.Quantity) bool {
	for limitRange := range cluster.List[corev1.LimitRange](p.Cluster, p.Namespace) {
		for i := range limitRange.Spec.Limits {
			_, limits := workload.ContainerDefaults(&limitRange.Spec.Limits[i])
			if limit, ok := limits[name]; ok && limit.Cmp(request) >= 0 {
				return true
			}
		}
	}
	return false
}
