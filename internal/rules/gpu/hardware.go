package gpu

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/lazyregexp"
	"github.com/willrun/willrun/internal/models"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/commandline"
)

// unfitNodes returns one of the pods' eligible nodes for which unfit holds, and says for how many it does.
// labels are the node labels that unfit reads.
func unfitNodes(
	p *rules.PodPass, unfit func(*cluster.Node) bool, labels ...string,
) (sample *cluster.Node, howMany string) {
	if len(p.Cluster.Nodes) == 0 {
		return nil, ""
	}
	var bad, all int
	for _, class := range p.EligibleNodes(labels...) {
		all += len(class.Members)
		if unfit(class.Sample) {
			sample = cmp.Or(sample, class.Sample)
			bad += len(class.Members)
		}
	}
	switch {
	case sample == nil || bad < all && p.Workload.Queue != "":
		// The ResourceFlavor that Kueue assigns may keep the pods off those nodes.
		return nil, ""
	case bad == all:
		return sample, "every node that it can use"
	}
	return sample, strconv.Itoa(bad) + " of the " + strconv.Itoa(all) + " nodes that it can use"
}

// below reports whether a label is a number under the bound.
func below(label string, bound int) bool {
	number, err := strconv.Atoi(label)
	return err == nil && number < bound
}

var cudaInTag = lazyregexp.New(`(?:^|[^a-z])(?:cuda[-_]?(1\d)(?:\d|\b|_)|cu(1\d)\d?(?:\b|_))`)

// cudaOf returns the major version of CUDA that an image's tag names, or 0.
func cudaOf(image string) int {
	repository, tag := imageParts(image)
	if path.Base(repository) == "cuda" {
		tag = "cuda" + tag
	}
	if !strings.Contains(tag, "cu") {
		return 0
	}
	match := cudaInTag().FindStringSubmatch(tag)
	if match == nil {
		return 0
	}
	major, _ := strconv.Atoi(match[1] + match[2])
	return major
}

var cudaNewerThanDriver = &rules.Rule{
	Name: "cuda-newer-than-driver", Severity: diag.Warning,
	Doc: "The image's tag names a newer major version of CUDA than the nodes' driver supports. " +
		"The container fails to start, " +
		"or finds no device, unless the image brings forward-compatibility libraries.",
	Example: "image: nvcr.io/nvidia/cuda:13.0.1-runtime-ubuntu24.04  # on a 550 driver",
	CheckPods: onContainers(func(p *rules.PodPass, container workload.Container) {
		if len(p.Cluster.Nodes) == 0 || gpusOf(container.Container) == 0 {
			return
		}
		needed := cudaOf(container.Image)
		if needed == 0 {
			return
		}
		offered := func(node *cluster.Node) string {
			return cmp.Or(node.Label(nvidia.CUDALabel), node.Label(nvidia.OlderCUDALabel))
		}
		tooOld := func(node *cluster.Node) bool { return below(offered(node), needed) }
		if node, where := unfitNodes(p, tooOld, nvidia.CUDALabel, nvidia.OlderCUDALabel); node != nil {
			p.Report(container.Path().Child("image"),
				"the image is built for CUDA %d, and the driver is too old for that on %s", needed, where).
				Notef("%s supports up to CUDA %s", node.Name(), offered(node)).
				Helpf("use an image for CUDA %s, or select nodes with %s=%d", offered(node), nvidia.CUDALabel, needed)
		}
	}),
}

var unsupportedNumberType = &rules.Rule{
	Name: "gpu-lacks-bfloat16", Severity: diag.Warning,
	Doc: "The command asks for bfloat16, which needs compute capability 8.0. " +
		"On an older GPU, such as a T4 or a V100, the server exits.",
	Example: "args: [--dtype, bfloat16]\n...\nnodeSelector: {nvidia.com/gpu.product: Tesla-T4}",
	CheckPods: onContainers(func(p *rules.PodPass, container workload.Container) {
		if len(p.Cluster.Nodes) == 0 || gpusOf(container.Container) == 0 ||
			!commandline.Mentions(container.Container, "dtype") {
			return
		}
		dtype, _ := slices.Concat(p.Workload.Commands(p.Set, container)...).Flag("dtype")
		if !dtype.Known || dtype.Text != "bfloat16" && dtype.Text != "bf16" {
			return
		}
		capability := func(node *cluster.Node) int { return models.OfLabels(node.Object.Labels, nvidia.GPU).Capability }
		beforeAmpere := func(node *cluster.Node) bool { return capability(node) > 0 && capability(node) < 80 }
		if node, where := unfitNodes(p, beforeAmpere, models.Labels()...); node != nil {
			p.Report(dtype.Item.Path(container.Path()),
				"bfloat16 needs compute capability 8.0, and the GPUs are older on %s", where).
				Notef("%s has compute capability %d.x", node.Name(), capability(node)/10).
				Helpf("use --dtype float16, or select newer GPUs")
		}
	}),
}

