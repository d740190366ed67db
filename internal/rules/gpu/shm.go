package gpu

import (
	"path"
	"slices"
	"strconv"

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
	CheckPods: onContainers(func(p *rules.PodPass, container workload.Container) {
		pod := &p.Set.Pod.Spec
		if pod.HostIPC || p.Set.Partial || isLauncher(p.Pass, p.Set) {
			return
		}
		mount := slices.IndexFunc(container.VolumeMounts, func(m corev1.VolumeMount) bool {
			return path.Clean(m.MountPath) == workload.SharedMemoryPath || path.Clean(m.MountPath) == "/dev"
		})
		if mount < 0 {
			if has, at := sharesMemory(p, container); at != "" {
				finding := p.ReportAt(at, "the container has %s and only the default 64Mi of shared memory at /dev/shm", has)
				mountSharedMemory(p.Set, container, finding)
			}
			return
		}
		for i := range pod.Volumes {
			dir := pod.Volumes[i].EmptyDir
			if pod.Volumes[i].Name != container.VolumeMounts[mount].Name || dir == nil || dir.SizeLimit == nil ||
				dir.SizeLimit.Sign() <= 0 || dir.SizeLimit.CmpInt64(defaultSharedMemory) > 0 {
				continue
			}
			if has, at := sharesMemory(p, container); at != "" {
				p.Report(sizeLimitPath(i), "the container has %s and only %s of shared memory at /dev/shm", has, dir.SizeLimit).
					Helpf("raise sizeLimit to some Gi, or leave it out")
			}
		}
	}),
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

// mountSharedMemory gives the finding its help and its repair.
func mountSharedMemory(set *workload.PodSet, container workload.Container, finding *diag.Finding) {
	finding.Helpf("mount an emptyDir with medium: Memory at /dev/shm")
	if set.Added("spec.volumes") {
		finding.Notef("the pod's volumes come from its runtime")
		return
	}
	pod := &set.Template.Spec
	mounted := map[string]bool{}
	for container := range workload.Containers(pod) {
		for _, mount := range container.VolumeMounts {
			mounted[mount.Name] = true
		}
	}
	edit := func(inPod *field.Path, json string) diag.Edit {
		return diag.Edit{Path: set.Locate(inPod.String()), JSON: json}
	}
	mount := func(name string) diag.Edit {
		return edit(container.Path().Child("volumeMounts").Index(len(container.VolumeMounts)),
			`{"name":`+strconv.Quote(name)+`,"mountPath":"/dev/shm"}`)
	}

	const name = "dshm"
	written, taken := 0, mounted[name]
	for i, volume := range pod.Volumes {
		if volume.EmptyDir != nil && volume.EmptyDir.Medium == corev1.StorageMediumMemory && !mounted[volume.Name] {
			finding.Notef("the volume %q is declared, and mounted nowhere", volume.Name).
				Helpf("mount %q at /dev/shm", volume.Name).Repair(mount(volume.Name))
			return
		}
		taken = taken || volume.Name == name
		if !set.Added(specPath.Child("volumes").Index(i).String()) {
			written++
		}
	}
	if !taken {
		finding.Repair(edit(specPath.Child("volumes").Index(written), `{"name":"`+name+`","emptyDir":{"medium":"Memory"}}`),
			mount(name))
	}
}
