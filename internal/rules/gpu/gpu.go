// Package gpu finds the mistakes of GPU and distributed workloads that Kubernetes accepts,
// and that show only once the pods run.
// Images and command lines are read as text, so nearly all findings are warnings,
// and a value that cannot be resolved gives none.
package gpu

import (
	"bytes"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/kubeflow"
	"github.com/willrun/willrun/internal/apis/lws"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/commandline"
)

// Rules lists the rules of this package.
var Rules = []*rules.Rule{
	smallSharedMemory, tinyMemory, volumeAboveLimit, smallRayHead,
	modelSplitAboveGPUs, probeKillsModelLoad, serverWithoutGPU, serviceNamedVLLM, probeOnClosedPort,
	modelTooLarge, modelMayNotFit, modelDoesNotDivide, contextAboveModel, unsupportedWeights, serverOnSharedGPU,
	ranksAboveGPUs, processesPerMachine, nodesAbovePods, podsAboveNodes, wrongMasterAddress, ranksAboveSlots,
	trainJobWithoutTrainer, rayGPUsAboveLimit, rayTaskAboveEveryPod, rayVersionsDiffer,
	invalidImage, imageForOtherGPU, missingPullSecret, bucketWithoutSidecar, wrongRuntimeClass,
	cudaNewerThanDriver, unsupportedNumberType, sharesAreNotGPUs, visibleDevicesByHand,
	invalidDeviceClaim, missingDeviceClaim, claimWithoutScheduler, deviceClaimNotEvaluated, missingConfig,
	packedCommand, hostNetworkDNS, fabricNotRequested, sidecarOutlivesJob, consolidationEvictsJob,
}

var specPath = workload.SpecPath

// onContainers adapts a check of each main container of the pods that would be made.
func onContainers(check func(*rules.PodPass, workload.Container)) func(*rules.PodPass) {
	return func(p *rules.PodPass) {
		for i := range p.Set.Pod.Spec.Containers {
			check(p, workload.Container{Container: &p.Set.Pod.Spec.Containers[i], Index: i})
		}
	}
}

// sumRequests adds up a container's requests for the resources that match, and returns the first of their names.
func sumRequests(
	container *corev1.Container, matches func(corev1.ResourceName) bool,
) (first corev1.ResourceName, sum int64) {
	for name, quantity := range container.Resources.Requests {
		if quantity.Sign() > 0 && matches(name) {
			sum += cluster.AmountOf(name, quantity).Value
			if first == "" || name < first {
				first = name
			}
		}
	}
	return first, sum
}

// gpusOf counts the devices that a container sees, be they whole GPUs, shares or slices.
func gpusOf(container *corev1.Container) int64 {
	_, gpus := sumRequests(container, cluster.IsGPU)
	return gpus
}

// countedGPUs is gpusOf, or 0 where the container may see more than it asks for.
func countedGPUs(container *corev1.Container) int64 {
	gpus := gpusOf(container)
	if gpus == 0 || getsDevicesOtherwise(container) || envIndex(container, visibleDevices) >= 0 {
		return 0
	}
	return gpus
}

// getsDevicesOtherwise reports whether a container has a DRA claim, or all devices of its node.
func getsDevicesOtherwise(container *corev1.Container) bool {
	return len(container.Resources.Claims) > 0 || workload.IsPrivileged(*container)
}

// envIndex returns the index of the last env entry with a name, which is the one that counts, or -1.
func envIndex(container *corev1.Container, name string) int {
	for i := len(container.Env) - 1; i >= 0; i-- {
		if container.Env[i].Name == name {
			return i
		}
	}
	return -1
}

// envPath returns the path of a container's env entry.
func envPath(container workload.Container, index int) *field.Path {
	return container.Path().Child("env").Index(index)
}

// maySet reports whether a container may get a variable, or any whose name starts so, in a way that can be seen or not.
func maySet(p *rules.Pass, container *corev1.Container, name string) bool {
	return len(container.EnvFrom) > 0 || commandline.Mentions(container, name) || bytes.Contains(p.JSON, []byte(name)) ||
		slices.ContainsFunc(container.Env, func(v corev1.EnvVar) bool { return strings.HasPrefix(v.Name, name) })
}

// imageParts splits "host:5000/team/name:tag@digest" into "host:5000/team/name" and "tag".
func imageParts(image string) (repository, tag string) {
	repository, _, _ = strings.Cut(image, "@")
	if colon := strings.LastIndexByte(repository, ':'); colon > strings.LastIndexByte(repository, '/') {
		return repository[:colon], repository[colon+1:]
	}
	return repository, ""
}

func isRay(p *rules.Pass) bool { return p.Kind.Group == "ray.io" }

// isLauncher reports whether a set's pods only start the work of other pods:
// an MPI launcher, or Ray's head or submitter.
func isLauncher(p *rules.Pass, set *workload.PodSet) bool {
	if job, ok := p.Object.(*kubeflow.MPIJob); ok && job.Spec.RunLauncherAsWorker {
		return false
	}
	if isRay(p) {
		return set.Name == "head" || set.Name == "submitter"
	}
	return set.Name == "launcher" && (p.Kind.Kind == "MPIJob" || set.Requests.Of(nvidia.GPU) == 0)
}

// peers counts the pods that work on one task: a LeaderWorkerSet's group, or all pods of a job.
// A replica of a Deployment counts as 1.
func peers(p *rules.Pass) (pods int64) {
	_, inGroups := p.Object.(*lws.LeaderWorkerSet)
	if !inGroups && !isRay(p) && !p.Workload.Finishes && !p.Workload.Gang && p.Kind.Kind != "StatefulSet" {
		return 1
	}
	for _, set := range p.Workload.Sets {
		if inGroups {
			pods += int64(set.Needed)
		} else {
			pods += int64(set.Count)
		}
	}
	return pods
}
