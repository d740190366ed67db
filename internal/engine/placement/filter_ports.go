package placement

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// nodePorts mirrors the plugin NodePorts, k8s.io/kubernetes@v1.36.3 pkg/scheduler/framework/plugins.
type nodePorts struct{}

func (nodePorts) applies(_ *attempt, g *groupState) bool { return len(g.ports) > 0 }

func (nodePorts) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	usage := a.view.Usages[node]
	heldByRunning := func(pod *cluster.Pod) bool { return portsConflict(g.ports, pod.HostPorts) && a.stays(pod) }
	heldByPlaced := func(b binding) bool { return portsConflict(g.ports, b.group.ports) }
	if usage.HasHostPorts && slices.ContainsFunc(usage.Pods, heldByRunning) ||
		slices.ContainsFunc(a.onNode[node], heldByPlaced) {
		return 0, 0
	}
	return 1, 0
}

// portsConflict reports whether two pods take one port and protocol, on one address or where one takes all.
func portsConflict(these, those []corev1.ContainerPort) bool {
	everyAddress := func(ip string) bool { return ip == "" || ip == "0.0.0.0" }
	for _, a := range these {
		for _, b := range those {
			sameAddress := a.HostIP == b.HostIP || everyAddress(a.HostIP) || everyAddress(b.HostIP)
			if a.HostPort == b.HostPort && a.Protocol == b.Protocol && sameAddress {
				return true
			}
		}
	}
	return false
}

func (nodePorts) passed(_ *diagnosis, s *step) string {
	return s.verb("has", "have") + " the host ports free"
}

func (nodePorts) explainNever(p *rules.PodPass, d *diagnosis, _ *step) *diag.Finding {
	return p.ReportAs(hostPortTaken, d.group.firstPortPath(),
		"a DaemonSet or static pod holds host port %d on every matching node", d.group.ports[0].HostPort).
		Helpf("choose another port, or do without a host port")
}

func (nodePorts) explainWait(_ *rules.PodPass, d *diagnosis, _ *step) (*field.Path, string) {
	return d.group.firstPortPath(),
		fmt.Sprintf("host port %d is taken on each node that has room", d.group.ports[0].HostPort)
}

func (g *podGroup) firstPortPath() *field.Path {
	isFirst := func(port corev1.ContainerPort) bool { return port.ContainerPort == g.ports[0].ContainerPort }
	for container := range workload.Containers(&g.Pod.Spec) {
		if at := slices.IndexFunc(container.Ports, isFirst); at >= 0 {
			return container.Path().Child("ports").Index(at)
		}
	}
	return workload.SpecPath
}
