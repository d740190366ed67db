// Package ray has the fields of ray.io/v1, as of KubeRay 1.7.
package ray

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Cluster is a RayCluster.
type Cluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   ClusterSpec          `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// ClusterSpec is also what a RayJob and a RayService hold.
type ClusterSpec struct {
	HeadGroupSpec            HeadGroup          `json:"headGroupSpec,omitzero"`
	WorkerGroupSpecs         []WorkerGroup      `json:"workerGroupSpecs,omitzero"`
	RayVersion               string             `json:"rayVersion,omitzero"`
	Suspend                  *bool              `json:"suspend,omitzero"`
	ManagedBy                *string            `json:"managedBy,omitzero"`
	EnableInTreeAutoscaling  bool               `json:"enableInTreeAutoscaling,omitzero"`
	AutoscalerOptions        *AutoscalerOptions `json:"autoscalerOptions,omitzero"`
	UpgradeStrategy          *UpgradeStrategy   `json:"upgradeStrategy,omitzero"`
	AuthOptions              *AuthOptions       `json:"authOptions,omitzero"`
	HeadServiceAnnotations   map[string]string  `json:"headServiceAnnotations,omitzero"`
	GCSFaultToleranceOptions *FaultTolerance    `json:"gcsFaultToleranceOptions,omitzero"`
	HistoryServerOptions     *HistoryServer     `json:"historyServerOptions,omitzero"`
	NetworkPolicy            *NetworkPolicy     `json:"networkPolicy,omitzero"`
	TLSOptions               *TLSOptions        `json:"tlsOptions,omitzero"`
}

// Group is what the head and the workers have in common. Ray runs in the template's first container.
type Group struct {
	Template       corev1.PodTemplateSpec `json:"template,omitzero"`
	RayStartParams map[string]string      `json:"rayStartParams,omitzero"`
	Resources      map[string]string      `json:"resources,omitzero"`
	Labels         map[string]string      `json:"labels,omitzero"`
}

// HeadGroup is one pod.
type HeadGroup struct {
	Group `json:",inline"`

	HeadService    *corev1.Service    `json:"headService,omitzero"`
	ServiceType    corev1.ServiceType `json:"serviceType,omitzero"`
	EnableIngress  bool               `json:"enableIngress,omitzero"`
	IngressOptions *IngressOptions    `json:"ingressOptions,omitzero"`
}

// WorkerGroup is Replicas times NumOfHosts pods.
type WorkerGroup struct {
	Group `json:",inline"`

	GroupName          *string       `json:"groupName,omitzero"`
	Replicas           *int32        `json:"replicas,omitzero"`
	MinReplicas        int32         `json:"minReplicas,omitzero"`
	MaxReplicas        *int32        `json:"maxReplicas,omitzero"`
	NumOfHosts         *int32        `json:"numOfHosts,omitzero"`
	Suspend            bool          `json:"suspend,omitzero"`
	IdleTimeoutSeconds *int32        `json:"idleTimeoutSeconds,omitzero"`
	Priority           int32         `json:"priority,omitzero"`
	ScaleStrategy      ScaleStrategy `json:"scaleStrategy,omitzero"`
}

// ScaleStrategy is written by the autoscaler.
type ScaleStrategy struct {
	WorkersToDelete []string `json:"workersToDelete,omitzero"`
}

// AutoscalerOptions change the autoscaler's container in the head pod.
type AutoscalerOptions struct {
	Resources          *corev1.ResourceRequirements `json:"resources,omitzero"`
	Image              string                       `json:"image,omitzero"`
	ImagePullPolicy    corev1.PullPolicy            `json:"imagePullPolicy,omitzero"`
	SecurityContext    *corev1.SecurityContext      `json:"securityContext,omitzero"`
	IdleTimeoutSeconds *int32                       `json:"idleTimeoutSeconds,omitzero"`
	UpscalingMode      string                       `json:"upscalingMode,omitzero"`
	Version            string                       `json:"version,omitzero"`
	Env                []corev1.EnvVar              `json:"env,omitzero"`
	EnvFrom            []corev1.EnvFromSource       `json:"envFrom,omitzero"`
	VolumeMounts       []corev1.VolumeMount         `json:"volumeMounts,omitzero"`
	Command            []string                     `json:"command,omitzero"`
	Args               []string                     `json:"args,omitzero"`
}

// UpgradeStrategy says whether a change makes new pods.
type UpgradeStrategy struct {
	Type string `json:"type,omitzero"`
}

// AuthOptions turn on token authentication.
type AuthOptions struct {
	Mode               string `json:"mode,omitzero"`
	SecretName         string `json:"secretName,omitzero"`
	EnableK8sTokenAuth bool   `json:"enableK8sTokenAuth,omitzero"`
}

// FaultTolerance keeps the cluster's state outside the head.
type FaultTolerance struct {
	Backend                  string      `json:"backend,omitzero"`
	RedisUsername            *Credential `json:"redisUsername,omitzero"`
	RedisPassword            *Credential `json:"redisPassword,omitzero"`
	RedisAddress             string      `json:"redisAddress,omitzero"`
	ExternalStorageNamespace string      `json:"externalStorageNamespace,omitzero"`
	Storage                  *Storage    `json:"storage,omitzero"`
}

// Credential is given as an environment variable is.
type Credential struct {
	Value     string               `json:"value,omitzero"`
	ValueFrom *corev1.EnvVarSource `json:"valueFrom,omitzero"`
}

// Storage is the volume of the embedded state store.
type Storage struct {
	ClaimName        string                              `json:"claimName,omitzero"`
	Size             *resource.Quantity                  `json:"size,omitzero"`
	StorageClassName *string                             `json:"storageClassName,omitzero"`
	AccessModes      []corev1.PersistentVolumeAccessMode `json:"accessModes,omitzero"`
	SubPath          string                              `json:"subPath,omitzero"`
	DeletionPolicy   string                              `json:"deletionPolicy,omitzero"`
}

// HistoryServer keeps logs and events beyond the cluster's life.
type HistoryServer struct {
	CollectorOptions *Collector `json:"collectorOptions,omitzero"`
}

// Collector is a container that is added to every pod.
type Collector struct {
	Image           string                       `json:"image,omitzero"`
	ImagePullPolicy corev1.PullPolicy            `json:"imagePullPolicy,omitzero"`
	Resources       *corev1.ResourceRequirements `json:"resources,omitzero"`
	Env             []corev1.EnvVar              `json:"env,omitzero"`
}

// NetworkPolicy has the operator make NetworkPolicies.
type NetworkPolicy struct {
	Mode         string              `json:"mode,omitzero"`
	Head         *NetworkRules       `json:"head,omitzero"`
	Worker       *NetworkRules       `json:"worker,omitzero"`
	WorkerGroups []GroupNetworkRules `json:"workerGroups,omitzero"`
}

// NetworkRules are what is let through.
type NetworkRules struct {
	IngressRules []networkingv1.NetworkPolicyIngressRule `json:"ingressRules,omitzero"`
	EgressRules  []networkingv1.NetworkPolicyEgressRule  `json:"egressRules,omitzero"`
}

// GroupNetworkRules are those of one worker group.
type GroupNetworkRules struct {
	NetworkRules `json:",inline"`

	GroupName string `json:"groupName,omitzero"`
}

// TLSOptions turn on mutual TLS.
type TLSOptions struct {
	Enabled bool `json:"enabled,omitzero"`
}

// IngressOptions describe the dashboard's Ingress.
type IngressOptions struct {
	Host     string                    `json:"host,omitzero"`
	Path     string                    `json:"path,omitzero"`
	PathType string                    `json:"pathType,omitzero"`
	TLS      []networkingv1.IngressTLS `json:"tls,omitzero"`
}
