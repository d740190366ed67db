// Package kserve has the fields of serving.kserve.io that decide pods, as of KServe 0.20.
package kserve

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Group is KServe's API group.
const Group = "serving.kserve.io"

// Annotations that decide which pods there are.
const (
	DeploymentModeAnnotation  = Group + "/deploymentMode"
	StopAnnotation            = Group + "/stop"
	ExecutorBackendAnnotation = "multinode/executor-backend"
)

// InferenceService is a model server, and optionally a transformer and an explainer.
type InferenceService struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec struct {
		Predictor   Predictor  `json:"predictor,omitzero"`
		Transformer *Component `json:"transformer,omitzero"`
		Explainer   *Component `json:"explainer,omitzero"`
	} `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// Component is one Deployment or Knative Service.
type Component struct {
	corev1.PodSpec `json:",inline"`

	MinReplicas *int32            `json:"minReplicas,omitzero"`
	MaxReplicas int32             `json:"maxReplicas,omitzero"`
	Labels      map[string]string `json:"labels,omitzero"`
	Annotations map[string]string `json:"annotations,omitzero"`
}

// Predictor has a model for a runtime to serve, or else containers of its own.
type Predictor struct {
	Component `json:",inline"`

	Model      *Model      `json:"model,omitzero"`
	WorkerSpec *WorkerSpec `json:"workerSpec,omitzero"`

	// Each of these is a Model of one format.
	SKLearn     *Model `json:"sklearn,omitzero"`
	XGBoost     *Model `json:"xgboost,omitzero"`
	TensorFlow  *Model `json:"tensorflow,omitzero"`
	PyTorch     *Model `json:"pytorch,omitzero"`
	Triton      *Model `json:"triton,omitzero"`
	ONNX        *Model `json:"onnx,omitzero"`
	HuggingFace *Model `json:"huggingface,omitzero"`
	PMML        *Model `json:"pmml,omitzero"`
	LightGBM    *Model `json:"lightgbm,omitzero"`
	Paddle      *Model `json:"paddle,omitzero"`
}

// Model is laid over the runtime's container.
type Model struct {
	corev1.Container `json:",inline"`

	ModelFormat     Format     `json:"modelFormat,omitzero"`
	Runtime         string     `json:"runtime,omitzero"`
	ProtocolVersion Protocol   `json:"protocolVersion,omitzero"`
	StorageURI      StorageURI `json:"storageUri,omitzero"`
	// Field is the field of the predictor in which it is written. Models sets it.
	Field string `json:"-"`
}

// Format is a format of models, and in a runtime how that supports it.
type Format struct {
	Name       string `json:"name,omitzero"`
	Version    string `json:"version,omitzero"`
	AutoSelect bool   `json:"autoSelect,omitzero"`
	Priority   int32  `json:"priority,omitzero"`
}

// Protocol is the version of the inference protocol.
type Protocol string

// WorkerSpec spreads one model over several pods.
type WorkerSpec struct {
	corev1.PodSpec `json:",inline"`

	PipelineParallelSize int32             `json:"pipelineParallelSize,omitzero"`
	TensorParallelSize   int32             `json:"tensorParallelSize,omitzero"`
	Labels               map[string]string `json:"labels,omitzero"`
}

// Models returns the predictor's models, of which there may be only one, with the webhook's defaults.
// Mirrors setPredictorModelDefaults, github.com/kserve/kserve@v0.20.0 pkg/apis/serving/v1beta1.
func (p *Predictor) Models() (models []Model) {
	for _, written := range []struct {
		field string
		model *Model
	}{
		{"model", p.Model}, {"sklearn", p.SKLearn}, {"xgboost", p.XGBoost}, {"tensorflow", p.TensorFlow},
		{"pytorch", p.PyTorch}, {"triton", p.Triton}, {"onnx", p.ONNX}, {"huggingface", p.HuggingFace},
		{"pmml", p.PMML}, {"lightgbm", p.LightGBM}, {"paddle", p.Paddle},
	} {
		if written.model == nil {
			continue
		}
		model := *written.model
		if model.Field = written.field; model.Field != "model" {
			model.ModelFormat, model.Runtime = Format{Name: model.Field}, ""
		}
		format := model.ModelFormat.Name
		if model.ProtocolVersion == "" &&
			(format == "triton" || format == "vLLM" || model.Field == "onnx" || model.Field == "huggingface") {
			model.ProtocolVersion = "v2"
		}
		models = append(models, model)
	}
	return models
}

// StorageURI says where a model is. It may hold a token.
type StorageURI string

// Claim returns the PersistentVolumeClaim that has the model, or "".
func (u StorageURI) Claim() string {
	if rest, ok := strings.CutPrefix(string(u), "pvc://"); ok {
		claim, _, _ := strings.Cut(rest, "/")
		return claim
	}
	return ""
}

// IsDownloaded reports whether an init container fetches the model.
func (u StorageURI) IsDownloaded() bool {
	return u != "" && u.Claim() == "" && !strings.HasPrefix(string(u), "oci")
}

// Redact leaves what Claim and IsDownloaded read.
func (u *StorageURI) Redact() {
	switch {
	case u.Claim() != "":
		*u = StorageURI("pvc://" + u.Claim())
	case u.IsDownloaded():
		*u = "https://"
	case *u != "":
		*u = "oci://"
	}
}
