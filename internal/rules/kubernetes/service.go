package kubernetes

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

var invalidService = &rules.Rule{
	Name: "invalid-service", Severity: diag.Error,
	Doc:     "A Service's ports are missing, malformed or repeated, or it has a field that its type does not allow.",
	Example: "ports:\n- port: 8000\n- port: 9090",
	Check:   on(checkService),
}

// Mirrors validateService.
func checkService(at fieldRef, service *corev1.Service) {
	if name := finalName(service); name != "" && name[0] >= '0' && name[0] <= '9' {
		nameField(at).rejectedOnlyBy("Kubernetes before 1.36").report("a Service's name must start with a letter")
	}
	spec := &service.Spec
	at = at.child("spec")
	emptyOr(at.child("type"), spec.Type, "ClusterIP", "NodePort", "LoadBalancer", "ExternalName")
	emptyOr(at.child("sessionAffinity"), spec.SessionAffinity, "None", "ClientIP")
	emptyOr(at.child("externalTrafficPolicy"), spec.ExternalTrafficPolicy, "Cluster", "Local")
	nilOr(at.child("internalTrafficPolicy"), spec.InternalTrafficPolicy, "Cluster", "Local")
	nilOr(at.child("trafficDistribution"), spec.TrafficDistribution, "PreferClose", "PreferSameZone", "PreferSameNode")
	for i, address := range spec.ExternalIPs {
		checkIP(at.item("externalIPs", i), address)
	}
	checkLabels(at.child("selector"), spec.Selector)
	if spec.ClusterIP != "" && spec.ClusterIP != corev1.ClusterIPNone {
		checkIP(at.child("clusterIP"), spec.ClusterIP)
	}
	checkServicePorts(at, spec.Ports)
	// An update keeps the stored type, and the server clears the fields that a new type has no use for.
	if at.pass.Old == nil {
		checkServiceType(at, spec)
	}
}

// Mirrors validateServicePort.
func checkServicePorts(at fieldRef, ports []corev1.ServicePort) {
	names, numbers, nodePorts := sets.Set[string]{}, bindings{}, bindings{}
	for i, port := range ports {
		at := at.item("ports", i)
		if port.Name == "" && len(ports) > 1 {
			at.child("name").refuse("is required when a Service has several ports")
		}
		at.child("name").optional(dnsLabel, port.Name)
		unique(at.child("name"), names, port.Name)
		checkProtocol(at.child("protocol"), port.Protocol)
		checkPortNumber(at.child("port"), port.Port)
		numbers.take(at.child("port"), binding{protocol: port.Protocol, port: port.Port})
		between(at.child("nodePort"), &port.NodePort, 0, 65535)
		nodePorts.take(at.child("nodePort"), binding{protocol: port.Protocol, port: port.NodePort})
		if port.TargetPort.IntVal != 0 || port.TargetPort.StrVal != "" {
			checkPortReference(at.child("targetPort"), port.TargetPort)
		}
		at.child("appProtocol").namedIfSet(labelKey, port.AppProtocol)
	}
}

func checkServiceType(at fieldRef, spec *corev1.ServiceSpec) {
	headless := spec.ClusterIP == corev1.ClusterIPNone
	if len(spec.Ports) == 0 && !headless && spec.Type != corev1.ServiceTypeExternalName {
		at.child("ports").refuse("is required, unless clusterIP is None")
	}
	switch spec.Type {
	case corev1.ServiceTypeExternalName:
		at.child("externalName").named(dnsName, strings.TrimSuffix(spec.ExternalName, "."))
		forbid(at, "with type ExternalName", option{"clusterIP", spec.ClusterIP != ""})
	case corev1.ServiceTypeNodePort, corev1.ServiceTypeLoadBalancer:
		if headless {
			at.child("clusterIP").refuse("cannot be None with type %s", spec.Type)
		}
	case corev1.ServiceTypeClusterIP, "":
		const when = "with type ClusterIP, which is the default"
		forbid(at, when, option{"externalTrafficPolicy", spec.ExternalTrafficPolicy != "" && len(spec.ExternalIPs) == 0},
			option{"loadBalancerSourceRanges", len(spec.LoadBalancerSourceRanges) > 0},
			option{"loadBalancerClass", spec.LoadBalancerClass != nil})
		for i, port := range spec.Ports {
			forbid(at.item("ports", i), when, option{"nodePort", port.NodePort != 0})
		}
	}
}
