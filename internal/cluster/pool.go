package cluster

import (
	"math"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
)

// Pool is a group of nodes that an autoscaler can grow. What it leaves open is no proof either way.
type Pool struct {
	// Name is how messages call it: "NodePool gpu". Autoscaler is who grows it: "Karpenter".
	Name, Autoscaler string
	// Members are the nodes that it has.
	Members []*Node

	// Creates is set where the autoscaler creates pools to suit a pod, and returns those. The Pool itself then only
	// says what any of them may be.
	Creates func(pod *corev1.Pod, requests Amounts) []*Pool
	// GroupLabel, where set, names the pool on its nodes, and the autoscaler creates as many such pools as pods need.
	// GroupSize, unless 0, is the number of nodes in each.
	GroupLabel string
	GroupSize  int

	// Labels and Taints are those of every new node.
	Labels map[string]string
	Taints []corev1.Taint
	// Aliases are labels that a node gets with the value of another.
	Aliases map[string]string
	// Choices, where set, returns the values from which the autoscaler picks one to suit the pod, given those that
	// the pod names. It returns false for a label that is not picked so. "" stands for leaving the label out.
	Choices func(key string, named []string) ([]string, bool)
	// MayHave, where set, reports whether a new node could meet a requirement that none of the above meets.
	MayHave func(corev1.NodeSelectorRequirement) bool

	// Machines, where set, returns the sizes that a new node comes in, the cheapest first.
	Machines func() []Machine
	// MinValues is how many values of a label the machines that suit a pod must have among them.
	MinValues map[string]int
	// MayOffer, where set, reports whether a new node could have a resource that its Machine lacks.
	MayOffer func(corev1.ResourceName) bool
	// Unlisted, where set, reports whether a new node may be none of Machines, for a pod with these requirements
	// on the labels that the pool leaves to the machine.
	Unlisted func(asked []corev1.NodeSelectorRequirement) (UnlistedMachine, bool)

	// MaxNewNodes is how many nodes can still be added.
	MaxNewNodes int
	// Limits bound the summed capacity of the pool's nodes, and Used is that sum now.
	// An autoscaler with Limits removes empty nodes, and so makes room for others.
	Limits, Used Amounts
	// MayExceedNodes is set when pods that come at once all get nodes while Limits have room for just one.
	MayExceedNodes bool
	// SpreadsOverPools is set when its zones count for a topology spread before they have nodes, and for the pods of
	// other such pools too.
	SpreadsOverPools bool
	// Ignores, where set, says why the autoscaler does not grow the pool for a pod, or returns "".
	// Unless that is certain, it may or may not.
	Ignores func(*corev1.Pod) (reason string, certain bool)
	// OnlyLastTerm, where set, says why only the last term of a pod's node affinity can grow the pool, or returns "".
	OnlyLastTerm func(*corev1.Pod) string
	// Unread are kinds that could not be read, and whose objects may keep a pod off a new node.
	Unread []*kinds.Kind

	// Caveat tells the author why a new node lacks labels or resources that a running one would have.
	Caveat string
	// Delay says why a new node may be long in coming.
	Delay string
	// Assumes is a setting that cannot be seen, and without which no new node would come.
	Assumes string
	// Help is what would settle that which the pool leaves open.
	Help string
}

// ResourceNodes counts nodes in a pool's Limits. Each Machine has one.
const ResourceNodes corev1.ResourceName = "nodes"

// Unbounded is an amount, or a number of nodes, of which no upper bound is known.
const (
	Unbounded      = math.MaxInt64 >> 8
	UnboundedNodes = math.MaxInt32
)

// Machine is one size of a pool's new nodes. Its fields may be shared: do not change them.
type Machine struct {
	// Type is its name at the cloud, or "".
	Type string
	// Labels are those that follow from the type.
	Labels map[string]string
	// Doubt, where set, says why the autoscaler may not start it for a pod that it would hold.
	Doubt string
	// Capacity counts against the pool's Limits.
	Capacity Amounts
	// Allocatable is what the autoscaler expects a node to offer, and MaxAllocatable the most that it may.
	// Pods that fit the first wait for a node. Only those that exceed the second can never have one.
	Allocatable, MaxAllocatable Amounts
	// Daemons is what DaemonSet and static pods are expected to keep of that, and MinDaemons the least they will.
	Daemons, MinDaemons Amounts
	// HostPorts are those that DaemonSets are sure to take.
	HostPorts []corev1.ContainerPort
}

// Room returns how much of a resource a new node is expected to have for a workload.
func (m *Machine) Room(name corev1.ResourceName) int64 {
	return m.Allocatable.Of(name) - m.Daemons.Of(name)
}

// MaxRoom returns the most that it may have.
func (m *Machine) MaxRoom(name corev1.ResourceName) int64 {
	return m.MaxAllocatable.Of(name) - m.MinDaemons.Of(name)
}

// UnlistedMachine is a node of a size that is not known.
type UnlistedMachine struct {
	// Reason says why there may be one, as an assumption does.
	Reason string
	// Ceiling is the most that it has of the resources which it names.
	Ceiling Amounts
}

// Provisioned says where a node that does not exist yet would come from.
type Provisioned struct {
	Pool    *Pool
	Machine *Machine
	// OtherTypes counts the machine types that the autoscaler could pick in its place.
	OtherTypes int
}

// Growth is what autoscalers can add to a cluster.
type Growth struct {
	// Pools are in the order in which they are tried.
	Pools []*Pool
	// Assumptions are the signs of autoscalers whose pools are not known.
	Assumptions []diag.Assumption
	// Unproved creates pools of which nothing but a pod's own selector is a sign. It may be nil.
	Unproved *Pool
	// ExceedsCloud, where set, reports whether no machine of the cloud holds a pod, whatever pools there may be.
	ExceedsCloud func(pod *corev1.Pod, requests Amounts) bool
	// Caveat is a setting that was taken as off, and that would add pools.
	Caveat string
}

// MayAddNodes reports whether there is any sign of an autoscaler.
func (g Growth) MayAddNodes() bool { return len(g.Pools) > 0 || len(g.Assumptions) > 0 }

// AutoscalerStatus is the ConfigMap by which a cluster autoscaler shows itself, in the namespace that it runs in.
const AutoscalerStatus = "cluster-autoscaler-status"
