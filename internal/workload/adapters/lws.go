package adapters

import (
	"strconv"

	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/lws"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

const lwsPrefix = "leaderworkerset.sigs.k8s.io/"

// groupPodNames names the pods of a set that has some of each group. The leader has the index 0, and no suffix for it.
func groupPodNames(name string, perGroup, firstIndex int) func(int) string {
	return func(pod int) string {
		leader := name + "-" + strconv.Itoa(pod/perGroup)
		if index := firstIndex + pod%perGroup; index > 0 {
			return leader + "-" + strconv.Itoa(index)
		}
		return leader
	}
}

// fromLeaderWorkerSet counts the pods of all groups. One whole group is enough to begin, and is what Kueue admits.
func fromLeaderWorkerSet(object *lws.LeaderWorkerSet, _ workload.Context) *workload.Workload {
	group, at := &object.Spec.LeaderWorkerTemplate, workload.SpecPath.Child("leaderWorkerTemplate")
	size := max(ptr.Deref(group.Size, 1), 0)
	w := &workload.Workload{
		Gang: true, Owns: labeled(lwsPrefix+"name", object.Name),
		Env: map[string]string{"LWS_GROUP_SIZE": strconv.Itoa(int(size))},
	}
	workers := gangSet("main", size, at.Child("size"), group.WorkerTemplate, at.Child("workerTemplate"))
	if group.LeaderTemplate != nil {
		leader := gangSet("leader", 1, replicasPath, *group.LeaderTemplate, at.Child("leaderTemplate"))
		addLabels(leader, map[string]string{lwsPrefix + "worker-index": "0"})
		w.Sets = append(w.Sets, leader)
		workers.Name, workers.Count = "worker", size-1
	}
	if workers.Count > 0 {
		w.Sets = append(w.Sets, workers)
	}

	w.Groups = ptr.Deref(object.Spec.Replicas, 1)
	for _, set := range w.Sets {
		perGroup := set.Count
		set.Count = times(w.Groups, perGroup)
		set.Needed, set.Queued = min(perGroup, set.Count), min(perGroup, set.Count)
		addLabels(set, map[string]string{lwsPrefix + "name": object.Name})
		set.Exclusive = workload.Exclusive{Label: lwsPrefix + "group-key", Peers: object.Name}
		addClaimTemplates(set, group.VolumeClaimTemplates, at.Child("volumeClaimTemplates"))
		if len(group.VolumeClaimTemplates) > 0 {
			firstIndex := 0
			if set.Name == "worker" {
				firstIndex = 1
			}
			nameClaims(set, group.VolumeClaimTemplates, groupPodNames(object.Name, int(perGroup), firstIndex), false)
		}
	}
	if topology := object.Annotations[lws.ExclusiveAnnotation]; topology != "" {
		setExclusiveGroups(w, topology, size)
	}
	if topology := object.Annotations[lws.SubGroupExclusiveAnnotation]; topology != "" && group.SubGroupPolicy != nil {
		setExclusiveSubGroups(w, topology, size, group.SubGroupPolicy)
	}
	return w
}

// Mirrors SetExclusiveAffinities, sigs.k8s.io/lws@v0.9.0 pkg/webhooks.
func setExclusiveGroups(w *workload.Workload, topology string, size int32) {
	for _, set := range w.Sets {
		e := &set.Exclusive
		e.TopologyKey, e.Path = topology, workload.AnnotationPath(lws.ExclusiveAnnotation)
		e.Unit, e.SetPods, e.UnitPods = "group", set.Queued, size
	}
}

// setExclusiveSubGroups divides a group evenly, or else its workers, with the leader in the first part or in none.
func setExclusiveSubGroups(w *workload.Workload, topology string, size int32, policy *lws.SubGroupPolicy) {
	subSize := ptr.Deref(policy.SubGroupSize, 0)
	if subSize <= 0 || len(w.Sets) == 0 {
		return
	}
	excluded := policy.SubGroupPolicyType == "LeaderExcluded"
	extraLeader := (size-1)%subSize == 0
	if w.Sets[0].Exclusive.TopologyKey != "" || extraLeader && len(w.Sets) == 1 {
		w.Assume(diag.Starts, "each subgroup wants one %s to itself, which is not modelled for this layout", topology)
		return
	}
	exclusive := workload.Exclusive{
		Label: lwsPrefix + "subgroup-key", TopologyKey: topology, Peers: w.Sets[0].Exclusive.Peers,
		Path: workload.AnnotationPath(lws.SubGroupExclusiveAnnotation), Unit: "subgroup", UnitPods: subSize,
	}
	if extraLeader && !excluded {
		exclusive.UnitPods++
	}
	for _, set := range w.Sets {
		if set.Name != "leader" || !excluded {
			set.Exclusive = exclusive
			set.Exclusive.SetPods = min(set.Queued, subSize)
		}
	}
}
