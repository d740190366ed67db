package why

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/lazyregexp"
	"github.com/willrun/willrun/internal/manifest/redact"
)

// failedPod is a pod with all that tells of its failure.
type failedPod struct {
	*cluster.Failure
	pod    *cluster.Pod
	events []*corev1.Event
	template
}

// podFailures returns what has gone wrong with a pod, and the fault of its node that may be behind it.
func (e *examiner) podFailures(n *node, templates func(*cluster.Pod) template) []Failure {
	pod := n.anyPod()
	if pod == nil || pod.Failure == nil {
		return nil
	}
	f := failedPod{pod.Failure, pod, n.events, templates(pod)}.explain()
	f.Pods, f.Time = []string{pod.Name}, pod.Failure.Time
	if c := pod.Failure.Container; c != nil && f.Container != "" {
		f.ExitCode, f.Restarts = c.ExitCode, c.Restarts
	}
	if stateOf(pod) == podsStalled {
		f.holds = max(f.holds, diag.Unknown)
	}
	if fault, ok := e.gpuFault(pod); ok && slices.Contains([]Cause{Error, CrashLoop, Rejected, Disrupted}, f.Cause) {
		return []Failure{f, fault}
	}
	return []Failure{f}
}

// gpuFault leaves out a fault that the node agent found long after the pod had failed.
func (e *examiner) gpuFault(pod *cluster.Pod) (Failure, bool) {
	i, ok := e.view.Position(pod.NodeName)
	if !ok || !pod.Failure.UsesGPUs || !e.view.Nodes[i].Unhealthy(e.view.Now()) {
		return Failure{}, false
	}
	health, failed := e.view.Nodes[i].GPUHealth, pod.Failure.Time
	if !failed.IsZero() && health.LastTransitionTime.After(failed.Add(cluster.GPUHealthLifetime)) {
		return Failure{}, false
	}
	return Failure{
		Cause: GPUFault, Node: pod.NodeName, Pods: []string{pod.Name}, Time: health.LastTransitionTime.UTC(),
		Message: fmt.Sprintf("it failed on node %s, which has a GPU fault: %s%s",
			pod.NodeName, health.Reason, optional(": ", health.Message)),
		Help: "the program may not be at fault: run it again on another node, and tell the cluster's administrator",
	}, true
}

// disruptions word the reasons of the DisruptionTarget condition, and the kubelet's own for a node that went away.
var disruptions = map[string]string{
	"EvictionByEvictionAPI":  "it was evicted through the API, as when a node is drained or scaled down",
	"DeletionByTaintManager": "it was evicted by a NoExecute taint, as when a node stops answering",
	"DeletionByPodGC":        "its node has left the cluster",
	"NodeLost":               "its node has left the cluster",
	"Terminated":             "its node was shut down, as when a spot machine is taken back",
	"NodeShutdown":           "its node was shut down, as when a spot machine is taken back",
	"TerminationByKubelet":   "the kubelet has ended it, for a shutdown or to make room for a critical pod",
}

// explain looks at the pod before its containers, which exit with an error whenever the pod is ended.
func (a failedPod) explain() Failure {
	switch disruption := cmp.Or(disruptions[a.Reason], disruptions[a.Disruption]); {
	case a.Reason == "Evicted":
		return a.evicted()
	case a.Reason == "DeadlineExceeded":
		return a.at("spec.activeDeadlineSeconds", pastDeadline("the pod", int64(a.pod.ActiveDeadlineSeconds)))
	case a.Disruption == corev1.PodReasonPreemptionByScheduler:
		return a.at("spec.priorityClassName", preemptedByScheduler())
	case disruption != "":
		return Failure{Cause: Disrupted, Message: disruption,
			Help: "save checkpoints; in a Job, a podFailurePolicy that ignores DisruptionTarget spares its backoffLimit"}
	case a.Reason != "":
		return Failure{Cause: Rejected, Message: "the kubelet has refused or ended the pod, for the reason " + a.Reason,
			Help: "the node did not have what the scheduler had counted on: run it again"}
	case a.Container == nil:
		return Failure{Cause: Error, Message: "the pod has failed, and its status gives no reason"}
	}
	f := a.containerFailure()
	f.Container = a.Container.Name
	return f
}

