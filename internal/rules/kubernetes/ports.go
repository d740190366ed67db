package kubernetes

import (
	"cmp"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var invalidPort = &rules.Rule{
	Name: "invalid-port", Severity: diag.Error,
	Doc:       "A container port has a wrong name, number or protocol, or the pod takes one host port twice.",
	Example:   "ports:\n- {name: prometheus-metrics, containerPort: 9090}",
	CheckPods: onPods(checkPorts),
}

type binding struct {
	protocol corev1.Protocol
	address  string
	port     int32
}

// bindings are the ports that are taken.
type bindings map[binding]bool

func (taken bindings) take(at fieldRef, b binding) {
	b.protocol = cmp.Or(b.protocol, corev1.ProtocolTCP)
	if taken[b] && b.port != 0 {
		at.refuse("takes port %d/%.20s a second time", b.port, b.protocol)
	}
	taken[b] = true
}

// Mirrors validateContainerPorts and checkHostPortConflicts.
func checkPorts(at fieldRef, pod *corev1.PodSpec) {
	hostPorts := bindings{}
	for container := range workload.Containers(pod) {
		if len(container.Ports) == 0 {
			continue
		}
		if container.Init {
			// The server compares an init container's ports only with each other.
			clear(hostPorts)
		}
		names := sets.Set[string]{}
		for i, port := range container.Ports {
			at := at.container(container).item("ports", i)
			at.child("name").optional(portName, port.Name)
			unique(at.child("name"), names, port.Name)
			checkPortNumber(at.child("containerPort"), port.ContainerPort)
			checkProtocol(at.child("protocol"), port.Protocol)
			switch hostPort := at.child("hostPort"); {
			case port.HostPort == 0 && pod.HostNetwork:
				hostPorts.take(at.child("containerPort"), binding{port.Protocol, port.HostIP, port.ContainerPort})
			case port.HostPort == 0:
			case pod.HostNetwork && !container.Init && port.HostPort != port.ContainerPort:
				hostPort.refuse("is %d, and with hostNetwork must equal containerPort %d", port.HostPort, port.ContainerPort).
					Helpf("leave hostPort out")
			default:
				checkPortNumber(hostPort, port.HostPort)
				hostPorts.take(hostPort, binding{port.Protocol, port.HostIP, port.HostPort})
			}
		}
	}
}

func checkProtocol(at fieldRef, protocol corev1.Protocol) {
	emptyOr(at, protocol, "TCP", "UDP", "SCTP")
}

func checkPortNumber(at fieldRef, port int32) {
	if port == 0 {
		at.missing()
	} else {
		between(at, &port, 1, 65535)
	}
}

// checkPortReference checks a port that is given by number or by name.
// Mirrors ValidatePortNumOrName.
func checkPortReference(at fieldRef, port intstr.IntOrString) {
	if port.Type == intstr.Int {
		checkPortNumber(at, port.IntVal)
		return
	}
	if portName.plain(port.StrVal) {
		return
	}
	if number, err := strconv.ParseUint(port.StrVal, 10, 16); err == nil && number > 0 {
		at.refuse("is the text %.80q, which is read as a port's name", port.StrVal).
			Helpf("write the number without quotes").Repair(at.editTo(strconv.FormatUint(number, 10))...)
	} else {
		at.named(portName, port.StrVal)
	}
}
