package placement

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// podGroup is what the identical pods of one demand ask of nodes, in any scenario.
type podGroup struct {
	Demand
	index int
	// requests has the devices first, as a shortage of those is what people look for.
	requests cluster.Amounts
	wantsGPU bool
	ports    []corev1.ContainerPort
	selector cluster.Selector
	volumes  []boundVolume
	// keys are the node labels that selector and volumes read.
	keys []string

	antiAffinityTerms, affinityTerms []cluster.AffinityTerm
	spreadTerms                      []spreadTerm
}

func (p *problem) newPodGroup(index int, demand Demand) *podGroup {
	demand.Pod = relax(cmp.Or(demand.Pod, demand.Set.Pod), p.request.relaxed)
	spec := &demand.Pod.Spec
	g := &podGroup{
		Demand: demand, index: index, requests: p.scheduledRequests(demand.Set.Requests),
		ports: cluster.HostPorts(spec), selector: cluster.SelectorOf(spec), volumes: boundVolumes(p.Context, spec),
		wantsGPU: demand.Set.Requests.Any(cluster.IsGPU),
	}
	g.keys = g.selector.Keys
	for _, volume := range g.volumes {
		g.keys = cluster.AppendKeys(g.keys, volume.written)
	}
	// A pod that names its node never meets the scheduler, and the kubelet does not look at other pods' labels.
	if !p.request.OtherScheduler && spec.NodeName == "" {
		p.compilePodTerms(g)
	}
	return g
}

// relax returns a pod without the constraints that rest on some premises.
func relax(pod *corev1.Pod, premises diag.Premise) *corev1.Pod {
	if !premises.Overlaps(diag.Tolerations | diag.NodeSelectors) {
		return pod
	}
	relaxed := *pod
	if premises.Overlaps(diag.Tolerations) {
		relaxed.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	}
	if premises.Overlaps(diag.NodeSelectors) {
		affinity := ptr.Deref(pod.Spec.Affinity, corev1.Affinity{})
		affinity.NodeAffinity = nil
		relaxed.Spec.NodeSelector, relaxed.Spec.Affinity = nil, &affinity
	}
	return &relaxed
}

// scheduledRequests returns the requests that are counted against nodes, the devices first.
func (p *problem) scheduledRequests(all cluster.Amounts) cluster.Amounts {
	requests, devices := make(cluster.Amounts, 0, len(all)), 0
	for _, amount := range all {
		switch {
		case isDevice(amount.Name):
			if p.countsDevice(amount.Name) {
				requests = slices.Insert(requests, devices, amount)
				devices++
			}
		case p.request.relaxed.Overlaps(diag.CPUAndMemory) &&
			(amount.Name == corev1.ResourceCPU || amount.Name == corev1.ResourceMemory):
		default:
			requests = append(requests, amount)
		}
	}
	return requests
}

func isDevice(name corev1.ResourceName) bool {
	return cluster.IsExtended(name) || strings.HasPrefix(string(name), resourcev1.ResourceDeviceClassPrefix)
}

// countsDevice reports whether the nodes' allocatable amounts are all there is of an extended resource.
func (p *problem) countsDevice(name corev1.ResourceName) bool {
	if class := deviceClassOf(p.Cluster, name); class != "" {
		p.assume(diag.Starts, string(name)+" is provided by the DeviceClass "+class+", whose devices are not evaluated")
		return false
	}
	schedulersOwn := p.request.OtherScheduler && !cluster.IsGPU(name)
	if !schedulersOwn && !p.request.relaxed.Overlaps(diag.ResourceNames) ||
		slices.ContainsFunc(p.Cluster.Column(name).Allocatable, func(n int64) bool { return n > 0 }) {
		return true
	}
	p.assume(diag.Starts, "no node offers "+string(name)+", which the scheduler may account for itself")
	return false
}

// deviceClassOf returns the DeviceClass that backs an extended resource, or "".
func deviceClassOf(view *cluster.View, name corev1.ResourceName) string {
	if class, ok := strings.CutPrefix(string(name), resourcev1.ResourceDeviceClassPrefix); ok {
		return class
	}
	for class := range cluster.List[resourcev1.DeviceClass](view, "") {
		if ptr.Deref(class.Spec.ExtendedResourceName, "") == string(name) {
			return class.Name
		}
	}
	return ""
}
