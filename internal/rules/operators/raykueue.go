package operators

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/ray"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/workload"
)

// Mirrors validateCreate, sigs.k8s.io/kueue@v0.19.2 pkg/controller/jobs/rayjob and raycluster.
var rayUnderKueue = &rules.Rule{
	Name: "ray-refused-by-kueue", Severity: diag.Error,
	Doc: "Kueue's webhook refuses a Ray object whose use of quota it could not follow: a RayJob that keeps its cluster, " +
		"autoscaling outside an elastic job, or worker groups that cannot be pod sets.",
	Example: "kind: RayJob\nmetadata:\n  labels: {kueue.x-k8s.io/queue-name: batch}\nspec:\n" +
		"  shutdownAfterJobFinishes: false",
	Check: func(p *rules.Pass) {
		if p.Kind.Group != "ray.io" {
			return
		}
		if _, managed := kueue.QueueOf(p); !managed {
			return
		}
		spec, at := ray.ClusterOf(p.Object)
		if job, ok := p.Object.(*ray.Job); ok && job.Spec.RayClusterSpec != nil {
			checkQueuedRayJob(p, &job.Spec, spec != nil)
		}
		if spec != nil {
			checkQueuedRayCluster(p, spec, at)
		}
	},
}

func checkQueuedRayJob(p *rules.Pass, spec *ray.JobSpec, makesCluster bool) {
	if !makesCluster {
		p.Report(specPath.Child("clusterSelector"),
			"Kueue refuses a RayJob that has both a clusterSelector and a rayClusterSpec").
			Helpf("keep one of the two")
	} else if !spec.ShutdownAfterJobFinishes {
		at := specPath.Child("shutdownAfterJobFinishes")
		p.Report(at, "Kueue refuses a RayJob that keeps its cluster after it finishes").
			Helpf("set shutdownAfterJobFinishes: true")
	}
}

func checkQueuedRayCluster(p *rules.Pass, spec *ray.ClusterSpec, at *field.Path) {
	const elastic = workload.ElasticAnnotation
	const maxPodSets = 18
	if spec.EnableInTreeAutoscaling && p.Object.GetAnnotations()[elastic] != "true" {
		p.Report(at.Child("enableInTreeAutoscaling"),
			"Kueue refuses autoscaling unless the %s is an elastic job", p.Kind.Kind).
			Helpf(`turn autoscaling off, or add the annotation %s: "true", which needs Kueue's workload slices`, elastic)
	}
	at = at.Child("workerGroupSpecs")
	if groups := len(spec.WorkerGroupSpecs); groups >= maxPodSets {
		p.Report(at, "there are %d worker groups, and Kueue takes at most %d", groups, maxPodSets-1)
	}
	podSets := &nameIndex{noun: "worker group"}
	for i := range spec.WorkerGroupSpecs {
		podSets.add(p, at.Index(i).Child("groupName"), spec.WorkerGroupSpecs[i].Name())
		if spec.WorkerGroupSpecs[i].Name() == "head" {
			p.Report(at.Index(i).Child("groupName"), `Kueue keeps the name "head" for the head group`).
				Helpf("rename this group")
		}
	}
}
