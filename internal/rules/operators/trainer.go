package operators

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/jobset"
	"github.com/willrun/willrun/internal/apis/trainer"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/adapters"
)

var runtimeRefPath = specPath.Child("runtimeRef")

// Mirrors ValidateObjects of both kinds of runtime, github.com/kubeflow/trainer/v2@v2.2.1.
var missingTrainingRuntime = &rules.Rule{
	Name: "missing-training-runtime", Severity: diag.Error,
	Doc: "The TrainJob names a runtime that does not exist, so it is refused. " +
		"Unless its kind is given, a runtime is a ClusterTrainingRuntime.",
	Example: "runtimeRef:\n  name: team-torch  # a TrainingRuntime needs kind: TrainingRuntime",
	Check: rules.For(func(p *rules.Pass, job *trainer.TrainJob) {
		ref := job.Spec.RuntimeRef
		if _, presence := adapters.TrainingRuntime(p.Context, ref); presence != cluster.Absent || ref.Name == "" {
			return
		}
		other := trainer.RuntimeRef{Name: ref.Name, Kind: trainer.RuntimeKind}
		names := cluster.Names[trainer.ClusterTrainingRuntime](p.Cluster, "")
		missing := "the cluster has no " + trainer.ClusterRuntimeKind
		if ref.Kind == trainer.RuntimeKind {
			other.Kind = trainer.ClusterRuntimeKind
			names = cluster.Names[trainer.TrainingRuntime](p.Cluster, p.Namespace)
			missing = "namespace " + p.Namespace + " has no " + trainer.RuntimeKind
		}
		finding := p.Report(runtimeRefPath.Child("name"), "%s %q", missing, ref.Name).SuggestExisting(ref.Name, names)
		if _, presence := adapters.TrainingRuntime(p.Context, other); presence == cluster.Present {
			finding.Helpf("there is a %s of that name: set runtimeRef.kind to %[1]s", other.Kind)
		}
	}),
}

// Mirrors the TrainJob CRD and Validate of the plugins JobSet, Torch and XGBoost,
// github.com/kubeflow/trainer/v2@v2.2.1.
var invalidTrainJob = &rules.Rule{
	Name: "trainjob-invalid", Severity: diag.Error,
	Doc: "Kubeflow Trainer refuses this TrainJob, " +
		"most often because it changes something that its runtime lacks or reserves.",
	Example: "trainer:\n  env:\n    - {name: PET_NNODES, value: \"4\"}  # use numNodes",
	Check: rules.For(func(p *rules.Pass, job *trainer.TrainJob) {
		spec, settings := &job.Spec, ptr.Deref(job.Spec.Trainer, trainer.Trainer{})
		if spec.RuntimeRef.Name == "" {
			p.Report(runtimeRefPath.Child("name"), "the TrainJob names no runtime")
		}
		rules.OneOfOrEmpty(p, runtimeRefPath.Child("kind"), spec.RuntimeRef.Kind, trainer.ClusterRuntimeKind,
			trainer.RuntimeKind)
		rules.OneOfOrEmpty(p, runtimeRefPath.Child("apiGroup"), spec.RuntimeRef.APIGroup, trainer.Group)
		rules.OneOfOrEmpty(p, specPath.Child("managedBy"), ptr.Deref(spec.ManagedBy, ""), trainer.Operator, multiKueue)
		for i, patch := range spec.RuntimePatches {
			at := specPath.Child("runtimePatches").Index(i).Child("manager")
			if len(validation.IsDomainPrefixedPath(at, patch.Manager)) > 0 {
				p.Report(at, "%q is not a valid manager name", patch.Manager).
					Helpf("write a domain and a path, such as example.com/team")
			}
		}

		runtime, _ := adapters.TrainingRuntime(p.Context, spec.RuntimeRef)
		// Beside a launcher that is a node, Trainer makes one worker of any count that is too low.
		if runtime == nil || runtime.MLPolicy == nil || runtime.MLPolicy.MPI == nil ||
			!runtime.MLPolicy.MPI.RunLauncherAsNode {
			rules.AtLeast(p, specPath.Child("trainer"), "numNodes", settings.NumNodes, 0)
		}
		if runtime == nil {
			return
		}
		for i, variable := range settings.Env {
			if slices.Contains(reservedVariables(runtime.MLPolicy), variable.Name) {
				p.Report(specPath.Child("trainer", "env").Index(i).Child("name"),
					"the runtime sets %s, and a TrainJob cannot", variable.Name).
					Helpf("remove it: the counts come from numNodes and numProcPerNode")
			}
		}
		jobs := runtime.Template.Spec.ReplicatedJobs
		if all := spec.Initializer; all != nil {
			checkInitializer(p, jobs, "dataset", trainer.DatasetStep, all.Dataset)
			checkInitializer(p, jobs, "model", trainer.ModelStep, all.Model)
		}
		for patch := range spec.Patches() {
			if pod := podOf(jobs, patch.Job); pod == nil {
				p.Report(patch.JobPath, "the runtime has no replicated job %q", patch.Job)
			} else {
				checkContainerPatches(p, pod, patch.Spec.InitContainers, patch.Path.Child("spec", "initContainers"))
				checkContainerPatches(p, pod, patch.Spec.Containers, patch.Path.Child("spec", "containers"))
			}
		}
	}),
}

