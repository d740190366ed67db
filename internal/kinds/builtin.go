package kinds

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	eventsv1 "k8s.io/api/events/v1"
	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	networkingv1 "k8s.io/api/networking/v1"
	nodev1 "k8s.io/api/node/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/willrun/willrun/internal/apis/apiextensions"
)

func builtinKinds() []*Kind {
	return []*Kind{
		kind[corev1.Pod]("", "v1", "Pod", "pods", Builtin|Workload|Listed),
		kind[batchv1.Job]("batch", "v1", "Job", "jobs", Builtin|Workload),
		kind[batchv1.CronJob]("batch", "v1", "CronJob", "cronjobs", Builtin|Workload),
		kind[appsv1.Deployment]("apps", "v1", "Deployment", "deployments", Builtin|Workload),
		kind[appsv1.ReplicaSet]("apps", "v1", "ReplicaSet", "replicasets", Builtin|Workload),
		kind[appsv1.StatefulSet]("apps", "v1", "StatefulSet", "statefulsets", Builtin|Workload),
		kind[appsv1.DaemonSet]("apps", "v1", "DaemonSet", "daemonsets", Builtin|Workload),

		kind[corev1.Node]("", "v1", "Node", "nodes", Builtin|Listed|ClusterScoped),
		kind[corev1.Namespace]("", "v1", "Namespace", "namespaces", Builtin|Listed|ClusterScoped),
		kind[corev1.LimitRange]("", "v1", "LimitRange", "limitranges", Builtin|Listed),
		kind[corev1.ResourceQuota]("", "v1", "ResourceQuota", "resourcequotas", Builtin|Listed),
		kind[corev1.PersistentVolume]("", "v1", "PersistentVolume", "persistentvolumes", Builtin|Listed|ClusterScoped),
		kind[corev1.PersistentVolumeClaim]("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims", Builtin|Listed),
		kind[corev1.ConfigMap]("", "v1", "ConfigMap", "configmaps", Builtin|Listed),
		kind[corev1.Secret]("", "v1", "Secret", "secrets", Builtin|Listed),
		kind[corev1.Service]("", "v1", "Service", "services", Builtin|Listed),
		kind[corev1.ServiceAccount]("", "v1", "ServiceAccount", "serviceaccounts", Builtin|Listed),
		kind[schedulingv1.PriorityClass]("scheduling.k8s.io", "v1", "PriorityClass", "priorityclasses", Builtin|Listed|ClusterScoped),
		kind[nodev1.RuntimeClass]("node.k8s.io", "v1", "RuntimeClass", "runtimeclasses", Builtin|Listed|ClusterScoped),
		kind[storagev1.StorageClass]("storage.k8s.io", "v1", "StorageClass", "storageclasses", Builtin|Listed|ClusterScoped),
		kind[apiextensions.CustomResourceDefinition]("apiextensions.k8s.io", "v1", "CustomResourceDefinition", "customresourcedefinitions", Builtin|Listed|ClusterScoped|Partial),

		kind[corev1.ReplicationController]("", "v1", "ReplicationController", "replicationcontrollers", Builtin),
		kind[corev1.Endpoints]("", "v1", "Endpoints", "endpoints", Builtin), //nolint:staticcheck // Deprecated, and still served.
		kind[corev1.Event]("", "v1", "Event", "events", Builtin),
		kind[corev1.PodTemplate]("", "v1", "PodTemplate", "podtemplates", Builtin),
		kind[corev1.Binding]("", "v1", "Binding", "bindings", Builtin),
		kind[corev1.ComponentStatus]("", "v1", "ComponentStatus", "componentstatuses", Builtin|ClusterScoped),
		kind[appsv1.ControllerRevision]("apps", "v1", "ControllerRevision", "controllerrevisions", Builtin),
		kind[autoscalingv2.HorizontalPodAutoscaler]("autoscaling", "v2", "HorizontalPodAutoscaler", "horizontalpodautoscalers", Builtin),
		kind[autoscalingv1.HorizontalPodAutoscaler]("autoscaling", "v1", "HorizontalPodAutoscaler", "horizontalpodautoscalers", Builtin),
		kind[policyv1.PodDisruptionBudget]("policy", "v1", "PodDisruptionBudget", "poddisruptionbudgets", Builtin),
		kind[networkingv1.Ingress]("networking.k8s.io", "v1", "Ingress", "ingresses", Builtin),
		kind[networkingv1.IngressClass]("networking.k8s.io", "v1", "IngressClass", "ingressclasses", Builtin|ClusterScoped),
		kind[networkingv1.NetworkPolicy]("networking.k8s.io", "v1", "NetworkPolicy", "networkpolicies", Builtin),
		kind[networkingv1.IPAddress]("networking.k8s.io", "v1", "IPAddress", "ipaddresses", Builtin|ClusterScoped),
		kind[networkingv1.ServiceCIDR]("networking.k8s.io", "v1", "ServiceCIDR", "servicecidrs", Builtin|ClusterScoped),
		kind[discoveryv1.EndpointSlice]("discovery.k8s.io", "v1", "EndpointSlice", "endpointslices", Builtin),
		kind[eventsv1.Event]("events.k8s.io", "v1", "Event", "events", Builtin),
		kind[coordinationv1.Lease]("coordination.k8s.io", "v1", "Lease", "leases", Builtin),
		kind[certificatesv1.CertificateSigningRequest]("certificates.k8s.io", "v1", "CertificateSigningRequest", "certificatesigningrequests", Builtin|ClusterScoped),
		kind[rbacv1.Role]("rbac.authorization.k8s.io", "v1", "Role", "roles", Builtin),
		kind[rbacv1.RoleBinding]("rbac.authorization.k8s.io", "v1", "RoleBinding", "rolebindings", Builtin),
		kind[rbacv1.ClusterRole]("rbac.authorization.k8s.io", "v1", "ClusterRole", "clusterroles", Builtin|ClusterScoped),
		kind[rbacv1.ClusterRoleBinding]("rbac.authorization.k8s.io", "v1", "ClusterRoleBinding", "clusterrolebindings", Builtin|ClusterScoped),
		kind[storagev1.CSIDriver]("storage.k8s.io", "v1", "CSIDriver", "csidrivers", Builtin|ClusterScoped),
		kind[storagev1.CSINode]("storage.k8s.io", "v1", "CSINode", "csinodes", Builtin|ClusterScoped),
		kind[storagev1.CSIStorageCapacity]("storage.k8s.io", "v1", "CSIStorageCapacity", "csistoragecapacities", Builtin),
		kind[storagev1.VolumeAttachment]("storage.k8s.io", "v1", "VolumeAttachment", "volumeattachments", Builtin|ClusterScoped),
		kind[storagev1.VolumeAttributesClass]("storage.k8s.io", "v1", "VolumeAttributesClass", "volumeattributesclasses", Builtin|ClusterScoped),
		kind[flowcontrolv1.FlowSchema]("flowcontrol.apiserver.k8s.io", "v1", "FlowSchema", "flowschemas", Builtin|ClusterScoped),
		kind[flowcontrolv1.PriorityLevelConfiguration]("flowcontrol.apiserver.k8s.io", "v1", "PriorityLevelConfiguration", "prioritylevelconfigurations", Builtin|ClusterScoped),
		kind[apiextensions.APIService]("apiregistration.k8s.io", "v1", "APIService", "apiservices", Builtin|ClusterScoped|Partial),
	}
}
