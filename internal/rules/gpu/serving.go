package gpu

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/lws"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/commandline"
)

var modelSplitAboveGPUs = &rules.Rule{
	Name: "model-split-above-gpus", Severity: diag.Warning,
	Doc: "A model server is told to split a model over more GPUs than its container, or its group of pods, has. " +
		"It exits, or waits for them for ever.",
	Example: "args: [--tensor-parallel-size, \"4\"]\nresources:\n  limits: {nvidia.com/gpu: 2}",
	CheckPods: onContainers(func(p *rules.PodPass, container workload.Container) {
		server, command := serverOf(p, container)
		// Dynamo's operator spreads a server over the pods of a replica, whose sets are "NAME leader" and "NAME worker".
		if server == nil && p.Set.Needed == 1 && !strings.Contains(p.Set.Name, " ") {
			server, command = serverInDynamo(p, container)
		}
		// TensorRT-LLM reaches other nodes through MPI, which its own command does not show.
		if server == nil || server.flags() == nil || server == tensorRT && peers(p.Pass) > 1 && !isDynamo(p.Pass) {
			return
		}
		tensor, _ := command.Flag(server.flags().tensor...)
		pipeline, _ := command.Flag(server.flags().pipeline...)
		// A size that is not known is at least 1.
		tensorSize, pipelineSize := max(tensor.Count(), 1), max(pipeline.Count(), 1)
		gpus, holder := gpusInReach(p, container, command)
		if gpus == 0 || tensorSize*pipelineSize <= gpus {
			return
		}
		if tensorSize == 1 {
			tensor = pipeline
		}
		split := "a tensor parallel size of " + strconv.FormatInt(tensorSize, 10)
		if pipelineSize > 1 {
			split += " times a pipeline size of " + strconv.FormatInt(pipelineSize, 10)
		}
		finding := p.Report(tensor.Item.Path(container.Path()), "%s needs %d GPUs for %s, and %s has %d",
			server.name, tensorSize*pipelineSize, split, holder, gpus)
		finding.Helpf("ask for %d GPUs", tensorSize*pipelineSize)
		if gpus >= pipelineSize {
			// The size must divide the model's attention heads. If this one does, so do its divisors.
			finding.Helpf("ask for %d GPUs, or lower the tensor parallel size to %d",
				tensorSize*pipelineSize, largestDivisor(tensorSize, gpus/pipelineSize))
		}
	}),
}

// largestDivisor returns the largest divisor of a parallel size that is within a positive limit.
func largestDivisor(size, limit int64) int64 {
	// No model has as many attention heads.
	divisor := min(limit, 1024)
	for size%divisor != 0 {
		divisor--
	}
	return divisor
}

// gpusInReach returns how many GPUs a server can use and what has them. It returns 0 when that is not known.
func gpusInReach(
	p *rules.PodPass, container workload.Container, command commandline.Command,
) (gpus int64, holder string) {
	backend, _ := command.Flag("distributed-executor-backend")
	if envIndex(container.Container, "RAY_ADDRESS") >= 0 || isRay(p.Pass) {
		return 0, ""
	}
	if _, inGroup := p.Object.(*lws.LeaderWorkerSet); inGroup && peers(p.Pass) > 1 {
		for _, set := range p.Workload.Sets {
			for i := range set.Pod.Spec.Containers {
				member := &set.Pod.Spec.Containers[i]
				if len(member.Resources.Claims) > 0 {
					return 0, ""
				}
				gpus += int64(set.Needed) * min(gpusOf(member), 1<<16)
			}
		}
		return gpus, "its group of " + diag.Count(peers(p.Pass), "pod")
	}
	gpus = countedGPUs(container.Container)
	if nodes, given := command.Flag("nnodes"); given && nodes.Count() != 1 {
		return nodes.Count() * min(gpus, 1<<16), "its group of " + diag.Count(nodes.Count(), "node")
	}
	if backend.Text == "ray" || commandline.Mentions(container.Container, "ray start", "multi-node-serving", "ray_init") {
		return 0, ""
	}
	return gpus, "its container"
}

