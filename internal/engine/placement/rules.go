package placement

import (
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Rules are the answers of placement, and the checks that need a cluster's nodes. Those run only on a valid workload.
var Rules = []*rules.Rule{
	noNodeMatches, resourceNotOffered, noNodeLargeEnough, untoleratedTaint, volumeOutOfReach, hostPortTaken,
	noMatchingDevices, noGPUForShare, podAffinityUnsatisfiable, gangTooLarge, poolAddsNoNode, missingClaim,
	unboundClaim, unsupportedAccessMode, notEnoughStorage, tooManyVolumes,
	noNodeYet, fewerFit, PreemptsAndWaits, claimOnManyNodes, rolloutNeedsRoom, unhealthyNode,
	fits, waitsForNodes, waitsForPool, claimInUse, otherScheduler, placementUnknown,
}

var (
	noNodeMatches = &rules.Rule{
		Name: "no-node-matches", Severity: diag.Error, Verdict: diag.Never,
		Doc:     "No node or pool has the labels, or the name, that the pods' selector or required affinity asks for.",
		Example: "nodeSelector:\n  nvidia.com/gpu.product: A100  # the nodes say NVIDIA-A100-SXM4-80GB",
	}
	resourceNotOffered = &rules.Rule{
		Name: "resource-not-offered", Severity: diag.Error, Verdict: diag.Never,
		Doc: "No node or pool that the pods may use offers a resource: its name is misspelt, it is another MIG profile, " +
			"or no device plugin runs.",
		Example: "limits:\n  nvidia.com/gpus: 1",
	}
	noNodeLargeEnough = &rules.Rule{
		Name: "no-node-large-enough", Severity: diag.Error, Verdict: diag.Never,
		Doc: "One pod asks for more than any node can allocate, less what its DaemonSet and static pods keep. " +
			"Sidecars, init containers and overhead count.",
		Example: "limits:\n  nvidia.com/gpu: 16  # the nodes have 8",
	}
	untoleratedTaint = &rules.Rule{
		Name: "untolerated-taint", Severity: diag.Error, Verdict: diag.Never,
		Doc:     "Every node that could hold the pods has a NoSchedule or NoExecute taint that they do not tolerate.",
		Example: "tolerations:\n- key: nvidia.com/gpu  # no operator means Equal, and the taint's value is \"present\"",
	}
	volumeOutOfReach = &rules.Rule{
		Name: "volume-out-of-reach", Severity: diag.Error, Verdict: diag.Never,
		Doc: "A volume's node affinity, or its class's allowedTopologies, rule out every node that could hold the pods, " +
			"as when the data is in a zone without GPUs.",
		Example: "volumes:\n- name: data\n  persistentVolumeClaim: {claimName: corpus}  # in zone a; the GPUs are in zone b",
	}
	hostPortTaken = &rules.Rule{
		Name: "host-port-taken", Severity: diag.Error, Verdict: diag.Never,
		Doc:     "On every node that could hold the pods, a DaemonSet or static pod has a host port that they need.",
		Example: "hostNetwork: true\ncontainers:\n- ports: [{containerPort: 9100}]",
	}
	podAffinityUnsatisfiable = &rules.Rule{
		Name: "neighbours-rule-out", Severity: diag.Error, Verdict: diag.Never,
		Doc: "Pod affinity, anti-affinity or a topology spread constraint cannot be met on any node, " +
			"even with other workloads gone.",
		Example: "topologySpreadConstraints:\n" +
			"- {maxSkew: 1, topologyKey: rack, whenUnsatisfiable: DoNotSchedule}  # no node has that label",
	}
	gangTooLarge = &rules.Rule{
		Name: "gang-too-large", Severity: diag.Error, Verdict: diag.Never,
		Doc: "More pods must run together than the cluster holds, even when empty. " +
			"Those that start would sit on their GPUs and wait for the rest.",
		Example: "Worker:\n  replicas: 5  # of 8 GPUs each, on 4 nodes",
	}
	poolAddsNoNode = &rules.Rule{
		Name: "pool-adds-no-node", Severity: diag.Error, Verdict: diag.Never,
		Doc: "A node pool has a machine that would hold the pods, and its autoscaler does not start it: " +
			"the pool is not ready, one such machine exceeds its limits, or the autoscaler ignores such pods.",
		Example: "limits:\n  nvidia.com/gpu: 2  # the pool's machines have 8, and it is limited to 4",
	}
	noNodeYet = &rules.Rule{
		Name: "no-node-yet", Severity: diag.Warning, Verdict: diag.Unknown,
		Doc: "No node that exists could ever hold the pods, but that is no proof, " +
			"mostly because an autoscaler may add one. " +
			"A policy that lists the pools and sets poolsComplete turns this into an answer.",
		Example: "limits:\n  nvidia.com/gpu: 8  # on GKE, with no GPU node running",
	}
	fewerFit = &rules.Rule{
		Name: "fewer-pods-fit", Severity: diag.Warning,
		Doc:     "The work begins, but with fewer pods than it asks for.",
		Example: "parallelism: 16  # there is room for 6",
	}
	// PreemptsAndWaits is also reported by a queue that preempts for quota.
	PreemptsAndWaits = &rules.Rule{
		Name: "preempts-and-waits", Severity: diag.Warning,
		Doc: "The scheduler takes a gang's pods one by one. The first would evict running pods, " +
			"and the work would still not start.",
		Example: "priorityClassName: high  # 2 pods of 8 GPUs, and only one node runs pods of lower priority",
	}
	fits = &rules.Rule{
		Name: "fits", Severity: diag.Note, Verdict: diag.Runs,
		Doc:     "The pods would get nodes now. The note names nodes that would do, and the pods that would be preempted.",
		Example: "limits:\n  nvidia.com/gpu: 1  # and one is free",
	}
	waitsForNodes = &rules.Rule{
		Name: "waits-for-nodes", Severity: diag.Note, Verdict: diag.Waits,
		Doc:     "The nodes that could hold the pods are busy, cordoned or down.",
		Example: "limits:\n  nvidia.com/gpu: 8  # and no node has all 8 free",
	}
	waitsForPool = &rules.Rule{
		Name: "waits-for-pool", Severity: diag.Note, Verdict: diag.Waits,
		Doc:     "No node has room now, and an autoscaler will start some. The note names the machines.",
		Example: "nodeSelector:\n  pool: h100  # scaled to zero",
	}
	otherScheduler = &rules.Rule{
		Name: "other-scheduler", Severity: diag.Note, Verdict: diag.Unknown,
		Doc:     "The cluster can hold the pods, and a scheduler other than kube-scheduler decides when they start.",
		Example: "schedulerName: gang-scheduler",
	}
	placementUnknown = &rules.Rule{
		Name: "placement-unknown", Severity: diag.Note, Verdict: diag.Unknown,
		Doc:     "There is no proof that the pods fit, nor that they do not. The note says what is missing.",
		Example: "priorityClassName: high  # it fits only by preemption, and the PriorityClasses were not read",
	}
)
