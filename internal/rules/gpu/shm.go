package gpu

import (
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/commandline"
)

// defaultSharedMemory is what container runtimes give /dev/shm.
const defaultSharedMemory = 64 << 20

var smallSharedMemory = &rules.Rule{
	Name: "small-shared-memory", Severity: diag.Warning,
	Doc: "A container with several GPUs or ranks has the default 64Mi at /dev/shm. NCCL and data loaders need more, " +
		"and fail with system errors or bus errors.",
	Example: "resources:\n  limits: {nvidia.com/gpu: 4}\n# and no volume at /dev/shm",
	CheckPods: func(p *rules.PodPass) {
		if p.Set.Pod.Spec.HostIPC || p.Set.Partial || isLauncher(p.Pass, p.Set) {
			return
		}
		pod := sharedMemoryPod{PodPass: p}
		for i := range p.Set.Pod.Spec.Containers {
			pod.check(workload.Container{Container: &p.Set.Pod.Spec.Containers[i], Index: i})
		}
	},
}

// sharedMemoryPod keeps what is known of a pod's volumes, so that they are walked once and not for each container.
type sharedMemoryPod struct {
	*rules.PodPass
	// volumeIndex and mounted are nil until they are needed.
	volumeIndex map[string]int
	mounted     map[string]bool
	// unmounted is an emptyDir in memory that no container mounts, or "".
	unmounted string
}

func (p *sharedMemoryPod) check(container workload.Container) {
	mount := slices.IndexFunc(container.VolumeMounts, func(m corev1.VolumeMount) bool {
		return path.Clean(m.MountPath) == workload.SharedMemoryPath || path.Clean(m.MountPath) == "/dev"
	})
	if mount < 0 {
		if has, at := sharesMemory(p.PodPass, container); at != "" {
			finding := p.ReportAt(at, "the container has %s and only the default 64Mi of shared memory at /dev/shm", has)
			p.adviseMount(container, finding)
		}
		return
	}
	i := p.volume(container.VolumeMounts[mount].Name)
	if i < 0 {
		return
	}
	dir := p.Set.Pod.Spec.Volumes[i].EmptyDir
	if dir == nil || dir.SizeLimit == nil || dir.SizeLimit.Sign() <= 0 || dir.SizeLimit.CmpInt64(defaultSharedMemory) > 0 {
		return
	}
	if has, at := sharesMemory(p.PodPass, container); at != "" {
		p.Report(sizeLimitPath(i), "the container has %s and only %s of shared memory at /dev/shm", has, new(*dir.SizeLimit)).
			Helpf("raise sizeLimit to several Gi, or remove it")
	}
}

// volume returns the index of the volume with a name, or -1.
func (p *sharedMemoryPod) volume(name string) int {
	volumes := p.Set.Pod.Spec.Volumes
	if len(p.Set.Pod.Spec.Containers) == 1 {
		return slices.IndexFunc(volumes, func(volume corev1.Volume) bool { return volume.Name == name })
	}
	if p.volumeIndex == nil {
		p.volumeIndex = map[string]int{}
		for i := range volumes {
			p.volumeIndex[volumes[i].Name] = i
		}
	}
	if i, ok := p.volumeIndex[name]; ok {
		return i
	}
	return -1
}

func (p *sharedMemoryPod) findMounts() {
	if p.mounted != nil {
		return
	}
	p.mounted = map[string]bool{}
	for container := range workload.Containers(&p.Set.Template.Spec) {
		for _, mount := range container.VolumeMounts {
			p.mounted[mount.Name] = true
		}
	}
	for _, volume := range slices.Backward(p.Set.Template.Spec.Volumes) {
		if volume.EmptyDir != nil && volume.EmptyDir.Medium == corev1.StorageMediumMemory && !p.mounted[volume.Name] {
			p.unmounted = volume.Name
		}
	}
}

func sizeLimitPath(volume int) *field.Path {
	return specPath.Child("volumes").Index(volume).Child("emptyDir", "sizeLimit")
}

