package trainer

import (
	"iter"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/jobset"
)

// Operator is how managedBy names Kubeflow Trainer.
const Operator = Group + "/trainjob-controller"

// Names that tie a runtime's parts to a TrainJob's fields.
const (
	Group              = "trainer.kubeflow.org"
	ClusterRuntimeKind = "ClusterTrainingRuntime"
	RuntimeKind        = "TrainingRuntime"

	// Node is the trainer's container, and under MPI the replicated job of the workers too.
	Node = "node"

	// The steps. An initializer's container has its step's name.
	TrainerStep = "trainer"
	DatasetStep = "dataset-initializer"
	ModelStep   = "model-initializer"
)

// Step returns which of a TrainJob's fields a replicated job takes, or "".
func Step(job *jobset.ReplicatedJob) string {
	return job.Template.Labels[Group+"/trainjob-ancestor-step"]
}

// Patch is a change to the pods of one replicated job.
type Patch struct {
	Template[PodPatch]
	// Job names the replicated job, at JobPath. Path is where the metadata and the spec are written.
	Job           string
	JobPath, Path *field.Path
}

// Patches yields the changes to pods in the order in which they are applied, from either field.
func (s *TrainJobSpec) Patches() iter.Seq[Patch] {
	return func(yield func(Patch) bool) {
		for i, override := range s.PodTemplateOverrides {
			at := field.NewPath("spec", "podTemplateOverrides").Index(i)
			for j, target := range override.TargetJobs {
				template := Template[PodPatch]{override.Metadata, override.Spec}
				if !yield(Patch{template, target.Name, at.Child("targetJobs").Index(j).Child("name"), at}) {
					return
				}
			}
		}
		for i := range s.RuntimePatches {
			specAt := field.NewPath("spec", "runtimePatches").Index(i).Child("trainingRuntimeSpec", "template", "spec")
			for j, job := range s.RuntimePatches[i].TrainingRuntimeSpec.Template.Spec.ReplicatedJobs {
				at := specAt.Child("replicatedJobs").Index(j)
				templateAt := at.Child("template", "spec", "template")
				if !yield(Patch{job.Template.Spec.Template, job.Name, at.Child("name"), templateAt}) {
					return
				}
			}
		}
	}
}
