// Package argo has the fields of Argo Workflows' argoproj.io/v1alpha1 that decide pods, as of 4.1.
package argo

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Workflow runs its entrypoint once.
type Workflow struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   Spec                 `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// WorkflowTemplate is for Workflows to refer to.
type WorkflowTemplate Workflow

// ClusterWorkflowTemplate is a WorkflowTemplate for every namespace.
type ClusterWorkflowTemplate Workflow

// CronWorkflow makes a Workflow on a schedule.
type CronWorkflow struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec struct {
		WorkflowSpec Spec  `json:"workflowSpec,omitzero"`
		Suspend      *bool `json:"suspend,omitzero"`
	} `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// Spec is the templates, and what holds for the pods of all of them.
type Spec struct {
	PodSettings `json:",inline"`

	Templates []Template `json:"templates,omitzero" patchStrategy:"merge" patchMergeKey:"name"`

	Entrypoint           Name                           `json:"entrypoint,omitzero"`
	OnExit               Name                           `json:"onExit,omitzero"`
	TemplateDefaults     *Template                      `json:"templateDefaults,omitzero"`
	WorkflowTemplateRef  *Ref                           `json:"workflowTemplateRef,omitzero"`
	Arguments            Arguments                      `json:"arguments,omitzero"`
	VolumeClaimTemplates []corev1.PersistentVolumeClaim `json:"volumeClaimTemplates,omitzero"`
	PodPriorityClassName Name                           `json:"podPriorityClassName,omitzero"`
	PodMetadata          Metadata                       `json:"podMetadata,omitzero"`
	HostNetwork          bool                           `json:"hostNetwork,omitzero"`
	DNSPolicy            corev1.DNSPolicy               `json:"dnsPolicy,omitzero"`
	Suspend              *bool                          `json:"suspend,omitzero"`
}

// Name is the name of a template or a class.
type Name string

// PodSettings are set on a workflow or on a template. The template's replace the workflow's, but for the patch.
type PodSettings struct {
	NodeSelector       map[string]string            `json:"nodeSelector,omitzero"`
	Affinity           *corev1.Affinity             `json:"affinity,omitzero"`
	Tolerations        []corev1.Toleration          `json:"tolerations,omitzero" patchStrategy:"merge" patchMergeKey:"key"`
	SchedulerName      string                       `json:"schedulerName,omitzero"`
	ServiceAccountName string                       `json:"serviceAccountName,omitzero"`
	SecurityContext    *corev1.PodSecurityContext   `json:"securityContext,omitzero"`
	PodResources       *corev1.ResourceRequirements `json:"podResources,omitzero"`
	ResourceClaims     []corev1.PodResourceClaim    `json:"resourceClaims,omitzero"`
	Volumes            []corev1.Volume              `json:"volumes,omitzero" patchStrategy:"merge" patchMergeKey:"name"`
	PodSpecPatch       Text                         `json:"podSpecPatch,omitzero"`
}

// Metadata goes on pods.
type Metadata struct {
	Labels      map[string]string `json:"labels,omitzero"`
	Annotations map[string]string `json:"annotations,omitzero"`
}

// Template is a pod, or steps or tasks that call other templates.
type Template struct {
	PodSettings `json:",inline"`

	Name              string      `json:"name,omitzero"`
	Inputs            Arguments   `json:"inputs,omitzero"`
	Metadata          Metadata    `json:"metadata,omitzero"`
	PriorityClassName string      `json:"priorityClassName,omitzero"`
	InitContainers    []Container `json:"initContainers,omitzero" patchStrategy:"merge" patchMergeKey:"name"`
	Sidecars          []Container `json:"sidecars,omitzero" patchStrategy:"merge" patchMergeKey:"name"`
	Memoize           *struct{}   `json:"memoize,omitzero"`

	Container    *corev1.Container `json:"container,omitzero"`
	Script       *Container        `json:"script,omitzero"`
	ContainerSet *ContainerSet     `json:"containerSet,omitzero"`
	Steps        [][]Step          `json:"steps,omitzero"`
	DAG          *DAG              `json:"dag,omitzero"`
	Resource     *struct{}         `json:"resource,omitzero"`
}

// Container is a container with fields of Argo's own, such as a script's source.
type Container struct {
	corev1.Container `json:",inline"`
}

// ContainerSet is the containers of one pod.
type ContainerSet struct {
	Containers   []Container          `json:"containers,omitzero"`
	VolumeMounts []corev1.VolumeMount `json:"volumeMounts,omitzero"`
}

// DAG runs all its tasks, or with a Target those that lead to it.
type DAG struct {
	Tasks  []Step `json:"tasks,omitzero"`
	Target Text   `json:"target,omitzero"`
}

// Step is a step or a task.
type Step struct {
	Name        string `json:"name,omitzero"`
	Template    Name   `json:"template,omitzero"`
	TemplateRef *Ref   `json:"templateRef,omitzero"`
	// Inline is a Template. It is left as JSON, since code that walks types needs them to end.
	Inline    runtime.RawExtension `json:"inline,omitzero"`
	Arguments Arguments            `json:"arguments,omitzero"`

	When         Text      `json:"when,omitzero"`
	WithItems    []Text    `json:"withItems,omitzero"`
	WithParam    Text      `json:"withParam,omitzero"`
	WithSequence *struct{} `json:"withSequence,omitzero"`
	ContinueOn   *struct{} `json:"continueOn,omitzero"`
	Dependencies []string  `json:"dependencies,omitzero"`
	Depends      Name      `json:"depends,omitzero"`
}

// Ref names a WorkflowTemplate or ClusterWorkflowTemplate, and for a step a template in it.
type Ref struct {
	Name         string `json:"name,omitzero"`
	Template     Name   `json:"template,omitzero"`
	ClusterScope bool   `json:"clusterScope,omitzero"`
}

// Arguments are given to a template, or are its inputs.
type Arguments struct {
	Parameters []Parameter `json:"parameters,omitzero" patchStrategy:"merge" patchMergeKey:"name"`
}

// Parameter has no Value where that comes from elsewhere.
type Parameter struct {
	Name      string    `json:"name,omitzero"`
	Value     Text      `json:"value,omitzero"`
	Default   Text      `json:"default,omitzero"`
	ValueFrom *struct{} `json:"valueFrom,omitzero"`
}
