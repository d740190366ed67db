package kserve

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ServingRuntime has the pod that serves some formats of models.
type ServingRuntime struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec RuntimeSpec `json:"spec,omitzero"`
}

// ClusterServingRuntime is a ServingRuntime for every namespace.
type ClusterServingRuntime ServingRuntime

// RuntimeSpec has only some of the fields of its PodSpec.
type RuntimeSpec struct {
	corev1.PodSpec `json:",inline"`

	SupportedModelFormats []Format          `json:"supportedModelFormats,omitzero"`
	ProtocolVersions      []Protocol        `json:"protocolVersions,omitzero"`
	MultiModel            bool              `json:"multiModel,omitzero"`
	Disabled              bool              `json:"disabled,omitzero"`
	Labels                map[string]string `json:"labels,omitzero"`
	WorkerSpec            *WorkerSpec       `json:"workerSpec,omitzero"`
}

// Serves mirrors RuntimeSupportsModel and IsProtocolVersionSupported,
// github.com/kserve/kserve@v0.20.0 pkg/apis/serving.
func (s *RuntimeSpec) Serves(model *Model) bool {
	protocol := model.ProtocolVersion
	if model.Runtime == "" {
		protocol = cmp.Or(protocol, "v1")
	}
	return (protocol == "" || len(s.ProtocolVersions) == 0 || slices.Contains(s.ProtocolVersions, protocol)) &&
		slices.ContainsFunc(s.SupportedModelFormats, func(format Format) bool {
			return format.Name == model.ModelFormat.Name && (format.AutoSelect || model.Runtime != "") &&
				cmp.Or(model.ModelFormat.Version, format.Version) == format.Version
		})
}

// Select returns the runtime that KServe picks for a model among those of one kind, or nil.
// Mirrors GetSupportingRuntimes, github.com/kserve/kserve@v0.20.0 pkg/apis/serving/v1beta1.
func Select(runtimes []*ServingRuntime, model *Model, multiNode bool) *ServingRuntime {
	runtimes = slices.DeleteFunc(slices.Clone(runtimes), func(r *ServingRuntime) bool {
		return r.Spec.Disabled || r.Spec.MultiModel || (r.Spec.WorkerSpec != nil) != multiNode || !r.Spec.Serves(model)
	})
	if len(runtimes) == 0 {
		return nil
	}
	return slices.MinFunc(runtimes, func(a, b *ServingRuntime) int {
		return cmp.Or(
			cmp.Compare(b.Spec.priority(model), a.Spec.priority(model)),
			cmp.Compare(a.Spec.firstProtocol(), b.Spec.firstProtocol()),
			b.CreationTimestamp.Compare(a.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
}

func (s *RuntimeSpec) priority(model *Model) int32 {
	for _, format := range s.SupportedModelFormats {
		if format.Name == model.ModelFormat.Name {
			return format.Priority
		}
	}
	return 0
}

func (s *RuntimeSpec) firstProtocol() int {
	order := []Protocol{"v1", "v2", "grpc-v1", "grpc-v2"}
	if i := slices.IndexFunc(order, func(p Protocol) bool { return slices.Contains(s.ProtocolVersions, p) }); i >= 0 {
		return i
	}
	return len(order)
}
