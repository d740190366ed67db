package workload

import (
	"cmp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/workload/commandline"
)

// PodSet is a number of identical pods.
type PodSet struct {
	// Name is the role ("worker"), as Kueue names the pod set: "main" where there is only one.
	Name string
	// Count is how many pods the object asks for, and CountPath where it says so.
	Count     int32
	CountPath *field.Path
	// Needed is how many must be placed for the work to begin. With 0, the work begins without this set.
	Needed int32
	// Queued is how many a queue admits as one unit. MinQueued, unless 0, is the fewest under partial admission.
	Queued, MinQueued int32
	// Stage orders sets that need not be on nodes at the same time. A queue counts all stages against quota.
	Stage int
	// TopologyKey, when set, is a node label of which the nodes of all the set's pods must have one value.
	TopologyKey string
	Exclusive   Exclusive
	// OwnedByOther marks pods that start with this object's but are another object's, which gets their findings.
	OwnedByOther bool
	// Partial marks a template of which only a part is known, so that nothing follows from what it lacks.
	Partial bool

	// Doubt, when set, says why these pods may never be made as they are here. Their errors are then warnings.
	Doubt string

	// Template is the pod as its controller would send it: as written, with the operator's additions and defaults.
	// It may share memory with the object, so copy before changing it.
	Template *corev1.PodTemplateSpec
	// Labels are what the controller adds to the template's labels.
	Labels map[string]string
	// LateInitContainers counts the init containers, at the end of the list, that the operator adds after queueing.
	LateInitContainers int
	// Path is where the template is written. It is nil for a Pod, which is its own template.
	Path *field.Path
	// Origins lists the parts of the pod that are written somewhere other than below Path.
	Origins []Origin
	// CreatedClaims are the ephemeral volumes of the template that stand for claims which outlive the pods.
	CreatedClaims []CreatedClaim

	// Pod is the template after the API server's defaults and admission plugins. Admission sets it and Requests.
	Pod *corev1.Pod
	// Unmutated is what Pod was before mutating policies and webhooks, or nil where none has changed it.
	Unmutated *corev1.Pod
	// DroppedSelectors are the keys that they take out of the node selector, also where a queue has put them in.
	DroppedSelectors []string
	// Requests is what the scheduler counts for one pod.
	Requests cluster.Amounts
	// Shares is nil unless the pods' scheduler gives them parts of single GPUs.
	Shares *cluster.ShareDemand

	// commands holds what Workload.Commands has read, by container.
	commands map[int][]commandline.Command
}

// Exclusive says how an operator gives each Job or group of pods a topology domain to itself.
type Exclusive struct {
	// Label is the one by which the operator tells its groups apart, and keeps them apart by anti-affinity.
	// Without a TopologyKey, the pods only carry it.
	Label string
	// PriorityLabel, when set, holds the pod's priority. Pods of different priorities may then share a domain.
	PriorityLabel string
	AllNamespaces bool

	// TopologyKey is the node label of the domains, and Path where it is written.
	TopologyKey string
	Path        *field.Path
	// Unit is what gets a domain, for messages: "Job".
	Unit string
	// Peers is the same in the sets whose pods make up the units together, and in no other of the namespace.
	Peers string
	// SetPods is the most pods of this set in one unit, and UnitPods the most of all its sets.
	SetPods, UnitPods int32
}

// CreatedClaim is a claim that a controller makes from a template, unless the cluster has it from before.
type CreatedClaim struct {
	Volume string
	// Name returns the name of the claim of the set's nth pod.
	Name func(pod int) string
	// Shared is set when all pods get the same claim, and InOrder when a pod is made only once those before it run.
	Shared, InOrder bool
}

// CreatedClaim returns the claim that a volume stands for, if any.
func (s *PodSet) CreatedClaim(volume string) (CreatedClaim, bool) {
	for _, claim := range s.CreatedClaims {
		if claim.Volume == volume {
			return claim, true
		}
	}
	return CreatedClaim{}, false
}

// PriorityKnown is false when admission could not look up the pod's PriorityClass.
func (s *PodSet) PriorityKnown() bool {
	return s.Pod.Spec.PriorityClassName == "" || s.Pod.Spec.Priority != nil
}

// Role returns the set's name with a space after it, to go before "pod" in a message, or "" where the name would say
// nothing. It is in quotes unless it reads well there: each worker pod, each "workers" pod.
func (s *PodSet) Role() string {
	switch strings.ToLower(s.Name) {
	case "main", "":
		return ""
	case "worker", "head", "leader", "launcher", "master", "driver", "executor", "predictor", "submitter":
		return s.Name + " "
	}
	return strconv.Quote(s.Name) + " "
}

// GeneratedValue stands in Labels for a value that the controller generates, and that no running pod has.
const GeneratedValue = "generated"

// HasLabelsOf reports whether a running pod has the labels that the controller gives this set's pods.
func (s *PodSet) HasLabelsOf(pod *cluster.Pod) bool {
	for key, value := range s.Labels {
		if value != GeneratedValue && pod.Labels.Get(key) != value {
			return false
		}
	}
	return true
}

// QueuedPod returns the pod as a queue counts it: without what its operator and mutators add later.
func (s *PodSet) QueuedPod() *corev1.Pod {
	unmutated := cmp.Or(s.Unmutated, s.Pod)
	if s.LateInitContainers == 0 {
		return unmutated
	}
	pod := *unmutated
	pod.Spec.InitContainers = pod.Spec.InitContainers[:len(pod.Spec.InitContainers)-s.LateInitContainers]
	return &pod
}
