// Package volcanoqueue predicts what the scheduler of Volcano v1.14.1 would do with a workload's pods.
//
// The pods are in a PodGroup: one that they name, or the one that a controller makes for them (group.go). The action
// enqueue lets the group in once its minResources fit its queue and the cluster. The action allocate then binds its
// minimum at once, if that fits the queue's ceiling or share (limits.go, shares.go) and the nodes. Which plugins have
// a say is in the scheduler's ConfigMap (settings.go).
//
// Each question is asked twice (schedule.go): with the queues' usage as it is (queues.go), and with none.
// Preemption and reclaim are not played. Where they might let a job start, that is an assumption (victims.go).
//
// A Volcano Job names its queue in spec.queue. Plain pods name theirs in scheduling.volcano.sh/queue-name, and their
// owner its minimum in scheduling.volcano.sh/group-min-member. Queues count under the plugin proportion or capacity,
// and with enableHierarchy so does each ancestor.
package volcanoqueue
