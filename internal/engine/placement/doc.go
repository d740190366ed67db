// Package placement finds out whether pods would get nodes, as kube-scheduler v1.36 would decide.
//
// A Request is pods that must all have nodes at once. It is tried in scenarios: the cluster now; the cluster with
// the nodes that its pools could add; and the best case, in which every pod that can finish has finished and every
// node is back. The first scenario that holds the pods gives the Outcome. If none does, it is Never.
//
// An attempt places the pods in one scenario:
//
//   - Identical pods form a podGroup, and nodes that agree in all that the group reads form a class.
//   - Each of the scheduler's Filter plugins is a filter here (filter.go). It says how many of a group's pods a node
//     takes, so pods are placed by counting, and only those that constrain each other go one at a time (fill.go).
//   - Pods that must fill topology domains in whole slices (slices.go), or have one to themselves (exclusive.go), are
//     counted domain by domain.
//   - Pods of lower priority give way only when the free room is used up (victims.go).
//   - Greedy filling is optimal for one group. For several, a failure is checked against easier problems that are
//     already infeasible (proof.go), and then by a bounded search (search.go). One that is cut short proves nothing.
//   - The scheduler does not search. Where room is tight, its own choices for a gang are played too (scoring.go).
//
// Each pool makes an offer to each group: the machines that take a pod (offer.go). Nodes are made of those that are
// expected to (scaleup.go). A Never must hold against all that might (poolproof.go).
//
// A diagnosis runs the same filters over all nodes, as the scheduler does for its FitError. The filter that removes
// the last node explains the answer (report.go).
package placement
