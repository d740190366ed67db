package workload

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/jobset"
	"github.com/willrun/willrun/internal/apis/trainer"
	"github.com/willrun/willrun/internal/cluster"
)

// TrainingRuntime looks up the runtime that a TrainJob names.
func (ctx Context) TrainingRuntime(ref trainer.RuntimeRef) (*trainer.RuntimeSpec, cluster.Presence) {
	if ref.Kind == trainer.RuntimeKind {
		found, presence := cluster.Get[trainer.TrainingRuntime](ctx.Cluster, ctx.Namespace, ref.Name)
		if found == nil {
			return nil, presence
		}
		return &found.Spec, presence
	}
	found, presence := cluster.Get[trainer.ClusterTrainingRuntime](ctx.Cluster, "", ref.Name)
	if found == nil {
		return nil, presence
	}
	return &found.Spec, presence
}

// fromTrainJob returns the pods of the runtime's JobSet. What the TrainJob does not change is reported at its runtimeRef.
func fromTrainJob(job *trainer.TrainJob, ctx Context) *Workload {
	runtime, _ := ctx.TrainingRuntime(job.Spec.RuntimeRef)
	if runtime == nil {
		return withoutRuntime(job, ctx)
	}
	settings, policy := ptr.Deref(job.Spec.Trainer, trainer.Trainer{}), ptr.Deref(runtime.MLPolicy, trainer.MLPolicy{})
	jobs := runtime.Template.Spec.ReplicatedJobs
	w := replicatedJobs(job.Name, runtime.Template.Metadata.Annotations, &runtime.Template.Spec, SpecPath)
	w.Gang = true
	for i, set := range w.Sets {
		set.takeFromRuntime()
		for patch := range job.Spec.Patches() {
			if patch.Job == jobs[i].Name {
				set.applyPatch(&patch)
			}
		}

		// The trainer's pods run together, and every other job runs before or beside them.
		step := trainer.Step(&jobs[i])
		isTrainer, isMPIWorker := step == trainer.TrainerStep, policy.MPI != nil && jobs[i].Name == trainer.Node
		if set.Stage = i; !isTrainer && !isMPIWorker {
			set.applyInitializer(step, ptr.Deref(job.Spec.Initializer, trainer.Initializers{}))
			continue
		}
		if isTrainer && runtime.MLPolicy != nil {
			set.Count = max(ptr.Deref(policy.NumNodes, 1), 0)
		}
		if nodes := settings.NumNodes; nodes != nil && (policy.MPI == nil || isMPIWorker) {
			set.Count, set.CountPath = max(*nodes, 0), SpecPath.Child("trainer", "numNodes")
			if isMPIWorker && policy.MPI.RunLauncherAsNode {
				set.Count = max(set.Count-1, 1)
			}
		}
		set.Stage, set.Needed, set.Queued = len(w.Sets), set.Count, set.Count
		if isTrainer {
			set.applyTrainer(&settings)
		} else if policy.MPI.RunLauncherAsNode {
			set.applyTrainer(&trainer.Trainer{Env: settings.Env, ResourcesPerNode: settings.ResourcesPerNode})
		}
		if isTrainer && policy.Torch != nil {
			w.Env = map[string]string{"PET_NNODES": strconv.Itoa(int(set.Count))}
		}
	}
	w.suspendIf(job.Spec.Suspend, SpecPath.Child("suspend"))
	w.managedBy(job.Spec.ManagedBy, trainer.Operator)
	return w
}

// withoutRuntime knows no pods. With no cluster either, it returns what the TrainJob itself says of them, so that this is checked.
func withoutRuntime(job *trainer.TrainJob, ctx Context) *Workload {
	w := &Workload{
		Finishes: true, Gang: true, Owns: labelled(jobset.NameLabel, job.Name),
		Unmodelled: "its pods are described by the runtime " + strconv.Quote(job.Spec.RuntimeRef.Name) + ", which is not known",
	}
	if settings := job.Spec.Trainer; settings != nil && !ctx.Cluster.HasCluster() {
		pod := corev1.PodSpec{Containers: []corev1.Container{*operatorContainer(trainer.Node, "", nil, nil)},
			RestartPolicy: corev1.RestartPolicyOnFailure}
		set := gangSet(trainer.Node, ptr.Deref(settings.NumNodes, 1), nil, corev1.PodTemplateSpec{Spec: pod}, nil)
		set.takeFromRuntime()
		set.applyTrainer(settings)
		set.Partial = true
		w.Sets = []*PodSet{set}
	}
	return w
}

// takeFromRuntime makes the template the set's own to change, and lays all of it at the TrainJob's runtimeRef.
func (s *PodSet) takeFromRuntime() {
	at := SpecPath.Child("runtimeRef")
	s.Template, s.Path, s.CountPath, s.Origins = s.Template.DeepCopy(), at, at, nil
	s.addedFor(SpecPath, at)
	s.addedFor(metadataPath, at)
}

// container returns the template's container of a name and its path within the pod, or nil.
func (s *PodSet) container(name string) (*corev1.Container, *field.Path) {
	for container := range Containers(&s.Template.Spec) {
		if container.Name == name {
			return container.Container, container.Path()
		}
	}
	return nil, nil
}

func (s *PodSet) applyTrainer(settings *trainer.Trainer) {
	node, inPod := s.container(trainer.Node)
	if node == nil {
		return
	}
	at := SpecPath.Child("trainer")
	change := change{s, inPod, at}
	replace(change, "image", &node.Image, settings.Image, settings.Image != "")
	replace(change, "command", &node.Command, settings.Command, settings.Command != nil)
	replace(change, "args", &node.Args, settings.Args, settings.Args != nil)
	upsert(change, "env", &node.Env, settings.Env, envName)
	if resources := settings.ResourcesPerNode; resources != nil {
		node.Resources.Requests = cluster.WithDefaults(resources.Requests, node.Resources.Requests)
		node.Resources.Limits = cluster.WithDefaults(resources.Limits, node.Resources.Limits)
		s.writtenAt(inPod.Child("resources"), at.Child("resourcesPerNode"))
	}
}

func (s *PodSet) applyInitializer(step string, all trainer.Initializers) {
	settings, at := all.Dataset, SpecPath.Child("initializer", "dataset")
	if step == trainer.ModelStep {
		settings, at = all.Model, SpecPath.Child("initializer", "model")
	}
	container, inPod := s.container(step)
	if container == nil || settings == nil || !slices.Contains([]string{trainer.DatasetStep, trainer.ModelStep}, step) {
		return
	}
	upsert(change{s, inPod, at}, "env", &container.Env, settings.Env, envName)
	if ref := settings.SecretRef; ref != nil {
		s.writtenAt(inPod.Child("envFrom").Index(len(container.EnvFrom)), at)
		container.EnvFrom = append(container.EnvFrom, corev1.EnvFromSource{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: *ref}})
	}
}
