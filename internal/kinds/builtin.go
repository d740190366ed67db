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

func builtin[T any](apiVersion, resource string, traits Trait) *Kind {
	return named[T](apiVersion, resource, Builtin|traits)
}

func builtinKinds() []*Kind {
	return []*Kind{
		builtin[corev1.Pod]("v1", "pods", Workload|Listed|Shared),
		builtin[batchv1.Job]("batch/v1", "jobs", Workload),
		builtin[batchv1.CronJob]("batch/v1", "cronjobs", Workload),
		builtin[appsv1.Deployment]("apps/v1", "deployments", Workload),
		builtin[appsv1.ReplicaSet]("apps/v1", "replicasets", Workload),
		builtin[appsv1.StatefulSet]("apps/v1", "statefulsets", Workload),
		builtin[appsv1.DaemonSet]("apps/v1", "daemonsets", Workload|Listed|Shared),

		builtin[corev1.Node]("v1", "nodes", Listed|ClusterScoped),
		builtin[corev1.Namespace]("v1", "namespaces", Listed|ClusterScoped),
		builtin[corev1.LimitRange]("v1", "limitranges", Listed),
		builtin[corev1.ResourceQuota]("v1", "resourcequotas", Listed),
		builtin[corev1.PersistentVolume]("v1", "persistentvolumes", Listed|ClusterScoped),
		builtin[corev1.PersistentVolumeClaim]("v1", "persistentvolumeclaims", Listed),
		builtin[corev1.ConfigMap]("v1", "configmaps", Listed),
		builtin[corev1.Secret]("v1", "secrets", Listed),
		builtin[corev1.Service]("v1", "services", Listed),
		builtin[corev1.ServiceAccount]("v1", "serviceaccounts", Listed),
		builtin[schedulingv1.PriorityClass]("scheduling.k8s.io/v1", "priorityclasses", Listed|ClusterScoped),
		builtin[nodev1.RuntimeClass]("node.k8s.io/v1", "runtimeclasses", Listed|ClusterScoped),
		builtin[storagev1.StorageClass]("storage.k8s.io/v1", "storageclasses", Listed|ClusterScoped),
		builtin[apiextensions.CustomResourceDefinition]("apiextensions.k8s.io/v1",
			"customresourcedefinitions", Listed|ClusterScoped|Partial),

		builtin[corev1.ReplicationController]("v1", "replicationcontrollers", Workload),
		builtin[corev1.Endpoints]("v1", "endpoints", 0), //nolint:staticcheck // Deprecated, and still served.
		builtin[corev1.Event]("v1", "events", 0),
		builtin[corev1.PodTemplate]("v1", "podtemplates", 0),
		builtin[corev1.Binding]("v1", "bindings", 0),
		builtin[corev1.ComponentStatus]("v1", "componentstatuses", ClusterScoped),
		builtin[appsv1.ControllerRevision]("apps/v1", "controllerrevisions", 0),
		builtin[autoscalingv2.HorizontalPodAutoscaler]("autoscaling/v2", "horizontalpodautoscalers", 0),
		builtin[autoscalingv1.HorizontalPodAutoscaler]("autoscaling/v1", "horizontalpodautoscalers", 0),
		builtin[policyv1.PodDisruptionBudget]("policy/v1", "poddisruptionbudgets", 0),
		builtin[networkingv1.Ingress]("networking.k8s.io/v1", "ingresses", 0),
		builtin[networkingv1.IngressClass]("networking.k8s.io/v1", "ingressclasses", ClusterScoped),
		builtin[networkingv1.NetworkPolicy]("networking.k8s.io/v1", "networkpolicies", 0),
		builtin[networkingv1.IPAddress]("networking.k8s.io/v1", "ipaddresses", ClusterScoped),
		builtin[networkingv1.ServiceCIDR]("networking.k8s.io/v1", "servicecidrs", ClusterScoped),
		builtin[discoveryv1.EndpointSlice]("discovery.k8s.io/v1", "endpointslices", 0),
		builtin[eventsv1.Event]("events.k8s.io/v1", "events", 0),
		builtin[coordinationv1.Lease]("coordination.k8s.io/v1", "leases", 0),
		builtin[certificatesv1.CertificateSigningRequest]("certificates.k8s.io/v1",
			"certificatesigningrequests", ClusterScoped),
		builtin[rbacv1.Role]("rbac.authorization.k8s.io/v1", "roles", 0),
		builtin[rbacv1.RoleBinding]("rbac.authorization.k8s.io/v1", "rolebindings", 0),
		builtin[rbacv1.ClusterRole]("rbac.authorization.k8s.io/v1", "clusterroles", ClusterScoped),
		builtin[rbacv1.ClusterRoleBinding]("rbac.authorization.k8s.io/v1", "clusterrolebindings", ClusterScoped),
		builtin[storagev1.CSIDriver]("storage.k8s.io/v1", "csidrivers", Listed|ClusterScoped),
		builtin[storagev1.CSINode]("storage.k8s.io/v1", "csinodes", Listed|ClusterScoped),
		builtin[storagev1.CSIStorageCapacity]("storage.k8s.io/v1", "csistoragecapacities", Listed|Shared),
		builtin[storagev1.VolumeAttachment]("storage.k8s.io/v1", "volumeattachments", Listed|ClusterScoped),
		builtin[storagev1.VolumeAttributesClass]("storage.k8s.io/v1", "volumeattributesclasses", ClusterScoped),
		builtin[flowcontrolv1.FlowSchema]("flowcontrol.apiserver.k8s.io/v1", "flowschemas", ClusterScoped),
		builtin[flowcontrolv1.PriorityLevelConfiguration]("flowcontrol.apiserver.k8s.io/v1",
			"prioritylevelconfigurations", ClusterScoped),
		builtin[apiextensions.APIService]("apiregistration.k8s.io/v1", "apiservices", ClusterScoped|Partial),
	}
}