func preemptedByScheduler() Failure {
	return Failure{Cause: Preempted, Message: "the scheduler has preempted it for a pod of higher priority",
		Help: "save checkpoints, or use a higher PriorityClass"}
}

var evictedPart = lazyregexp.New(`(Container|volume) "?([a-z0-9.-]+)`)

// evicted tells the pod's own limits from its node's pressure, by the kubelet's words.
func (a failedPod) evicted() Failure {
	f := Failure{Cause: Evicted, Message: "the kubelet has evicted it"}
	says := func(words string) bool { return strings.Contains(a.Eviction, words) }
	var part, path string
	if found := evictedPart().FindStringSubmatch(a.Eviction); found != nil {
		part = found[2]
	}
	switch {
	case says("EmptyDir"):
		f.Message += fmt.Sprintf(", since volume %s has outgrown its sizeLimit", part)
		f.Help, path = "raise the sizeLimit, or write less there", a.inVolume(part, "emptyDir.sizeLimit")
	case says("ephemeral storage limit"), says("total limit"):
		f.Message += ", since it has written more than its limit of ephemeral-storage"
		f.Help = "raise the limit, or write caches and checkpoints to a volume"
		path = a.inContainer(part, "resources.limits[ephemeral-storage]")
	case says("resource: memory"):
		f.Message += ", since its node ran short of memory"
		f.Help = "request the memory that it uses: pods above their request are evicted first"
		path = a.inContainer(part, "resources.requests[memory]")
	case says("resource: ephemeral-storage"):
		f.Message += ", since its node ran short of disk"
		f.Help = "request the ephemeral-storage that it uses, or write caches and checkpoints to a volume"
		path = a.inContainer(part, "resources.requests[ephemeral-storage]")
	case a.Eviction != "":
		f.Message += ", since its node was under pressure"
		f.Help = "run it again, and tell the cluster's administrator if this repeats"
	}
	if a.Eviction != "" {
		f.Notes = []string{"the kubelet says: " + a.Eviction}
	}
	return a.at(path, f)
}

func (a failedPod) containerFailure() Failure {
	c := a.Container
	switch c.Waiting {
	case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName":
		return a.imagePull()
	case "", "CrashLoopBackOff":
	default:
		return a.at(a.inContainer(c.Name, ""), Failure{
			Cause: ContainerConfig, Message: fmt.Sprintf("the kubelet cannot start container %s: %s", c.Name, c.Waiting),
			Help: "check the Secrets, ConfigMaps, command and securityContext that it names",
		})
	}
	if c.Reason == cluster.OOMKilled {
		return a.outOfMemory()
	}
	f := Failure{Cause: Error, Message: "container " + c.Name + " has restarted",
		Help: fmt.Sprintf("read its log: kubectl logs -n %s %s -c %s", a.pod.Namespace, a.pod.Name, c.Name)}
	if c.Restarts > 0 {
		f.Help += " --previous"
	}
	if c.Ended {
		f.Message = fmt.Sprintf("container %s has exited with code %d%s", c.Name, c.ExitCode, exitCodes[c.ExitCode])
	}
	if c.Waiting != "" {
		f.Cause, f.Message = CrashLoop, "container "+c.Name+" keeps failing"
		if c.Ended {
			f.Message = fmt.Sprintf("container %s keeps exiting with code %d%s", c.Name, c.ExitCode, exitCodes[c.ExitCode])
		}
	}
	switch probe := a.failedProbe(); {
	case probe != "":
		f.Message = fmt.Sprintf("the kubelet has killed container %s, since it failed its %s probe", c.Name, probe)
		f.Help = "if it is slow to start, give it a startupProbe with a higher failureThreshold"
		return a.at(a.inContainer(c.Name, probe+"Probe"), f)
	case c.Ended && c.ExitCode == 0:
		f.Help = "a server must keep running: use a Job for work that ends"
	case c.Reason == "StartError" || c.ExitCode == 126 || c.ExitCode == 127:
		f.Help = "name a program that the image has, and that may be run"
		return a.at(a.inContainer(c.Name, "command"), f)
	}
	return f
}

// exitCodes are those that shells and runtimes give a meaning.
var exitCodes = map[int32]string{
	126: " (its command cannot be run)", 127: " (its command was not found)", 134: " (SIGABRT)",
	135: " (SIGBUS, as when /dev/shm is full)", 137: " (SIGKILL)", 139: " (SIGSEGV)", 143: " (SIGTERM)",
}

