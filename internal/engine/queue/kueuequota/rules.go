package kueuequota

import (
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Rules are the answers that Admit gives, besides those of placement.
var Rules = []*rules.Rule{
	noQueue, brokenQueue, notSelected, noPriorityClass, requestAboveLimit, notCovered, devicesRefused,
	noFlavor, aboveQuota, tooManyPodSets,
	unproved, WrongFlavor, fewerAdmitted,
	admitted, waitsForQuota, held, undecided,
}

var (
	noQueue = &rules.Rule{
		Name: "kueue-no-such-queue", Severity: diag.Error, Verdict: diag.Never,
		Doc: "The workload's namespace has no LocalQueue of the name that it gives. " +
			"Kueue accepts the job and leaves it suspended.",
		Example: "labels:\n  kueue.x-k8s.io/queue-name: research  # a LocalQueue of another namespace",
	}
	brokenQueue = &rules.Rule{
		Name: "kueue-broken-queue", Severity: diag.Error, Verdict: diag.Never,
		Doc: "The queue lacks its ClusterQueue, or one of that queue's flavors, topologies or admission checks. " +
			"Any one of them stops it whole.",
		Example: "labels:\n  kueue.x-k8s.io/queue-name: research  # its ClusterQueue lists a flavor that was deleted",
	}
	notSelected = &rules.Rule{
		Name: "kueue-namespace-not-selected", Severity: diag.Error, Verdict: diag.Never,
		Doc:     "The ClusterQueue's namespaceSelector misses the workload's namespace. Left out, it matches none.",
		Example: "namespace: speech  # the ClusterQueue selects team=vision",
	}
	noPriorityClass = &rules.Rule{
		Name: "kueue-no-such-priority-class", Severity: diag.Error, Verdict: diag.Never,
		Doc:     "The job names a WorkloadPriorityClass that does not exist, so Kueue makes no Workload for it.",
		Example: "labels:\n  kueue.x-k8s.io/priority-class: urgent",
	}
	requestAboveLimit = &rules.Rule{
		Name: "kueue-default-request-above-limit", Severity: diag.Error, Verdict: diag.Never,
		Doc: "A container has a limit and no request, and a LimitRange's default request is above that limit. " +
			"The API server would take the limit as the request, but Kueue takes the default, and refuses the result.",
		Example: "limits:\n  cpu: 500m  # the LimitRange's defaultRequest is 1",
	}
	notCovered = &rules.Rule{
		Name: "kueue-resource-not-covered", Severity: diag.Error, Verdict: diag.Never, RestsOn: diag.KnownQuota,
		Doc:     "The pods ask for a resource that is in none of the ClusterQueue's coveredResources.",
		Example: "requests:\n  ephemeral-storage: 50Gi  # the queue covers cpu, memory and GPUs",
	}
	noFlavor = &rules.Rule{
		Name: "kueue-no-flavor-suits", Severity: diag.Error, Verdict: diag.Never,
		Doc: "Each flavor of the queue has labels that the pods rule out, a taint that they do not tolerate, " +
			"or not the topology that they ask for. Pods that need a topology must get exactly one flavor that has one.",
		Example: "nodeSelector:\n  pool: l4  # the flavors are for pool a100 and pool h100",
	}
	aboveQuota = &rules.Rule{
		Name: "kueue-above-quota", Severity: diag.Error, Verdict: diag.Never, RestsOn: diag.KnownQuota,
		Doc: "All the pods together ask for more than the queue's own quota and all that it may borrow, " +
			"in every flavor that suits.",
		Example: "parallelism: 3  # of 8 GPUs each, in a queue of 16",
	}
	tooManyPodSets = &rules.Rule{
		Name: "kueue-too-many-pod-sets", Severity: diag.Error, Verdict: diag.Never,
		Doc: "An admission check asks GKE's queued provisioning for the nodes of several pod sets. GKE takes one, " +
			"so each request fails, and Kueue deactivates the workload.",
		Example: "headGroupSpec: ...     # asks for GPUs\nworkerGroupSpecs: ...  # and so do these",
	}
	unproved = &rules.Rule{
		Name: "kueue-unproved", Severity: diag.Warning, Verdict: diag.Unknown,
		Doc:     "By what is known the workload would never start, but Kueue objects that were not read could change that.",
		Example: "parallelism: 3  # above the cohort's quota, and Cohorts could not be listed",
	}
	// WrongFlavor tells an admission check that a retry may help.
	WrongFlavor = &rules.Rule{
		Name: "kueue-wrong-flavor", Severity: diag.Warning, Verdict: diag.Waits,
		Doc: "The flavor that suits is full, so Kueue would admit the workload on another, whose nodes cannot hold it. " +
			"It stays pending there until it is evicted.",
		Example: "limits:\n  nvidia.com/gpu: 8  # the first flavor is full, and the second has nodes of 4",
	}
	fewerAdmitted = &rules.Rule{
		Name: "kueue-fewer-replicas", Severity: diag.Warning,
		Doc:     "Kueue queues a Deployment's pods one by one, and only some of them would start now.",
		Example: "replicas: 6  # there is quota for 4",
	}
	admitted = &rules.Rule{
		Name: "kueue-admits", Severity: diag.Note, Verdict: diag.Runs,
		Doc:     "Kueue would admit the workload now. The note names the flavor, and whom it preempts.",
		Example: "labels:\n  kueue.x-k8s.io/queue-name: research  # which has quota to spare",
	}
	waitsForQuota = &rules.Rule{
		Name: "kueue-waits-for-quota", Severity: diag.Note, Verdict: diag.Waits,
		Doc: "The queue is large enough, and its quota is in use. " +
			"The note says how much is missing, and how many are ahead.",
		Example: "limits:\n  nvidia.com/gpu: 8  # and 6 are free in the queue",
	}
	held = &rules.Rule{
		Name: "kueue-held", Severity: diag.Note, Verdict: diag.Waits,
		Doc:     "A stopped queue, an admission check, or others ahead in a StrictFIFO queue hold the workload back.",
		Example: "labels:\n  kueue.x-k8s.io/queue-name: research  # which has stopPolicy: Hold",
	}
	undecided = &rules.Rule{
		Name: "kueue-unknown", Severity: diag.Note, Verdict: diag.Unknown,
		Doc: "Something that is not modelled or not known decides: MultiKueue, another admission check, " +
			"or a kind that could not be read.",
		Example: "labels:\n  kueue.x-k8s.io/queue-name: fleet  # which sends jobs to other clusters",
	}
)
