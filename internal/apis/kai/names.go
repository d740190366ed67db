package kai

// The shipped names. Config can change the first three.
const (
	SchedulerName = "kai-scheduler"
	QueueLabel    = "kai.scheduler/queue"
	NodePoolLabel = "kai.scheduler/node-pool"
	ConfigName    = "kai-config"
	DefaultQueue  = "default-queue"
)

// What the pod-grouper reads of a workload or its pods.
const (
	ProjectLabel        = "project"
	PriorityLabel       = "priorityClassName"
	PreemptibilityLabel = "kai.scheduler/preemptibility"

	MinMemberAnnotation       = "kai.scheduler/batch-min-member"
	TopologyAnnotation        = "kai.scheduler/topology"
	RequiredLevelAnnotation   = "kai.scheduler/topology-required-placement"
	PreferredLevelAnnotation  = "kai.scheduler/topology-preferred-placement"
	SegmentLevelAnnotation    = "kai.scheduler/segment-topology-required-placement"
	PreemptionDelayAnnotation = "kai.scheduler/preemption-delay"
	SkipGrouperAnnotation     = "kai.scheduler/skip-podgrouper"
)

// What the scheduler reads of pods and PodGroups.
const (
	LastStartAnnotation = "kai.scheduler/last-start-timestamp"
	// BackgroundLabel, with the value "true", marks pods that give way to any other.
	BackgroundLabel = "kai.scheduler/background"
)