// failedProbe reads the kubelet's event, since a container's status does not say who killed it.
func (a failedPod) failedProbe() string {
	for _, event := range a.events {
		for _, probe := range []string{"liveness", "startup"} {
			if strings.Contains(event.Message, "Container "+a.Container.Name+" failed "+probe+" probe") {
				return probe
			}
		}
	}
	return ""
}

func (a failedPod) outOfMemory() Failure {
	c := a.Container
	f := Failure{Cause: OOMKilled, Notes: []string{"this is main memory, not a GPU's"}}
	if c.MemoryLimit == 0 {
		f.Message = fmt.Sprintf("container %s ran out of memory and was killed; it has no limit of its own", c.Name)
		f.Help = "request the memory that it uses, so that its node keeps that much for it"
		return a.at(a.inContainer(c.Name, "resources.requests[memory]"), f)
	}
	f.Message = fmt.Sprintf("container %s ran out of memory and was killed; its limit is %s",
		c.Name, resource.NewQuantity(c.MemoryLimit, resource.BinarySI))
	f.Help = "raise the limit, or hold less in memory, as with fewer data loader workers"
	if a.set != nil && slices.ContainsFunc(a.set.Template.Spec.Volumes, func(v corev1.Volume) bool {
		return v.EmptyDir != nil && v.EmptyDir.Medium == corev1.StorageMediumMemory
	}) {
		f.Notes = append(f.Notes, "what it writes to an emptyDir in memory, such as /dev/shm, counts against the limit")
	}
	return a.at(a.inContainer(c.Name, "resources.limits[memory]"), f)
}

// pullErrors are found in what registries and runtimes say. A snapshot holds none of those words.
var pullErrors = []struct {
	words      []string
	what, help string
}{
	{[]string{"toomanyrequests", "429 too many"}, "the registry limits the rate of pulls",
		"add imagePullSecrets, or use a mirror"},
	{[]string{"unauthorized", "denied", "forbidden", "no basic auth", "authorization failed"},
		"the registry denies access", "check the name, and add imagePullSecrets that may read it"},
	{[]string{"no match for platform", "no matching manifest"}, "it is not built for the node's platform",
		"build it for that platform, or select other nodes"},
	{[]string{"not found", "manifest unknown"}, "the registry does not have it", "check the name and the tag"},
	{[]string{"no space left"}, "the node's disk is full", "use a smaller image, or nodes with a larger disk"},
	{[]string{"no such host", "i/o timeout", "connection refused", "x509"}, "the node cannot reach the registry",
		"check the registry's name, and that the nodes may reach it"},
}

func (a failedPod) imagePull() Failure {
	c := a.Container
	f := Failure{Cause: ImagePull, Help: "check its name and tag, and the pod's imagePullSecrets",
		Message: fmt.Sprintf("the image %s cannot be pulled", redact.Passwords(c.Image))}
	var said string
	if a.pod.Waiting != nil {
		said = a.pod.Waiting.Message
	}
	for _, event := range a.events {
		if event.Reason == "Failed" && strings.HasPrefix(event.Message, "Failed to pull") {
			said = event.Message
			f.Notes = []string{"the kubelet says: " + redact.Passwords(said)}
		}
	}
	// The image's own name may hold any word.
	said = strings.ToLower(strings.ReplaceAll(said, c.Image, ""))
	switch c.Waiting {
	case "InvalidImageName":
		f.Message, f.Help, f.holds = f.Message+": that is not a valid name", "write REGISTRY/NAME:TAG", diag.Never
	case "ErrImageNeverPull":
		f.Message += ": imagePullPolicy is Never, and the node does not have it"
		f.Help = "set imagePullPolicy to IfNotPresent"
		return a.at(a.inContainer(c.Name, "imagePullPolicy"), f)
	default:
		for _, known := range pullErrors {
			if slices.ContainsFunc(known.words, func(word string) bool { return strings.Contains(said, word) }) {
				f.Message, f.Help = f.Message+": "+known.what, known.help
				break
			}
		}
	}
	return a.at(a.inContainer(c.Name, "image"), f)
}
