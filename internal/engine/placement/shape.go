package placement

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// shape is what one demand asks of nodes, on any board.
type shape struct {
	Demand
	index    int
	requests cluster.Amounts
	wantsGPU bool
	ports    []corev1.ContainerPort
	selector cluster.Selector
	volumes  []volume
	// keys are the node labels that selector and volumes read.
	keys []string

	avoids, needs []cluster.AffinityTerm
	spreads       []spreadTerm
}

func (p *problem) newShape(index int, demand Demand) *shape {
	if demand.Pod == nil {
		demand.Pod = demand.Set.Pod
	}
	spec := &demand.Pod.Spec
	s := &shape{
		Demand: demand, index: index, requests: demand.Set.Requests,
		ports: cluster.HostPorts(spec), selector: cluster.SelectorOf(spec), volumes: pinnedVolumes(p.Context, spec),
	}
	s.keys = s.selector.Keys
	for _, volume := range s.volumes {
		s.keys = cluster.AppendKeys(s.keys, volume.written)
	}
	for _, amount := range demand.Set.Requests {
		if !cluster.IsExtended(amount.Name) && !strings.HasPrefix(string(amount.Name), resourcev1.ResourceDeviceClassPrefix) {
			continue
		}
		s.wantsGPU = s.wantsGPU || cluster.IsGPU(amount.Name)
		if doubt := p.providedOtherwise(amount.Name); doubt != "" {
			p.doubtIfFits = doubt
			s.requests = slices.DeleteFunc(slices.Clone(s.requests), func(a cluster.Amount) bool { return a == amount })
		}
	}
	// A pod that names its node never meets the scheduler, and the kubelet does not look at neighbours.
	if !p.OtherScheduler && spec.NodeName == "" {
		p.compileNeighbours(s)
	}
	return s
}

// providedOtherwise says what may provide an extended resource besides the nodes' allocatable amounts, or returns "".
func (p *problem) providedOtherwise(name corev1.ResourceName) string {
	const notEvaluated = ", whose devices are not evaluated"
	if class, ok := strings.CutPrefix(string(name), resourcev1.ResourceDeviceClassPrefix); ok {
		return string(name) + " is provided by the DeviceClass " + class + notEvaluated
	}
	for class := range cluster.List[resourcev1.DeviceClass](p.Cluster, "") {
		if backed := class.Spec.ExtendedResourceName; backed != nil && *backed == string(name) {
			return string(name) + " is provided by the DeviceClass " + class.Name + notEvaluated
		}
	}
	otherOwner := p.OtherScheduler && !cluster.IsGPU(name)
	refused := p.Cluster.Coverage(kinds.For[resourcev1.DeviceClass]()).ListError != ""
	if !otherOwner && !refused || slices.ContainsFunc(p.Cluster.Column(name).Allocatable, func(n int64) bool { return n > 0 }) {
		return ""
	}
	if otherOwner {
		return "no node offers " + string(name) + ", which the scheduler may account for itself"
	}
	return "no node offers " + string(name) + ", and the DeviceClasses, one of which may provide it, could not be read"
}

// untolerated returns the taint that keeps the pods off a node, or nil.
func (s *shape) untolerated(taints []corev1.Taint) *corev1.Taint {
	if s.Pod.Spec.NodeName != "" {
		taints = slices.DeleteFunc(slices.Clone(taints), func(t corev1.Taint) bool { return t.Effect != corev1.TaintEffectNoExecute })
	}
	return cluster.Untolerated(taints, s.Pod.Spec.Tolerations)
}

// tolerates reports whether no taint keeps the pods off a node. In the best case only lasting taints count.
func (s *shape) tolerates(node *cluster.Node, best bool) bool {
	return s.untolerated(node.Taints) == nil && (best || s.untolerated(node.TransientTaints) == nil)
}

// strandedVolume returns a volume that cannot be reached from a node, or nil.
func (s *shape) strandedVolume(node *cluster.Node) *volume {
	for i := range s.volumes {
		if reachable, _ := s.volumes[i].reach.Match(node.Object); !reachable {
			return &s.volumes[i]
		}
	}
	return nil
}

// clash reports whether two pods' host ports collide: in number and protocol, on one address or where one takes all.
func clash(these, those []corev1.ContainerPort) bool {
	everyAddress := func(ip string) bool { return ip == "" || ip == "0.0.0.0" }
	for _, a := range these {
		for _, b := range those {
			if a.HostPort == b.HostPort && a.Protocol == b.Protocol && (a.HostIP == b.HostIP || everyAddress(a.HostIP) || everyAddress(b.HostIP)) {
				return true
			}
		}
	}
	return false
}
