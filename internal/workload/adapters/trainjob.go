package adapters

import (
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/jobset"
	"github.com/willrun/willrun/internal/apis/trainer"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// TrainingRuntime looks up the runtime that a TrainJob names.
func TrainingRuntime(ctx workload.Context, ref trainer.RuntimeRef) (*trainer.RuntimeSpec, cluster.Presence) {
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

// fromTrainJob returns the pods of the runtime's JobSet.
// What the TrainJob does not change is reported at its runtimeRef.
func fromTrainJob(job *trainer.TrainJob, ctx workload.Context) *workload.Workload {
	runtime, _ := TrainingRuntime(ctx, job.Spec.RuntimeRef)
	if runtime == nil {
		return withoutRuntime(job, ctx)
	}
	settings, policy := ptr.Deref(job.Spec.Trainer, trainer.Trainer{}), ptr.Deref(runtime.MLPolicy, trainer.MLPolicy{})
	jobs := runtime.Template.Spec.ReplicatedJobs
	w := replicatedJobs(job.Name, runtime.Template.Metadata.Annotations, &runtime.Template.Spec, workload.SpecPath)
	w.Gang = true
	for i, set := range w.Sets {
		takeFromRuntime(set)
		for patch := range job.Spec.Patches() {
			if patch.Job == jobs[i].Name {
				applyPatch(set, &patch)
			}
		}

		// The trainer's pods run together, and every other job runs before or beside them.
		step := trainer.Step(&jobs[i])
		isMPIWorker := policy.MPI != nil && jobs[i].Name == trainer.Node
		if step != trainer.TrainerStep && !isMPIWorker {
			set.Stage = i
			applyInitializer(set, step, ptr.Deref(job.Spec.Initializer, trainer.Initializers{}))
			continue
		}
		if step == trainer.TrainerStep && runtime.MLPolicy != nil {
			set.Count = max(ptr.Deref(policy.NumNodes, 1), 0)
		}
		applyNumNodes(set, settings.NumNodes, policy.MPI, isMPIWorker)
		// The nodes are the pods of one Job.
		set.Exclusive.SetPods, set.Exclusive.UnitPods = set.Count, set.Count
		set.Stage, set.Needed, set.Queued = len(w.Sets), set.Count, set.Count
		applyTrainer(set, settingsFor(settings, policy.MPI, step, isMPIWorker))
		if step == trainer.TrainerStep && policy.Torch != nil {
			w.Env = map[string]string{"PET_NNODES": strconv.Itoa(int(set.Count))}
		}
	}
	suspendIf(w, job.Spec.Suspend, workload.SpecPath.Child("suspend"))
	setManagedBy(w, job.Spec.ManagedBy, trainer.Operator)
	return w
}

// applyNumNodes sets the count of the job that the TrainJob's numNodes is about. With MPI, that is the workers'.
func applyNumNodes(set *workload.PodSet, nodes *int32, mpi *trainer.MPIPolicy, isMPIWorker bool) {
	if nodes == nil || mpi != nil && !isMPIWorker {
		return
	}
	set.Count, set.CountPath = max(*nodes, 0), workload.SpecPath.Child("trainer", "numNodes")
	if isMPIWorker && mpi.RunLauncherAsNode {
		set.Count = max(set.Count-1, 1)
	}
}

// settingsFor returns the part of spec.trainer that reaches one job. With MPI, the command is the launcher's,
// and resourcesPerNode goes to whatever runs as a node.
func settingsFor(settings trainer.Trainer, mpi *trainer.MPIPolicy, step string, isMPIWorker bool) *trainer.Trainer {
	switch {
	case step != trainer.TrainerStep && mpi.RunLauncherAsNode:
		return &trainer.Trainer{Env: settings.Env, ResourcesPerNode: settings.ResourcesPerNode}
	case step != trainer.TrainerStep:
		return &trainer.Trainer{ResourcesPerNode: settings.ResourcesPerNode}
	case mpi != nil && !mpi.RunLauncherAsNode && !isMPIWorker:
		settings.ResourcesPerNode = nil
	}
	return &settings
}

// withoutRuntime knows no pods.
// With no cluster either, it returns what the TrainJob itself says of them, so that this is checked.
func withoutRuntime(job *trainer.TrainJob, ctx workload.Context) *workload.Workload {
	w := &workload.Workload{Finishes: true, Gang: true, Owns: labeled(jobset.NameLabel, job.Name)}
	w.Assumptions = append(w.Assumptions, diag.Assumption{
		Reason:  fmt.Sprintf("its pods are described by the runtime %q, which is not known", job.Spec.RuntimeRef.Name),
		Weakens: diag.Starts, Help: addTheRuntime,
	})
	if settings := job.Spec.Trainer; settings != nil && !ctx.Cluster.HasCluster() {
		pod := corev1.PodSpec{Containers: []corev1.Container{*operatorContainer(trainer.Node, "", nil, nil)},
			RestartPolicy: corev1.RestartPolicyOnFailure}
		set := gangSet(trainer.Node, ptr.Deref(settings.NumNodes, 1), nil, corev1.PodTemplateSpec{Spec: pod}, nil)
		takeFromRuntime(set)
		applyTrainer(set, settings)
		set.Partial = true
		w.Sets = []*workload.PodSet{set}
	}
	return w
}

const addTheRuntime = "use --live, or check the runtime's manifest together with this file"

// takeFromRuntime makes the template the set's own to change, and lays all of it at the TrainJob's runtimeRef.
func takeFromRuntime(s *workload.PodSet) {
	at := workload.SpecPath.Child("runtimeRef")
	s.Template, s.Origins = s.Template.DeepCopy(), nil
	s.Path, s.CountPath, s.Exclusive.Path = at, at, at
	s.Origins = append(s.Origins, workload.Origin{
		InPod: workload.SpecPath.String(), Written: at, Added: true,
		Why: "this part of the pod comes from the runtime: change it there, or in spec.trainer or spec.runtimePatches",
	})
	s.AddedFor(workload.MetadataPath, at)
}

func applyTrainer(s *workload.PodSet, settings *trainer.Trainer) {
	node, inPod := findContainer(s, trainer.Node)
	if node == nil {
		return
	}
	at := workload.SpecPath.Child("trainer")
	change := change{s, inPod, at}
	replace(change, "image", &node.Image, settings.Image, settings.Image != "")
	replace(change, "command", &node.Command, settings.Command, settings.Command != nil)
	replace(change, "args", &node.Args, settings.Args, settings.Args != nil)
	upsert(change, "env", &node.Env, settings.Env, envName)
	mergeResources(change, "resourcesPerNode", node, settings.ResourcesPerNode)
	if own := settings.ResourcesPerNode; own != nil && requestsClash(&node.Resources) && !requestsClash(own) {
		s.Doubt = "Trainer 2.3 merges resourcesPerNode with the runtime's amounts, and 2.2 replaces those"
	}
}

// requestsClash reports whether a request is above its limit, or for a device below it.
func requestsClash(resources *corev1.ResourceRequirements) bool {
	for name, request := range resources.Requests {
		limit, ok := resources.Limits[name]
		if ok && (request.Cmp(limit) > 0 || cluster.IsExtended(name) && !request.Equal(limit)) {
			return true
		}
	}
	return false
}

func applyInitializer(s *workload.PodSet, step string, all trainer.Initializers) {
	settings, at := all.Dataset, workload.SpecPath.Child("initializer", "dataset")
	if step == trainer.ModelStep {
		settings, at = all.Model, workload.SpecPath.Child("initializer", "model")
	}
	container, inPod := findContainer(s, step)
	if container == nil || settings == nil || !slices.Contains([]string{trainer.DatasetStep, trainer.ModelStep}, step) {
		return
	}
	upsert(change{s, inPod, at}, "env", &container.Env, settings.Env, envName)
	if ref := settings.SecretRef; ref != nil {
		s.WrittenAt(inPod.Child("envFrom").Index(len(container.EnvFrom)), at)
		container.EnvFrom = append(container.EnvFrom, corev1.EnvFromSource{
			SecretRef: &corev1.SecretEnvSource{LocalObjectReference: *ref},
		})
	}
}