var sharesAreNotGPUs = &rules.Rule{
	Name: "shares-are-not-gpus", Severity: diag.Warning,
	Doc: "A container asks for several shares or MIG slices as if they were GPUs. " +
		"Under MPS the device plugin refuses the pod once it is placed, " +
		"time slices may all be the same GPU, and a CUDA process uses only one slice.",
	Example: "limits: {nvidia.com/gpu: 2}  # on nodes with nvidia.com/gpu.sharing-strategy: mps",
	CheckPods: onContainers(func(p *rules.PodPass, container workload.Container) {
		name, count := sumRequests(container.Container, cluster.IsNVIDIAGPU)
		if count < 2 {
			return
		}
		report := func(format string, args ...any) {
			p.Report(requestPath(p.Set, container, name), format, args...).
				Helpf("ask for 1, or for whole GPUs on nodes that do not share them")
		}
		isSlice := func(name corev1.ResourceName) bool { return strings.HasPrefix(string(name), nvidia.MIGPrefix) }
		if _, slices := sumRequests(container.Container, isSlice); slices > 1 {
			report("the container asks for %d MIG slices, and a CUDA process can use only one", slices)
			return
		}
		isShared := func(node *cluster.Node) bool { return sharing(node) != "" }
		node, where := unfitNodes(p, isShared, nvidia.SharingLabel, models.GKESharingLabel, nvidia.ProductLabel)
		switch {
		case node != nil && sharing(node) == "mps":
			report("the container asks for %d %s, which are MPS shares on %s: "+
				"the device plugin refuses more than 1 after the pod is placed",
				count, name, where)
		case node != nil && sharing(node) == "mig":
			report("the container asks for %d %s, which are MIG slices on %s: a CUDA process can use only one",
				count, name, where)
		case node != nil:
			report("the container asks for %d %s, which are time-sliced shares on %s: they may all be the same GPU",
				count, name, where)
		case strings.HasSuffix(string(name), nvidia.SharedSuffix):
			report("the container asks for %d %s, which are shares: they may all be the same GPU", count, name)
		}
	}),
}

// sharing returns how a node divides its GPUs, or "".
func sharing(node *cluster.Node) string {
	strategy := cmp.Or(node.Label(nvidia.SharingLabel), node.Label(models.GKESharingLabel), "none")
	if strategy != "none" {
		return strategy
	}
	if strings.Contains(node.Label(nvidia.ProductLabel), "-MIG-") {
		return "mig"
	}
	return ""
}

const visibleDevices = "NVIDIA_VISIBLE_DEVICES"

var visibleDevicesByHand = &rules.Rule{
	Name: "visible-devices-set-by-hand", Severity: diag.Warning,
	Doc: "NVIDIA_VISIBLE_DEVICES is how the device plugin hands out GPUs. " +
		"Set by hand, it takes GPUs that the scheduler has given to other pods.",
	Example: "env:\n  - {name: NVIDIA_VISIBLE_DEVICES, value: all}",
	CheckPods: onContainers(func(p *rules.PodPass, container workload.Container) {
		i := envIndex(container.Container, visibleDevices)
		if i < 0 || slices.Contains([]string{"", "none", "void"}, container.Env[i].Value) ||
			mayGoWithoutRequest(p, container) {
			return
		}
		finding := p.Report(envPath(container, i),
			"%s is set by hand, so the container takes GPUs that the scheduler has not given it",
			visibleDevices).
			Helpf("remove it, and ask for nvidia.com/gpu in the limits")
		if gpusOf(container.Container) > 0 {
			finding.Helpf("remove it: the device plugin sets it to the GPUs that the container asks for")
		}
	}),
}

// mayGoWithoutRequest reports whether a container has a good reason to ask for no GPU in its resources.
func mayGoWithoutRequest(p *rules.PodPass, container workload.Container) bool {
	return p.Workload.EveryNode || len(p.Set.Pod.Spec.ResourceClaims) > 0 || len(container.Resources.Claims) > 0 ||
		isLauncher(p.Pass, p.Set)
}
