package cluster

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/lazyregexp"
)

// FailedPods is the field selector for the pods that have ended badly.
const FailedPods = "status.phase=Failed"

// OOMKilled is the runtime's reason for a container that the kernel has killed for lack of memory.
const OOMKilled = "OOMKilled"

// Failure is what a pod's status says of its end, or of the last failure of one of its containers.
// It has nothing that a program has printed, since that may be a secret.
type Failure struct {
	// Reason is the kubelet's for the whole pod, such as Evicted or DeadlineExceeded.
	Reason string
	// Eviction is what EvictionMessage leaves of the pod's message.
	Eviction string
	// Disruption is the reason of the DisruptionTarget condition, such as PreemptionByScheduler.
	Disruption string
	// Time is zero when the status does not tell.
	Time time.Time
	// UsesGPUs is set when a container asks for some.
	UsesGPUs bool
	// Container is the one that tells most, or nil.
	Container *FailedContainer
}

// FailedContainer is a container that has ended badly, or cannot start.
type FailedContainer struct {
	Name, Image string
	// MemoryLimit is 0 for none.
	MemoryLimit int64
	// Waiting is the reason for which the kubelet does not start it, or "".
	Waiting string
	// Ended is set when Reason and ExitCode tell of its last run.
	Ended    bool
	Reason   string
	ExitCode int32
	Restarts int32
}

// MayHaveFailed reports, from PodFields alone, whether a pod's FailureFields are worth reading.
func MayHaveFailed(pod *corev1.Pod) bool {
	status := &pod.Status
	return pod.Spec.NodeName != "" && status.Phase != corev1.PodSucceeded &&
		(status.Phase == corev1.PodFailed || pod.DeletionTimestamp != nil ||
			slices.ContainsFunc(status.InitContainerStatuses, hasFailed) ||
			slices.ContainsFunc(status.ContainerStatuses, hasFailed))
}

func hasFailed(status corev1.ContainerStatus) bool {
	state := status.State
	return status.RestartCount > 0 || state.Terminated != nil && state.Terminated.ExitCode != 0 ||
		state.Waiting != nil && !IsStarting(state.Waiting.Reason)
}

// failureOf returns nil for a pod with which nothing has gone wrong.
func failureOf(pod *corev1.Pod) *Failure {
	if !MayHaveFailed(pod) {
		return nil
	}
	f := &Failure{}
	failed := pod.Status.Phase == corev1.PodFailed
	if failed {
		f.Reason, f.Eviction = pod.Status.Reason, EvictionMessage(pod.Status.Message)
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.DisruptionTarget && condition.Status == corev1.ConditionTrue {
			f.Disruption, f.Time = condition.Reason, condition.LastTransitionTime.UTC()
		}
	}
	statuses := slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
	statuses = slices.DeleteFunc(statuses, func(status corev1.ContainerStatus) bool { return !hasFailed(status) })
	// Deleting a pod ends its containers with a signal, which is no failure.
	isDeleted := pod.DeletionTimestamp != nil && !failed
	if len(statuses) > 0 && !isDeleted {
		status := slices.MinFunc(statuses, byBlame)
		f.Container = newFailedContainer(&status)
		if end := lastEnd(&status); end != nil && f.Time.IsZero() {
			f.Time = end.FinishedAt.UTC()
		}
	}
	if !failed && f.Disruption == "" && f.Container == nil {
		return nil
	}
	for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		f.UsesGPUs = f.UsesGPUs || len(c.Resources.Claims) > 0 || AmountsOf(c.Resources.Limits).Any(IsGPU)
		if f.Container != nil && f.Container.Name == c.Name {
			f.Container.Image, f.Container.MemoryLimit = c.Image, c.Resources.Limits.Memory().Value()
		}
	}
	return f
}

func lastEnd(status *corev1.ContainerStatus) *corev1.ContainerStateTerminated {
	return cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated)
}

// byBlame puts first a container that is down now, then one that ran out of memory, then the one that ended first:
// the others often end because of it.
func byBlame(a, b corev1.ContainerStatus) int {
	rank := func(status *corev1.ContainerStatus) (rank int, ended time.Time) {
		if status.State.Waiting == nil && status.State.Terminated == nil {
			rank = 2
		}
		end := cmp.Or(lastEnd(status), &corev1.ContainerStateTerminated{})
		if end.Reason != OOMKilled {
			rank++
		}
		return rank, end.FinishedAt.Time
	}
	rankA, endedA := rank(&a)
	rankB, endedB := rank(&b)
	return cmp.Or(rankA-rankB, endedA.Compare(endedB))
}

func newFailedContainer(status *corev1.ContainerStatus) *FailedContainer {
	c := &FailedContainer{Name: status.Name, Restarts: status.RestartCount}
	if waiting := status.State.Waiting; waiting != nil && !IsStarting(waiting.Reason) {
		c.Waiting = waiting.Reason
	}
	if end := lastEnd(status); end != nil {
		c.Ended, c.Reason, c.ExitCode = true, end.Reason, end.ExitCode
	}
	return c
}

// Mirrors the message formats of pkg/kubelet/eviction/helpers.go, Kubernetes v1.36.
var evictionSentences = lazyregexp.New(strings.NewReplacer(
	"NAME", `[a-z0-9.-]+`, "SIZE", `[0-9][0-9.]*[A-Za-z]{0,2}`,
).Replace(
	`The node was low on resource: NAME\.|The node had condition: \[[A-Za-z ]+\]\.` +
		`|Threshold quantity: SIZE, available: SIZE\.` +
		`|(Container|Pod) NAME was using SIZE, request is SIZE, has larger consumption of NAME\.` +
		`|Container NAME exceeded its local ephemeral storage limit "SIZE"\.` +
		`|Pod ephemeral local storage usage exceeds the total limit of containers SIZE\.` +
		`|Usage of EmptyDir volume "NAME" exceeds the limit "SIZE"\.`))

// EvictionMessage keeps of a pod's message the sentences by which the kubelet explains an eviction.
// They hold only names and amounts.
func EvictionMessage(message string) string {
	if message == "" {
		return ""
	}
	return strings.Join(evictionSentences().FindAllString(message, -1), " ")
}
