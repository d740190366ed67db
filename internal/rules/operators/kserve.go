package operators

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/kserve"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload/adapters"
)

var predictorPath = specPath.Child("predictor")

// Mirrors validateInferenceService, github.com/kserve/kserve@v0.20.0 pkg/apis/serving/v1beta1.
var invalidInferenceService = &rules.Rule{
	Name: "inferenceservice-invalid", Severity: diag.Error,
	Doc:     "KServe's webhook refuses the InferenceService.",
	Example: "kind: InferenceService\n...\npredictor:\n  minReplicas: 3\n  maxReplicas: 2",
	Check: rules.For(func(p *rules.Pass, object *kserve.InferenceService) {
		const maxLabel = 63
		if len(object.Name) <= maxLabel {
			checkLabelName(p, object.Name)
		}
		predictor := &object.Spec.Predictor
		isServer := func(c corev1.Container) bool { return c.Name == adapters.KServeContainer }
		switch models := predictor.Models(); {
		case len(models) == 0 && len(predictor.Containers) == 0:
			p.Report(predictorPath, "the predictor has neither a model nor containers")
		case len(models) > 0 && slices.ContainsFunc(predictor.Containers, isServer):
			p.Report(predictorPath.Child("containers"), "the predictor has both a model and a container called %s",
				adapters.KServeContainer).Helpf("write the container's fields in the model")
		}
		checkReplicaRange(p, predictorPath, &predictor.Component)
		checkReplicaRange(p, specPath.Child("transformer"), object.Spec.Transformer)
		checkReplicaRange(p, specPath.Child("explainer"), object.Spec.Explainer)
		if workers := predictor.WorkerSpec; workers != nil && len(workers.Containers) > 1 {
			p.Report(predictorPath.Child("workerSpec", "containers"), "a workerSpec can have only one container")
		}
	}),
}

func checkReplicaRange(p *rules.Pass, at *field.Path, component *kserve.Component) {
	if component == nil {
		return
	}
	rules.AtLeast(p, at, "minReplicas", component.MinReplicas, 0)
	if component.MaxReplicas != 0 {
		rules.AtLeast(p, at, "maxReplicas", &component.MaxReplicas, max(ptr.Deref(component.MinReplicas, 1), 0))
	}
}

// Mirrors reconcileModel, github.com/kserve/kserve@v0.20.0 pkg/controller/v1beta1/inferenceservice/components.
var noServingRuntime = &rules.Rule{
	Name: "no-serving-runtime", Severity: diag.Error, Verdict: diag.Never,
	Doc:     "No enabled ServingRuntime or ClusterServingRuntime serves the model. KServe accepts it, and makes no pods.",
	Example: "kind: InferenceService\n...\nmodel:\n  modelFormat: {name: hugginface}",
	Check: rules.For(func(p *rules.Pass, object *kserve.InferenceService) {
		models := object.Spec.Predictor.Models()
		if len(models) == 0 || !p.Cluster.HasCluster() || p.Workload.StartsNothing ||
			adapters.MayUseModelMesh(object, p.Context) {
			return
		}
		model, at := &models[0], predictorPath.Child(models[0].Field)
		switch runtime, presence := adapters.ServingRuntime(p.Context, model, object.Spec.Predictor.WorkerSpec != nil); {
		case presence == cluster.Absent && model.Runtime == "":
			p.Report(at.Child("modelFormat"), "no runtime is selected automatically for the format %q", model.ModelFormat.Name).
				Helpf("check the format, its version and protocolVersion, or name a runtime")
		case presence == cluster.Absent:
			p.Report(at.Child("runtime"), "there is no serving runtime %q", model.Runtime).SuggestExisting(model.Runtime,
				append(cluster.Names[kserve.ServingRuntime](p.Cluster, p.Namespace),
					cluster.Names[kserve.ClusterServingRuntime](p.Cluster, "")...))
		case runtime == nil:
		case runtime.Spec.Disabled:
			p.Report(at.Child("runtime"), "the runtime %s is disabled", runtime.Name)
		case !runtime.Spec.Serves(model):
			p.Report(at.Child("runtime"), "the runtime %s does not serve the format %q in this version and protocol",
				runtime.Name, model.ModelFormat.Name)
		}
	}),
}

// Mirrors validateWorkloadParallelism, github.com/kserve/kserve@v0.20.0 pkg/apis/serving/v1alpha2.
var invalidLLMInferenceService = &rules.Rule{
	Name: "llminferenceservice-invalid", Severity: diag.Error,
	Doc:     "KServe's webhook refuses the LLMInferenceService.",
	Example: "kind: LLMInferenceService\n...\nparallelism: {tensor: 8}  # with a worker, and no pipeline or data",
	Check: rules.For(func(p *rules.Pass, object *kserve.LLMInferenceService) {
		checkLLMWorkload(p, specPath, &object.Spec.LLMWorkload)
		if object.Spec.Prefill != nil {
			checkLLMWorkload(p, specPath.Child("prefill"), object.Spec.Prefill)
		}
	}),
}

func checkLLMWorkload(p *rules.Pass, at *field.Path, written *kserve.LLMWorkload) {
	if written.Scaling != nil && written.Replicas != nil {
		p.Report(at.Child("scaling"), "scaling and replicas cannot both be set")
	}
	sizes, sizesPath := written.Parallelism, at.Child("parallelism")
	switch hasData := sizes.Data != nil || sizes.DataLocal != nil; {
	case written.Worker != nil && !hasData && sizes.Pipeline == nil:
		p.Report(at.Child("worker"), "a worker needs pipeline or data parallelism").
			Helpf("set parallelism.pipeline to the number of pods in a group")
	case hasData && sizes.Pipeline != nil:
		p.Report(sizesPath, "pipeline and data parallelism cannot both be set")
	case (sizes.Data != nil) != (sizes.DataLocal != nil):
		p.Report(sizesPath, "data and dataLocal must be set together")
	}
	rules.AtLeast(p, sizesPath, "pipeline", sizes.Pipeline, 1)
	rules.AtLeast(p, sizesPath, "data", sizes.Data, 1)
	rules.AtLeast(p, sizesPath, "dataLocal", sizes.DataLocal, 1)
}
