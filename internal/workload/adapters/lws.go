package adapters

import (
	"strconv"

	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/lws"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

const lwsPrefix = "leaderworkerset.sigs.k8s.io/"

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
		addClaimTemplates(set, group.VolumeClaimTemplates, at.Child("volumeClaimTemplates"))
	}
	for _, key := range []string{lws.ExclusiveAnnotation, lws.SubGroupExclusiveAnnotation} {
		if topology, ok := object.Annotations[key]; ok {
			w.Assume(diag.Starts,
				"each group wants one %s domain to itself, which LeaderWorkerSet arranges as the pods are made", topology)
		}
	}
	return w
}
