// Package spark has the fields of sparkoperator.k8s.io/v1beta2 that decide pods, as of the operator's 2.5.
package spark

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Application is a driver and the executors that it makes.
type Application struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   Spec                 `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// Spec becomes the arguments of spark-submit, where a field wins over the same setting in SparkConf.
type Spec struct {
	Type                 string             `json:"type,omitzero"`
	Mode                 string             `json:"mode,omitzero"`
	SparkVersion         string             `json:"sparkVersion,omitzero"`
	Suspend              *bool              `json:"suspend,omitzero"`
	Image                string             `json:"image,omitzero"`
	SparkConf            Conf               `json:"sparkConf,omitzero"`
	Volumes              []corev1.Volume    `json:"volumes,omitzero"`
	NodeSelector         map[string]string  `json:"nodeSelector,omitzero"`
	MemoryOverheadFactor string             `json:"memoryOverheadFactor,omitzero"`
	BatchScheduler       string             `json:"batchScheduler,omitzero"`
	DynamicAllocation    *DynamicAllocation `json:"dynamicAllocation,omitzero"`
	Driver               Role               `json:"driver,omitzero"`
	Executor             Role               `json:"executor,omitzero"`
}

// DynamicAllocation lets the driver choose the number of executors.
type DynamicAllocation struct {
	Enabled          bool  `json:"enabled,omitzero"`
	InitialExecutors int32 `json:"initialExecutors,omitzero"`
	MinExecutors     int32 `json:"minExecutors,omitzero"`
}

// Role describes the driver or the executors. Memory is in Java's units.
type Role struct {
	Template       *corev1.PodTemplateSpec `json:"template,omitzero"`
	Instances      *int32                  `json:"instances,omitzero"`
	Cores          *int32                  `json:"cores,omitzero"`
	CoreRequest    string                  `json:"coreRequest,omitzero"`
	CoreLimit      string                  `json:"coreLimit,omitzero"`
	Memory         string                  `json:"memory,omitzero"`
	MemoryLimit    string                  `json:"memoryLimit,omitzero"`
	MemoryOverhead string                  `json:"memoryOverhead,omitzero"`
	GPU            *GPU                    `json:"gpu,omitzero"`

	Image           string                  `json:"image,omitzero"`
	Env             []corev1.EnvVar         `json:"env,omitzero"`
	EnvFrom         []corev1.EnvFromSource  `json:"envFrom,omitzero"`
	VolumeMounts    []corev1.VolumeMount    `json:"volumeMounts,omitzero"`
	SecurityContext *corev1.SecurityContext `json:"securityContext,omitzero"`

	Labels             map[string]string          `json:"labels,omitzero"`
	Annotations        map[string]string          `json:"annotations,omitzero"`
	Affinity           *corev1.Affinity           `json:"affinity,omitzero"`
	Tolerations        []corev1.Toleration        `json:"tolerations,omitzero"`
	NodeSelector       map[string]string          `json:"nodeSelector,omitzero"`
	PodSecurityContext *corev1.PodSecurityContext `json:"podSecurityContext,omitzero"`
	SchedulerName      string                     `json:"schedulerName,omitzero"`
	PriorityClassName  string                     `json:"priorityClassName,omitzero"`
	ServiceAccount     string                     `json:"serviceAccount,omitzero"`
	HostNetwork        bool                       `json:"hostNetwork,omitzero"`
	Sidecars           []corev1.Container         `json:"sidecars,omitzero"`
	InitContainers     []corev1.Container         `json:"initContainers,omitzero"`
}

// GPU becomes a limit, unless it lacks the name or the quantity.
type GPU struct {
	Name     string `json:"name,omitzero"`
	Quantity int64  `json:"quantity,omitzero"`
}