var probeKillsModelLoad = &rules.Rule{
	Name: "probe-kills-model-load", Severity: diag.Warning,
	Doc: "A model server answers only once its model is loaded, which takes minutes. " +
		"A startup or liveness probe that gives up " +
		"within two restarts it before that, over and over.",
	Example: "image: vllm/vllm-openai\nlivenessProbe:\n  httpGet: {path: /health, port: 8000}\n  initialDelaySeconds: 15",
	CheckPods: onContainers(func(p *rules.PodPass, container workload.Container) {
		const enough = 120
		probe, name := container.StartupProbe, "startupProbe"
		help := "raise its failureThreshold to %d, which allows 10 minutes"
		if probe == nil {
			probe, name = container.LivenessProbe, "livenessProbe"
			help = "add a startupProbe like it with failureThreshold: %d, which allows 10 minutes"
		}
		// A command may well test only that the process is there.
		if probe == nil || probe.Exec != nil && !slices.ContainsFunc(probe.Exec.Command, asksServer) {
			return
		}
		period := int64(cmp.Or(max(probe.PeriodSeconds, 0), 10))
		allowed := int64(probe.InitialDelaySeconds) + period*int64(cmp.Or(probe.FailureThreshold, 3))
		if allowed >= enough {
			return
		}
		if server, _ := serverOf(p, container); server != nil {
			p.Report(container.Path().Child(name),
				"the %s restarts %s after about %d seconds, and loading a model often takes minutes",
				name, server.name, allowed).
				Helpf(help, (600+period-1)/period)
		}
	}),
}

func asksServer(word string) bool {
	return strings.Contains(word, "http") || strings.Contains(word, "localhost") || strings.Contains(word, "127.0.0.1")
}

var serverWithoutGPU = &rules.Rule{
	Name: "server-without-gpu", Severity: diag.Warning,
	Doc: "The image is a model server's GPU build, and its container asks for no accelerator. " +
		"It lands on any node and exits, or takes a GPU that is another pod's.",
	Example: "image: vllm/vllm-openai:v0.10.1\nresources:\n  limits: {memory: 32Gi}",
	CheckPods: onContainers(func(p *rules.PodPass, container workload.Container) {
		if !needsGPU(container.Container) || mayGoWithoutRequest(p, container) ||
			envIndex(container.Container, visibleDevices) >= 0 {
			return
		}
		// Other schedulers hand out shares by annotation, and a leader may leave the work to its group.
		hasDevices := func(set *workload.PodSet) bool {
			return set.Requests.Any(cluster.IsExtended)
		}
		if p.Workload.Scheduler != "" || p.Set.Partial || hasDevices(p.Set) ||
			p.Set.Name == "leader" && slices.ContainsFunc(p.Workload.Sets, hasDevices) {
			return
		}
		server, command := serverOf(p, container)
		if device, _ := command.Flag("device"); server != nil && device.Text != "cpu" {
			p.Report(container.Path().Child("resources"),
				"this image of %s needs a GPU, and the container asks for none", server.name).
				Helpf("add nvidia.com/gpu: 1 to its limits")
		}
	}),
}

var serviceNamedVLLM = &rules.Rule{
	Name: "service-named-vllm", Severity: diag.Warning,
	Doc: "Kubernetes tells pods of each Service through variables. " +
		"One named vllm sets VLLM_PORT to a tcp:// address, which vLLM reads as its own setting, and exits.",
	Example: "kind: Service\nmetadata:\n  name: vllm",
	CheckPods: onContainers(func(p *rules.PodPass, container workload.Container) {
		server, _ := serverOf(p, container)
		if server != vLLM || !ptr.Deref(p.Set.Pod.Spec.EnableServiceLinks, true) ||
			envIndex(container.Container, "VLLM_PORT") >= 0 {
			return
		}
		service, _ := cluster.Get[corev1.Service](p.Cluster, p.Namespace, "vllm")
		if service != nil && service.Spec.ClusterIP != corev1.ClusterIPNone &&
			service.Spec.Type != corev1.ServiceTypeExternalName {
			p.Report(specPath.Child("enableServiceLinks"),
				"the Service named vllm sets VLLM_PORT to a tcp:// address in this container, on which vLLM exits").
				Helpf("set enableServiceLinks: false, or rename the Service")
		}
	}),
}
