package workload

import (
	"strconv"

	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/lws"
)

const lwsPrefix = "leaderworkerset.sigs.k8s.io/"

// fromLeaderWorkerSet counts the pods of all groups. One whole group is enough to begin, and is what Kueue admits.
func fromLeaderWorkerSet(object *lws.LeaderWorkerSet) *Workload {
	group, at := &object.Spec.LeaderWorkerTemplate, SpecPath.Child("leaderWorkerTemplate")
	size := max(ptr.Deref(group.Size, 1), 0)
	w := &Workload{
		Gang: true, Owns: labelled(lwsPrefix+"name", object.Name),
		Env: map[string]string{"LWS_GROUP_SIZE": strconv.Itoa(int(size))},
	}
	workers := gangSet("main", size, at.Child("size"), group.WorkerTemplate, at.Child("workerTemplate"))
	if group.LeaderTemplate != nil {
		leader := gangSet("leader", 1, replicasPath, *group.LeaderTemplate, at.Child("leaderTemplate"))
		leader.label(map[string]string{lwsPrefix + "worker-index": "0"})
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
		set.label(map[string]string{lwsPrefix + "name": object.Name})
		set.addClaimTemplates(group.VolumeClaimTemplates, at.Child("volumeClaimTemplates"))
	}
	for _, key := range []string{lws.ExclusiveAnnotation, lws.SubGroupExclusiveAnnotation} {
		if topology, ok := object.Annotations[key]; ok {
			w.Unmodelled = "each group wants one " + topology + " domain to itself, which LeaderWorkerSet arranges as the pods are made"
		}
	}
	return w
}
