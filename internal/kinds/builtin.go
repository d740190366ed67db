package kinds

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	resourcev1 "k8s.io/api/resource/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
)

func builtinKinds() []*Kind {
	return []*Kind{
		kind[corev1.Pod]("", "v1", "Pod", "pods", Builtin|Workload|Fact),
		kind[batchv1.Job]("batch", "v1", "Job", "jobs", Builtin|Workload),
		kind[batchv1.CronJob]("batch", "v1", "CronJob", "cronjobs", Builtin|Workload),
		kind[appsv1.Deployment]("apps", "v1", "Deployment", "deployments", Builtin|Workload),
		kind[appsv1.ReplicaSet]("apps", "v1", "ReplicaSet", "replicasets", Builtin|Workload),
		kind[appsv1.StatefulSet]("apps", "v1", "StatefulSet", "statefulsets", Builtin|Workload),
		kind[appsv1.DaemonSet]("apps", "v1", "DaemonSet", "daemonsets", Builtin|Workload),

		kind[corev1.Node]("", "v1", "Node", "nodes", Builtin|Fact|ClusterScoped),
		kind[corev1.Namespace]("", "v1", "Namespace", "namespaces", Builtin|Fact|ClusterScoped),
		kind[corev1.LimitRange]("", "v1", "LimitRange", "limitranges", Builtin|Fact),
		kind[corev1.ResourceQuota]("", "v1", "ResourceQuota", "resourcequotas", Builtin|Fact),
		kind[corev1.PersistentVolume]("", "v1", "PersistentVolume", "persistentvolumes", Builtin|Fact|ClusterScoped),
		kind[corev1.PersistentVolumeClaim]("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims", Builtin|Fact),
		kind[corev1.ConfigMap]("", "v1", "ConfigMap", "configmaps", Builtin|Fact),
		kind[corev1.Secret]("", "v1", "Secret", "secrets", Builtin|Fact),
		kind[corev1.Service]("", "v1", "Service", "services", Builtin|Fact),
		kind[corev1.ServiceAccount]("", "v1", "ServiceAccount", "serviceaccounts", Builtin|Fact),
		kind[schedulingv1.PriorityClass]("scheduling.k8s.io", "v1", "PriorityClass", "priorityclasses", Builtin|Fact|ClusterScoped),
		kind[nodev1.RuntimeClass]("node.k8s.io", "v1", "RuntimeClass", "runtimeclasses", Builtin|Fact|ClusterScoped),
		kind[storagev1.StorageClass]("storage.k8s.io", "v1", "StorageClass", "storageclasses", Builtin|Fact|ClusterScoped),
		kind[resourcev1.DeviceClass]("resource.k8s.io", "v1", "DeviceClass", "deviceclasses", Builtin|Fact|ClusterScoped),
		kind[resourcev1.ResourceClaim]("resource.k8s.io", "v1", "ResourceClaim", "resourceclaims", Builtin|Fact),
		kind[resourcev1.ResourceClaimTemplate]("resource.k8s.io", "v1", "ResourceClaimTemplate", "resourceclaimtemplates", Builtin|Fact),
	}
}
