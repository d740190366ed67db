// Package kaiquota predicts what KAI Scheduler does with a workload. The functions that it mirrors are those of
// github.com/kai-scheduler/KAI-scheduler@v0.19.0.
//
//   - The pod-grouper makes a PodGroup of the workload: its queue and priority (podgroup.go), the pods that start
//     together (minimum.go) and their topology (topology.go).
//   - The shard of its node pool sees some nodes and queues (shard.go), and what runs in them (snapshot.go).
//   - The minimum must stay within each limit from its queue to the root, and within each quota too if it cannot be
//     preempted (capacity.go). Package placement finds the nodes.
//   - Where there is no room, KAI evicts pods (victims.go, search.go): of lower priority in the same queue, or of
//     queues above their quota or fair share (reclaim.go, fairshare.go). It also moves pods. Where those could go is
//     not known, so a start that rests on a move is unknown.
//
// Priority is the label priorityClassName, else the pods' class, else inference for a Deployment, build for a
// Notebook and train for the rest. From 100, pods cannot be preempted unless kai.scheduler/preemptibility says so.
//
// The minimum is minAvailable or else all pods for Kubeflow's jobs, all replicated jobs for a JobSet or TrainJob, the
// head and each group's minimum for Ray, and one group for a LeaderWorkerSet. A queue's usage is that of the running
// pods in its PodGroups. A fraction must fit one GPU, whose size is the node label nvidia.com/gpu.memory.
package kaiquota