func reservedVariables(policy *trainer.MLPolicy) []string {
	switch {
	case policy != nil && policy.Torch != nil:
		return []string{"PET_NNODES", "PET_NPROC_PER_NODE", "PET_NODE_RANK", "PET_MASTER_ADDR", "PET_MASTER_PORT"}
	case policy != nil && policy.XGBoost != nil:
		return []string{"DMLC_TRACKER_URI", "DMLC_TRACKER_PORT", "DMLC_TASK_ID", "DMLC_NUM_WORKER"}
	}
	return nil
}

func podOf(jobs []jobset.ReplicatedJob, name string) *corev1.PodSpec {
	for i := range jobs {
		if jobs[i].Name == name {
			return &jobs[i].Template.Spec.Template.Spec
		}
	}
	return nil
}

func hasContainer(pod *corev1.PodSpec, name string) bool {
	for container := range workload.Containers(pod) {
		if container.Name == name {
			return true
		}
	}
	return false
}

func checkInitializer(p *rules.Pass, jobs []jobset.ReplicatedJob, name, step string, settings *trainer.Initializer) {
	if settings != nil && podOf(jobs, step) == nil {
		p.Report(specPath.Child("initializer", name), "the runtime has no replicated job %q to fetch the %s", step, name).
			Helpf("use a runtime with initializers, or fetch it in the trainer")
	}
}

func checkContainerPatches(p *rules.Pass, pod *corev1.PodSpec, patches []trainer.ContainerPatch, at *field.Path) {
	reserved := []string{trainer.Node, trainer.DatasetStep, trainer.ModelStep}
	for i, patch := range patches {
		if !hasContainer(pod, patch.Name) {
			p.Report(at.Index(i).Child("name"), "that job of the runtime has no container %q", patch.Name)
		} else if len(patch.Env) > 0 && slices.Contains(reserved, patch.Name) {
			p.Report(at.Index(i).Child("env"), "a patch cannot set env in the container %q", patch.Name).
				Helpf("use spec.trainer.env, or env under spec.initializer")
		}
	}
}

// Mirrors validateReplicatedJobs, github.com/kubeflow/trainer/v2@v2.2.1.
var invalidTrainingRuntime = &rules.Rule{
	Name: "training-runtime-invalid", Severity: diag.Error,
	Doc: "Kubeflow Trainer refuses this runtime. Each job that TrainJobs fill in must have a replica, " +
		"and a container of the name that they look for.",
	Example: "replicatedJobs:\n  - name: model-initializer\n    replicas: 0",
	Check: func(p *rules.Pass) {
		var jobs []jobset.ReplicatedJob
		switch runtime := p.Object.(type) {
		case *trainer.TrainingRuntime:
			jobs = runtime.Spec.Template.Spec.ReplicatedJobs
		case *trainer.ClusterTrainingRuntime:
			jobs = runtime.Spec.Template.Spec.ReplicatedJobs
		}
		for i := range jobs {
			job, at := &jobs[i], specPath.Child("template", "spec", "replicatedJobs").Index(i)
			step := trainer.Step(job)
			if !slices.Contains([]string{trainer.TrainerStep, trainer.DatasetStep, trainer.ModelStep}, step) {
				continue
			}
			checkStepReplicas(p, at.Child("replicas"), step, ptr.Deref(job.Replicas, 1))
			container := step
			if step == trainer.TrainerStep {
				container = trainer.Node
			}
			if !hasContainer(&job.Template.Spec.Template.Spec, container) {
				p.Report(at.Child("template", "spec", "template", "spec", "containers"),
					"the job of the step %s needs a container called %q",
					step, container)
			}
		}
	},
}

// checkStepReplicas follows Trainer 2.4, which divides mlPolicy.numNodes among the replicas of the trainer's job.
func checkStepReplicas(p *rules.Pass, at *field.Path, step string, replicas int32) {
	switch {
	case replicas == 1:
	case replicas > 1 && step != trainer.TrainerStep:
		p.ReportAs(needsRecentOperator, at, "an initializer's job of several replicas needs Kubeflow Trainer 2.4")
	case replicas > 1:
		p.ReportAs(needsRecentOperator, at, "a trainer's job of several replicas needs Kubeflow Trainer 2.4").
			Helpf("mlPolicy.numNodes counts the pods of all replicas together")
	default:
		p.Report(at, "the job of the step %s must have at least one replica", step)
	}
}
