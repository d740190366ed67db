// Package kueuequota predicts what Kueue v0.19.2 would do with a workload, and then whether the nodes of its
// flavors hold it, which Kueue mostly does not look at.
//
// The ClusterQueues and cohorts of a view form trees, with quota and usage for each flavor and resource (package
// quota, snapshot.go). A prediction tries changes in a usageOverlay, and leaves the trees as they are.
//
// Flavor assignment (flavorassigner.go) takes the pod sets in order. For each resource group that a set asks from,
// it goes down the group's flavors:
//
//  1. A flavor whose labels, taints or topology do not suit the pods is skipped (flavor.go).
//  2. Each resource gets a mode: it fits now, it fits by preemption or reclaim (preempt.go, fairpreempt.go), its
//     quota is in use, or it could never fit. With the mode goes the height of the cohort that would lend.
//  3. The worst resource stands for the flavor. The queue's flavorFungibility says whether that is good enough to
//     stop, and which of several is best.
//
// After a failed try Kueue resumes at the next flavor, and then tries fewer pods if the job allows that (admit.go).
// After a preemption it starts over at the first flavor.
//
// The same code runs twice (judge.go): with the usage as it is, for "now", and with none, for "ever".
package kueuequota
