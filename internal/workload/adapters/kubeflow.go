package adapters

import (
	"cmp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/kubeflow"
	"github.com/willrun/willrun/internal/workload"
)

const (
	kubeflowJobLabel  = "training.kubeflow.org/job-name"
	kubeflowRoleLabel = "training.kubeflow.org/replica-type"
)

// fromKubeflow returns a set for each role of a kubeflow.org job, all of which run together.
func fromKubeflow(job kubeflow.Job, _ workload.Context) *workload.Workload {
	name, common := job.GetName(), job.Common()
	w := &workload.Workload{Gang: true, Finishes: true, Owns: labeled(kubeflowJobLabel, name)}
	for _, roleName := range common.Names() {
		role, at := common.Roles[roleName], common.Path().Key(roleName)
		if role == nil {
			continue
		}
		set := gangSet(strings.ToLower(roleName), ptr.Deref(role.Replicas, 1), at.Child("replicas"),
			role.Template, at.Child("template"))
		addLabels(set, map[string]string{kubeflowJobLabel: name, kubeflowRoleLabel: set.Name})
		set.Template.Spec.RestartPolicy = corev1.RestartPolicy(cmp.Or(role.RestartPolicy, common.RestartPolicy))
		if role.RestartPolicy == "ExitCode" {
			// The operator itself makes a new pod.
			set.Template.Spec.RestartPolicy = corev1.RestartPolicyNever
		}
		set.WrittenAt(workload.SpecPath.Child("restartPolicy"), at.Child("restartPolicy"))
		w.Sets = append(w.Sets, set)
	}
	suspendIf(w, common.RunPolicy.Suspend, workload.SpecPath.Child("runPolicy", "suspend"))

	switch job := job.(type) {
	case *kubeflow.PyTorchJob:
		addPyTorch(w, &job.Spec)
	case *kubeflow.PaddleJob:
		if job.Spec.ElasticPolicy != nil {
			makeElastic(w, job.Spec.ElasticPolicy)
		}
	case *kubeflow.MPIJob:
		addMPI(w, &job.Spec)
	case *kubeflow.MPIJobV1:
		addMPIV1(w, &job.Spec)
	}
	setManagedBy(w, common.RunPolicy.ManagedBy, kubeflow.OperatorOf(job))
	return w
}

func addPyTorch(w *workload.Workload, spec *kubeflow.PyTorchJobSpec) {
	if workers := w.Set("worker"); workers != nil && w.Set("master") != nil {
		addInitContainer(workers, operatorContainer("init-pytorch", "", cpuAndMemory(50, 10), cpuAndMemory(100, 20)))
	}
	w.Env = map[string]string{"PET_NPROC_PER_NODE": ptr.Deref(spec.NprocPerNode, "auto")}
	if spec.ElasticPolicy == nil {
		w.Env["PET_NNODES"] = strconv.FormatInt(w.Pods(), 10)
		return
	}
	makeElastic(w, &spec.ElasticPolicy.ElasticPolicy)
	if ranks := spec.ElasticPolicy.NProcPerNode; ranks != nil {
		w.Env["PET_NPROC_PER_NODE"] = strconv.Itoa(int(*ranks))
	}
}

// makeElastic lets the work begin with the policy's least number of pods, of which a master is one.
func makeElastic(w *workload.Workload, policy *kubeflow.ElasticPolicy) {
	workers, least := w.Set("worker"), cmp.Or(policy.MinReplicas, policy.MaxReplicas)
	if workers != nil && least != nil {
		others := w.Pods() - int64(workers.Count)
		workers.Needed = int32(min(int64(workers.Count), max(int64(*least)-others, 1-others, 0)))
	}
}

func addMPI(w *workload.Workload, spec *kubeflow.MPIJobSpec) {
	withoutUncountedWorkers(w, spec.MPIReplicaSpecs)
	for _, set := range w.Sets {
		addMPIVolume(set, "ssh-auth")
		if set.Name == "launcher" || spec.RunLauncherAsWorker {
			addMPIVolume(set, "mpi-job-config")
		}
		if set.Template.Spec.HostNetwork {
			set.Template.Spec.DNSPolicy = corev1.DNSClusterFirstWithHostNet
		}
	}
	if launcher := spec.MPIReplicaSpecs[kubeflow.Launcher]; launcher != nil && launcher.RestartPolicy == "" {
		w.Set("launcher").Template.Spec.RestartPolicy = corev1.RestartPolicyOnFailure
	}
}

func addMPIV1(w *workload.Workload, spec *kubeflow.MPIJobV1Spec) {
	withoutUncountedWorkers(w, spec.MPIReplicaSpecs)
	if workers := w.Set("worker"); workers != nil {
		addMPIVolume(workers, "mpi-job-config")
	}
	if launcher := w.Set("launcher"); launcher != nil {
		addMPIVolume(launcher, "mpi-job-config")
		addMPIVolume(launcher, "mpi-job-kubectl")
		size := cpuAndMemory(100, 512)
		size[corev1.ResourceEphemeralStorage] = *resource.NewQuantity(5<<30, resource.BinarySI)
		addInitContainer(launcher, operatorContainer("kubectl-delivery", "", size, size))
		// The operator makes the launcher's ServiceAccount, whatever it is called.
		launcher.AddedFor(workload.SpecPath.Child("serviceAccountName"), launcher.Path)
	}
}

// addMPIVolume adds a volume that the operator supplies, and that any container may mount. Only its name matters.
func addMPIVolume(set *workload.PodSet, name string) {
	addVolume(set, emptyDir(name, corev1.StorageMediumDefault), set.Path)
}

// withoutUncountedWorkers applies the MPI operators' default, which is no workers where every other kind's is one.
func withoutUncountedWorkers(w *workload.Workload, roles kubeflow.Roles) {
	if role := roles[kubeflow.Worker]; role != nil && role.Replicas == nil {
		workers := w.Set("worker")
		workers.Count, workers.Needed = 0, 0
	}
}