// sharesMemory says what makes a container's processes share memory, and where that is written.
// Both are empty if nothing does.
func sharesMemory(p *rules.PodPass, container workload.Container) (has, at string) {
	isWhole := func(name corev1.ResourceName) bool { return name == nvidia.GPU || name == cluster.AMDGPU }
	// With a limit on GPU memory, as HAMi has it, they are shares.
	_, areShares := container.Resources.Requests["nvidia.com/gpumem"]
	if name, gpus := sumRequests(container.Container, isWhole); gpus > 1 && !areShares && !onlyIdles(p, container) {
		return diag.Count(gpus, "GPU"), p.Set.Locate(requestPath(p.Set, container, name).String())
	}
	// Under MPI or Flux, a TrainJob's ranks on CPUs do well with little.
	if p.Kind.Kind == "TrainJob" && p.Workload.Env["PET_NNODES"] == "" {
		return "", ""
	}
	if ranks, at := ranksPerPod(p, container); ranks > 1 {
		return diag.Count(ranks, "rank"), at
	}
	return "", ""
}

// idlePrograms start no process that would use shared memory.
var idlePrograms = []string{
	"sleep", "tail", "wait", "true", ":", "exit", "trap", "set",
	"echo", "printf", "cat", "ls", "date", "hostname", "printenv", "nvidia-smi", "rocm-smi",
}

// onlyIdles reports whether a container is a placeholder or a probe: all that it runs is known, and does no work.
func onlyIdles(p *rules.PodPass, container workload.Container) bool {
	// Without a command the image's entrypoint runs. KubeRay and an MPI launcher start work in the container themselves.
	if len(container.Command) == 0 || isRay(p.Pass) || p.Kind.Kind == "MPIJob" ||
		!commandline.Mentions(container.Container, "sleep", "tail", "-smi", "echo") {
		return false
	}
	commands := p.Workload.Commands(p.Set, container)
	works := func(command commandline.Command) bool {
		if len(command) > 0 && command[0].Text == "exec" {
			command = command[1:]
		}
		return len(command) > 0 && (!command[0].Known || !slices.Contains(idlePrograms, path.Base(command[0].Text)))
	}
	return len(commands) > 0 && !slices.ContainsFunc(commands, works)
}

// requestPath returns where a container's author asks for a resource, which is often among the limits alone.
func requestPath(set *workload.PodSet, container workload.Container, name corev1.ResourceName) *field.Path {
	list := "requests"
	if _, ok := container.In(&set.Template.Spec).Resources.Limits[name]; ok {
		list = "limits"
	}
	return container.ResourcePath(list, name)
}

// adviseMount gives the finding its help, and its repair where a new volume is all there is to do.
func (p *sharedMemoryPod) adviseMount(container workload.Container, finding *diag.Finding) {
	finding.Helpf("mount an emptyDir with medium: Memory at /dev/shm")
	if p.Set.Added("spec.volumes") {
		finding.Notef("the pod's volumes come from its runtime or its operator")
		if p.Kind.Kind == "TrainJob" {
			finding.Help += ", in the runtime or through spec.runtimePatches"
		}
		return
	}
	p.findMounts()
	if p.unmounted != "" {
		// It may as well be for a sidecar that a webhook injects.
		finding.Notef("the volume %q is declared, and mounted nowhere", p.unmounted).
			Helpf("mount %q at /dev/shm if it is meant for that, or else a new emptyDir with medium: Memory", p.unmounted)
		return
	}
	// A pod's containers share the default /dev/shm, and a mount in one of them would cut it off from the others.
	const name = "dshm"
	pod := &p.Set.Template.Spec
	isSidecar := func(init corev1.Container) bool { return cluster.IsSidecar(&init) }
	if len(pod.Containers) > 1 || slices.ContainsFunc(pod.InitContainers, isSidecar) ||
		p.mounted[name] || p.volume(name) >= 0 {
		return
	}
	written := 0
	for i := range pod.Volumes {
		if !p.Set.Added(specPath.Child("volumes").Index(i).String()) {
			written++
		}
	}
	volume := specPath.Child("volumes").Index(written)
	mount := container.Path().Child("volumeMounts").Index(len(container.VolumeMounts))
	finding.Repair(
		diag.Edit{Path: p.Set.Locate(volume.String()), JSON: `{"name":"` + name + `","emptyDir":{"medium":"Memory"}}`},
		diag.Edit{Path: p.Set.Locate(mount.String()), JSON: `{"name":"` + name + `","mountPath":"/dev/shm"}`})
}
